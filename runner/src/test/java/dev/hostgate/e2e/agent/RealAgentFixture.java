package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.state.JsonBuilder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the real agents against a scripted model: {@code mvn verify -Pclients}. Each gets a cleared
 * environment, a scratch home, a dummy key, and a network namespace that has only loopback. That
 * profile runs each subclass whose name matches {@code Real*Clients}, and {@code
 * -Dhostgate.agents=pi,codex} limits them to some agents.
 */
abstract class RealAgentFixture {
  private static final Path MODULES =
      Path.of(System.getProperty("hostgate.clients"), "node_modules");
  private static final Path STAGE =
      Path.of(
          System.getProperty("hostgate.root"),
          "runner/src/test/resources/dev/hostgate/e2e/agent/scripted-model.mjs");
  static final String MODEL = "http://127.0.0.1:7000";

  Caller caller;
  Path home;
  String prompt = "go on";

  /** More options for the client, which come before its usual ones. */
  final List<String> clientOptions = new ArrayList<>();

  /** Where the model asks for its commands to start, if its tool lets it. */
  Path folder;

  @BeforeEach
  void setUpStage(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch).withSandbox("bwrap").install("unshare").install("node");
    caller.environment.put("PATH", caller.bin + ":/usr/bin:/bin");
    caller.environment.put("SHELL", "/bin/bash");
    home = Path.of(caller.environment.get("HOME"));
    assertThat(caller.script("git init -q; mkdir sub").status()).isZero();
    write(
        ".config/hostgate/settings.json",
        """
        {"sandbox": {"network":
          {"allowedDomains": ["127.0.0.1:7001"], "deniedDomains": ["127.0.0.1:7003"]}}}
        """);
  }

  void install(String agent, String... options) throws Exception {
    assumeTrue(List.of(System.getProperty("hostgate.agents", agent).split(",")).contains(agent));
    if (agent.equals("gemini")) {
      write(
          ".gemini/settings.json",
          """
          {"security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": false}}}
          """);
    }
    List<String> arguments = new ArrayList<>(List.of("install", agent));
    arguments.addAll(List.of(options));
    Outcome outcome = caller.hostgate(arguments.toArray(String[]::new));
    assertThat(outcome.status()).as(outcome.err()).isZero();
  }

  /** Returns the model's call of any tool. */
  static JsonBuilder tool(String name, JsonBuilder input) {
    return new JsonBuilder().with("name", name).with("input", input);
  }

  /** Returns a call of a tool that takes free text, as Codex's {@code apply_patch} does. */
  static JsonBuilder tool(String name, String input) {
    return new JsonBuilder().with("name", name).with("input", input);
  }

  /** Returns the model's call of the agent's shell tool. */
  JsonBuilder shell(String agent, String command) {
    if (agent.equals("cline")) {
      return tool("run_commands", new JsonBuilder().with("commands", List.of(command)));
    }
    String tool =
        switch (agent) {
          case "claude" -> "Bash";
          case "codex" -> "exec_command";
          case "gemini", "qwen" -> "run_shell_command";
          case "droid" -> "Execute";
          default -> "bash";
        };
    JsonBuilder input = new JsonBuilder().with(agent.equals("codex") ? "cmd" : "command", command);
    String folderField =
        Map.of("codex", "workdir", "opencode", "workdir", "gemini", "dir_path").get(agent);
    if (folder != null && folderField != null) {
      input.with(folderField, folder);
    }
    if (agent.equals("droid")) {
      input.with("summary", "a step").with("riskLevel", "medium").with("riskLevelReason", "a test");
    }
    if (agent.equals("copilot")) {
      input.with("description", "a step");
    }
    return tool(tool, input);
  }

  /** Has the model run the commands. {@code unattended} has the agent ask about none by itself. */
  DocumentNode play(String agent, boolean unattended, String... commands) throws Exception {
    return play(agent, unattended, Stream.of(commands).map(text -> shell(agent, text)).toList());
  }

  /** Has the model make the calls, and returns the report of {@code scripted-model.mjs}. */
  DocumentNode play(String agent, boolean unattended, List<JsonBuilder> calls) throws Exception {
    return play(client(agent, unattended), calls);
  }

  /** The same, for a command line that starts a {@link #client}. */
  DocumentNode play(List<String> client, List<JsonBuilder> calls) throws Exception {
    DocumentNode report = runScriptedModel(client, calls);
    assertThat(report.get("results").items()).as(report.get("output").text()).hasSize(calls.size());
    return report;
  }

  /** The same, for a client that may end before the model has had every result. */
  DocumentNode runScriptedModel(List<String> client, List<JsonBuilder> calls) throws Exception {
    String lines = calls.stream().map(JsonBuilder::line).toList().toString();
    Path script = Files.writeString(caller.scratch.resolve("script.json"), lines);
    List<String> arguments = new ArrayList<>(List.of("node", STAGE.toString(), script.toString()));
    arguments.addAll(client);
    Outcome outcome =
        caller.script(
            "unshare --net %s bash -c 'ip link set lo up && exec \"$@\"' bash \"$@\""
                .formatted(Caller.ROOT ? "" : "--map-current-user --keep-caps"),
            arguments.toArray(String[]::new));
    assertThat(outcome.status()).as(outcome.err()).isZero();
    String json =
        new String(outcome.out().getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    return DocumentFormat.JSON.parse(json, "the report");
  }

  /** Points the agent at the scripted model, and returns the command that starts it. */
  List<String> client(String agent, boolean unattended) throws Exception {
    Map<String, String> environment = caller.environment;
    List<String> command = new ArrayList<>(List.of(program(agent)));
    command.addAll(clientOptions);
    writeModelSettings(agent);
    String options;
    switch (agent) {
      case "pi" -> {
        environment.put("PI_OFFLINE", "1");
        options = "--provider mock --model mock -p";
      }
      case "claude" -> {
        environment.put("ANTHROPIC_BASE_URL", MODEL);
        environment.put("ANTHROPIC_API_KEY", "dummy");
        environment.put("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
        options = (unattended ? "--allowedTools Bash " : "") + "--permission-mode default -p";
      }
      case "codex" -> {
        environment.put("MOCK_KEY", "dummy");
        options = "exec --sandbox danger-full-access --dangerously-bypass-hook-trust";
      }
      case "gemini" -> {
        environment.put("GOOGLE_GEMINI_BASE_URL", MODEL);
        environment.put("GEMINI_API_KEY", "dummy");
        // Without an allow rule for some command, it would not offer the tool at all.
        options =
            "-m gemini-2.5-flash "
                + (unattended ? "--approval-mode yolo" : "--allowed-tools=run_shell_command(true)")
                + " -p";
      }
      case "opencode" -> {
        environment.put("OPENCODE_DISABLE_MODELS_FETCH", "1");
        // It tries to install a package for plugins, and would wait long for the registry.
        environment.put("npm_config_offline", "true");
        environment.put(
            "OPENCODE_CONFIG_CONTENT",
            """
            {"model": "mock/mock", "provider": {"mock": {"npm": "@ai-sdk/openai-compatible",
              "options": {"baseURL": "%s/v1", "apiKey": "dummy"}, "models": {"mock": {}}}},
             "permission": {"external_directory": "allow", "bash": {"*": "%s", "touch denied*": "deny"}}}
            """
                .formatted(MODEL, unattended ? "allow" : "ask"));
        options = "run";
      }
      case "droid" -> {
        environment.put("FACTORY_API_KEY", "dummy");
        options = "exec -m custom:mock-0" + (unattended ? " --auto high" : "");
      }
      case "cline" -> {
        String signIn = "\"$0\" auth -p openai-compatible -k dummy -m mock -b " + MODEL + "/v1";
        command.addAll(0, List.of("bash", "-c", signIn + " && exec \"$0\" \"$@\""));
        options = unattended ? "--act" : "--auto-approve false";
      }
      case "qwen" -> {
        environment.put("OPENAI_BASE_URL", MODEL + "/v1");
        environment.put("OPENAI_API_KEY", "dummy");
        environment.put("OPENAI_MODEL", "mock");
        options =
            "--auth-type openai --approval-mode "
                + (unattended ? "yolo" : "default --allowed-tools=run_shell_command(true)")
                + " -p";
      }
      default -> {
        environment.put("COPILOT_OFFLINE", "true");
        environment.put("COPILOT_PROVIDER_BASE_URL", MODEL + "/v1");
        environment.put("COPILOT_PROVIDER_API_KEY", "dummy");
        environment.put("COPILOT_MODEL", "mock");
        options = (unattended ? "--allow-all " : "") + "-p";
        command.add("--deny-tool=shell(touch denied)");
      }
    }
    command.addAll(List.of(options.split(" ")));
    command.add(prompt);
    return command;
  }

  /** Some agents take the address of their model only from a file. */
  private void writeModelSettings(String agent) throws Exception {
    switch (agent) {
      case "pi" ->
          write(
              ".pi/agent/models.json",
              """
            {"providers": {"mock": {"baseUrl": "%s/v1", "api": "openai-completions",
              "apiKey": "dummy", "models": [{"id": "mock"}]}}}
            """
                  .formatted(MODEL));
      case "codex" ->
          write(
              ".codex/config.toml",
              """
            model = "mock"
            model_provider = "mock"
            projects."%s".trust_level = "trusted"
            model_providers.mock = { name = "mock", base_url = "%s/v1", env_key = "MOCK_KEY" }
            """
                  .formatted(caller.project, MODEL));
      case "droid" ->
          write(
              ".factory/settings.json",
              """
            {"commandDenylist": ["touch denied"],
             "customModels": [{"model": "mock", "displayName": "mock", "baseUrl": "%s/v1",
              "apiKey": "dummy", "provider": "generic-chat-completion-api"}]}
            """
                  .formatted(MODEL));
      default -> {}
    }
  }

  /** No package's install script is run, and these agents' would only put such a file in place. */
  static String program(String agent) {
    String processor = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64";
    String file =
        switch (agent) {
          case "claude" -> "@anthropic-ai/claude-code-linux-" + processor + "/claude";
          case "opencode" -> "opencode-linux-" + processor + "/bin/opencode";
          case "droid" -> "@factory/cli-linux-" + processor + "/bin/droid";
          case "cline" -> "@cline/cli-linux-" + processor + "/bin/cline";
          default -> ".bin/" + agent;
        };
    return MODULES.resolve(file).toString();
  }

  void write(String inHome, String text) throws Exception {
    Files.createDirectories(home.resolve(inHome).getParent());
    Files.writeString(home.resolve(inHome), text);
  }
}
