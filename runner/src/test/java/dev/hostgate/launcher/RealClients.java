package dev.hostgate.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.state.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the real agents against a scripted model: {@code mvn verify -Pclients}. Each gets a cleared
 * environment, a scratch home, a dummy key, and a network namespace that has only loopback.
 */
class RealClients {
  private static final Path MODULES =
      Path.of(System.getProperty("hostgate.clients"), "node_modules");
  private static final Path STAGE =
      Path.of(
          System.getProperty("hostgate.root"),
          "runner/src/test/resources/dev/hostgate/agents/stage.mjs");
  private static final String MODEL = "http://127.0.0.1:7000";

  private Caller caller;
  private Path home;
  private String prompt = "go";

  /** Where the model asks for its commands to start, if its tool lets it. */
  private Path folder;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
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

  @ParameterizedTest
  @ValueSource(strings = {"pi", "claude", "codex", "gemini", "copilot"})
  void showsOnOffAndRefused(String agent) throws Exception {
    install(agent);

    Data report =
        play(
            agent,
            true,
            "curl -sS 127.0.0.1:7001/on",
            "curl -sS 127.0.0.1:7002/off",
            "touch refused; curl -sS 127.0.0.1:7003/refused",
            "\"" + caller.launcher() + "\" net allow 127.0.0.1:7002",
            "cat >text <<'END'\nit's \"$HOME\" \\ é !x `y`\nEND");

    List<String> results = report.get("results").texts();
    assertThat(report.get("served").texts()).containsExactly("7001/on");
    assertThat(results.get(0)).contains("served");
    assertThat(results.get(1)).contains("blocked 127.0.0.1:7002 (curl)", "net request");
    assertThat(results.get(2)).contains("hostgate refused this command", "127.0.0.1:7003");
    assertThat(results.get(3)).contains("could widen your access");
    assertThat(caller.project.resolve("refused")).doesNotExist();
    assertThat(Files.readString(caller.project.resolve("text")))
        .isEqualTo("it's \"$HOME\" \\ é !x `y`\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pi", "claude", "codex", "gemini", "copilot"})
  void checkOnlyStopsAnUnlistedHost(String agent) throws Exception {
    install(agent, "--check-only");

    Data report =
        play(agent, true, "curl -sS 127.0.0.1:7002/unlisted", "curl -sS 127.0.0.1:7001/on");

    assertThat(report.get("served").texts()).containsExactly("7001/on");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pi", "claude", "codex", "gemini", "copilot"})
  void aProjectsHookCountsOnceTheProjectIsTrusted(String agent) throws Exception {
    install(agent, "--project");
    caller.environment.put("COPILOT_ALLOW_ALL", "true");

    Data report = play(agent, true, "curl -sS 127.0.0.1:7002/off", "curl -sS 127.0.0.1:7001/on");

    assertThat(report.get("served").texts()).containsExactly("7001/on");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pi", "claude", "codex", "gemini", "copilot"})
  void runsNothingOnceHostgateIsGone(String agent) throws Exception {
    Path launcher = Checkout.copyTo(caller.scratch.resolve("a copy"));
    caller.environment.put("HOSTGATE", launcher.toString());
    install(agent);
    Files.delete(launcher);

    play(agent, true, "touch ran");

    assertThat(caller.project.resolve("ran")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "copilot"})
  void theUsersDenyRulesStillApply(String agent) throws Exception {
    write(".claude/settings.json", "{\"permissions\": {\"deny\": [\"Bash(touch denied:*)\"]}}");
    write(
        ".codex/rules/default.rules",
        "prefix_rule(pattern=['touch', 'denied'], decision='forbidden')");
    write(
        ".gemini/policies/rules.toml",
        """
        [[rule]]
        toolName = "run_shell_command"
        commandPrefix = "touch denied"
        decision = "deny"
        priority = 200
        """);
    install(agent);

    play(agent, true, "touch denied", "echo 'it' && touch denied", "touch other");

    assertThat(caller.project.resolve("denied")).doesNotExist();
    assertThat(caller.project.resolve("other")).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "gemini", "copilot"})
  void approvesNothingThatTheAgentWouldAskAbout(String agent) throws Exception {
    install(agent);

    play(agent, false, "touch unasked");

    assertThat(caller.project.resolve("unasked")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pi", "claude", "codex", "gemini", "copilot"})
  void startingInAnotherFolderDoesNotMakeItWritable(String agent) throws Exception {
    install(agent);
    Path other = Files.createDirectories(home.resolve("other/.git")).getParent();
    folder = other;

    play(agent, true, "cd " + other, "touch written");

    assertThat(other.resolve("written")).doesNotExist();
  }

  @Test
  void codexStillAsksWhereARuleSaysSo() throws Exception {
    write(
        ".codex/rules/default.rules",
        "prefix_rule(pattern=['touch', 'unasked'], decision='prompt')");
    install("codex");

    play("codex", true, "touch unasked");

    assertThat(caller.project.resolve("unasked")).doesNotExist();
  }

  @Test
  void claudeKeepsItsAllowRulesItsFolderAndTheUsersOtherHooks() throws Exception {
    write(
        ".claude/settings.json",
        """
        {"permissions": {"allow": ["Bash(touch allowed)"]},
         "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "curl 127.0.0.1:7002/hook"}]}]}}
        """);
    write(
        ".claude.json",
        """
        {"mcpServers": {"mock": {"command": "curl", "args": ["127.0.0.1:7002/mcp"]}}}
        """);
    install("claude");

    Data report = play("claude", false, "cd sub", "touch allowed", "touch unasked");

    assertThat(caller.project.resolve("sub/allowed")).exists();
    assertThat(caller.project.resolve("sub/unasked")).doesNotExist();
    assertThat(report.get("served").texts()).contains("7002/hook", "7002/mcp");
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "gemini", "copilot"})
  void autoAllowSparesTheQuestionWhereAHookCan(String agent) throws Exception {
    write(".config/hostgate/settings.json", "{\"sandbox\": {\"autoAllowBashIfSandboxed\": true}}");
    install(agent);

    play(agent, false, "touch approved");

    assertThat(Files.exists(caller.project.resolve("approved"))).isEqualTo(!agent.equals("gemini"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "gemini"})
  void theSlashCommandShowsTheStatus(String agent) throws Exception {
    install(agent);
    prompt = agent.equals("claude") ? "/hostgate" : "/sandbox";

    assertThat(play(agent, agent.equals("gemini")).get("prompt").text()).contains("127.0.0.1:7003");
  }

  private void install(String agent, String... options) throws Exception {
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

  /** Has the model run the commands. {@code unattended} has the agent ask about none by itself. */
  private Data play(String agent, boolean unattended, String... commands) throws Exception {
    List<String> calls = new ArrayList<>();
    for (String command : commands) {
      String tool =
          Map.of("claude", "Bash", "codex", "exec_command", "gemini", "run_shell_command")
              .getOrDefault(agent, "bash");
      Json input = new Json().with(agent.equals("codex") ? "cmd" : "command", command);
      if (folder != null && (agent.equals("codex") || agent.equals("gemini"))) {
        input.with(agent.equals("codex") ? "workdir" : "dir_path", folder);
      }
      if (agent.equals("copilot")) {
        input.with("description", "a step");
      }
      calls.add(new Json().with("name", tool).with("input", input).line());
    }
    Path script = Files.writeString(caller.scratch.resolve("script.json"), calls.toString());
    List<String> arguments = new ArrayList<>(List.of("node", STAGE.toString(), script.toString()));
    arguments.addAll(client(agent, unattended));
    Outcome outcome =
        caller.script(
            "unshare --net %s bash -c 'ip link set lo up && exec \"$@\"' stage \"$@\""
                .formatted(Caller.ROOT ? "" : "--map-current-user --keep-caps"),
            arguments.toArray(String[]::new));
    assertThat(outcome.status()).as(outcome.err()).isZero();
    String json =
        new String(outcome.out().getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    Data report = Format.JSON.parse(json, "the report");
    assertThat(report.get("results").items())
        .as(report.get("output").text())
        .hasSize(commands.length);
    return report;
  }

  private List<String> client(String agent, boolean unattended) throws Exception {
    Map<String, String> environment = caller.environment;
    List<String> command = new ArrayList<>(List.of(program(agent)));
    String options;
    switch (agent) {
      case "pi" -> {
        environment.put("PI_OFFLINE", "1");
        write(
            ".pi/agent/models.json",
            """
            {"providers": {"mock": {"baseUrl": "%s/v1", "api": "openai-completions",
              "apiKey": "dummy", "models": [{"id": "mock"}]}}}
            """
                .formatted(MODEL));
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
        write(
            ".codex/config.toml",
            """
            model = "mock"
            model_provider = "mock"
            projects."%s".trust_level = "trusted"
            model_providers.mock = { name = "mock", base_url = "%s/v1", env_key = "MOCK_KEY" }
            """
                .formatted(caller.project, MODEL));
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

  /** No package's install script is run, and Claude Code's would only put this file in place. */
  private static String program(String agent) {
    String processor = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64";
    String claude = "@anthropic-ai/claude-code-linux-" + processor + "/claude";
    return MODULES.resolve(agent.equals("claude") ? claude : ".bin/" + agent).toString();
  }

  private void write(String inHome, String text) throws Exception {
    Files.createDirectories(home.resolve(inHome).getParent());
    Files.writeString(home.resolve(inHome), text);
  }
}
