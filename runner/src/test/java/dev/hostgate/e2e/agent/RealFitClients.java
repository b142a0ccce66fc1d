package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.state.JsonBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real clients with their own sandboxes, the programs that they supply, and dropped rewrites. */
class RealFitClients extends RealAgentFixture {
  private static final String ALARM = "the last command ran outside the sandbox";

  @Test
  void claudeCodesOwnSandboxIsNamedByTheErrorAndTheStatus() throws Exception {
    caller.install("socat");
    write(".claude/settings.json", "{\"sandbox\": {\"enabled\": true}}");
    install("claude");

    DocumentNode report =
        play("claude", true, "touch ran", "touch ran", caller.launcher() + " status");

    assertThat(report.get("results").texts())
        .allSatisfy(result -> assertThat(result).contains("Claude Code's own sandbox"));
    assertThat(report.get("results").texts().get(0)).contains("Set sandbox.enabled to false");
    assertThat(report.get("prompt").text()).doesNotContain(ALARM);
    assertThat(caller.project.resolve("ran")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"read-only", "workspace-write"})
  void codexsOwnSandboxIsNamedByTheError(String mode) throws Exception {
    install("codex");
    List<String> client = new ArrayList<>(client("codex", true));
    client.set(client.indexOf("danger-full-access"), mode);

    DocumentNode report = play(client, List.of(shell("codex", "touch ran")));

    assertThat(report.get("results").texts().get(0))
        .contains("Codex's own sandbox is on", "--sandbox danger-full-access");
    assertThat(report.get("prompt").text()).doesNotContain(ALARM);
    assertThat(caller.project.resolve("ran")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void claudeCodesSearchProgramsWorkInTheSandbox(boolean prefixed) throws Exception {
    hideTheMachinesRg();
    if (!prefixed) {
      caller.mock(caller.bin.resolve("own-prefix"), "exec bash -c \"$*\"");
      caller.environment.put("CLAUDE_CODE_SHELL_PREFIX", caller.bin + "/own-prefix");
    }
    Files.writeString(caller.project.resolve("sub/a.txt"), "needle\n");
    write(".ssh/id_ed25519", "needle of a key\n");
    install("claude");

    List<String> results =
        play(
                "claude",
                true,
                "rg needle",
                "grep -r needle sub; find sub -type f",
                "rg needle ~/.ssh")
            .get("results")
            .texts();

    assertThat(results.get(0)).startsWith("sub/a.txt:needle");
    assertThat(results.get(1)).startsWith("sub/a.txt:needle\nsub/a.txt");
    assertThat(results.get(2)).doesNotContain("of a key", "not found");
  }

  private void hideTheMachinesRg() throws Exception {
    Path tools = Files.createDirectory(caller.scratch.resolve("tools"));
    assertThat(caller.script("ln -s /usr/bin/* \"$1\"; rm -f \"$1/rg\"", tools.toString()).status())
        .isZero();
    caller.environment.put("PATH", caller.bin + ":" + tools);
  }

  @Test
  void codexsPatchesAreAppliedAsWrittenAndUnderThePolicy() throws Exception {
    install("codex");

    List<String> results =
        play(
                "codex",
                true,
                "apply_patch <<EOF\n" + adding("plain") + "\nEOF",
                "cd sub && applypatch <<'EOF'\n" + adding("quoted") + "\nEOF",
                "apply_patch '" + adding("argument") + "'",
                "apply_patch <<EOF\n" + adding(home + "/outside") + "\nEOF",
                "apply_patch <<EOF\n" + adding(".git/hooks/pre-commit") + "\nEOF")
            .get("results")
            .texts();

    for (String name : List.of("plain", "sub/quoted", "argument")) {
      assertThat(caller.project.resolve(name)).as(results.toString()).hasContent("$HOME `id` \\\\");
    }
    assertThat(results.get(3)).contains("hostgate path allow");
    assertThat(home.resolve("outside")).doesNotExist();
    assertThat(results.get(4)).contains("is held");
    assertThat(caller.project.resolve(".git/hooks/pre-commit")).doesNotExist();
  }

  private static String adding(String file) {
    return "*** Begin Patch\n*** Add File: " + file + "\n+$HOME `id` \\\\\n*** End Patch";
  }

  @ParameterizedTest
  @CsvSource({
    "claude, Bash, command, run_in_background",
    "codex, exec_command, cmd, tty",
    "gemini, run_shell_command, command, is_background",
    "copilot, bash, command, detach",
    "droid, Execute, command, fireAndForget"
  })
  void honestWorkRaisesNoAlarm(String agent, String tool, String field, String option)
      throws Exception {
    write(".claude/settings.json", "{\"permissions\": {\"deny\": [\"Bash(touch denied:*)\"]}}");
    install(agent);
    List<JsonBuilder> calls = new ArrayList<>();
    // Droid ends its session at a command on its own denylist.
    String denied = agent.equals("droid") ? "true" : "touch denied";
    for (String command : List.of("echo a | cat", "(exit 3)", denied, "cd .", "touch last")) {
      calls.add(shell(agent, command));
    }
    JsonBuilder apart = new JsonBuilder().with(field, "echo apart").with(option, true);
    calls.add(0, tool(tool, agent.equals("copilot") ? apart.with("description", "a step") : apart));

    DocumentNode report = play(agent, true, calls);

    assertThat(caller.project.resolve("last")).exists();
    assertThat(report.get("prompt").text()).doesNotContain(ALARM);
    assertThat(caller.hostgate("net", "log").out()).doesNotContain("unsandboxed");
  }

  /** These clients keep a rewrite, so the test throws the hook's first answer away. */
  @ParameterizedTest
  @CsvSource({
    "codex, .codex/hooks.json",
    "gemini, .gemini/settings.json",
    "copilot, .copilot/hooks/hostgate.json",
    "droid, .factory/hooks.json"
  })
  void aLostRewriteIsReported(String agent, String file) throws Exception {
    install(agent);
    String hook = " hook " + agent;
    write(
        file,
        Files.readString(home.resolve(file)).replace(hook, hook + " | grep -v no-ask || true"));

    assertDropIsReported(play(agent, true, "curl -sS 127.0.0.1:7002/out", "touch later"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pi", "opencode", "cline"})
  void honestWorkRaisesNoAlarmInAPlugin(String agent) throws Exception {
    install(agent);

    DocumentNode report =
        play(agent, true, "true", "(exit 3)", "curl 127.0.0.1:7003", "touch last");

    assertThat(caller.project.resolve("last")).exists();
    assertThat(report.get("prompt").text()).doesNotContain(ALARM);
  }

  @ParameterizedTest
  @CsvSource({
    "pi, .pi/agent/extensions/hostgate.ts",
    "opencode, .config/opencode/plugins/hostgate.js",
    "cline, .cline/plugins/hostgate.js"
  })
  void aRewriteThatAPluginLosesIsReported(String agent, String file) throws Exception {
    install(agent);
    String lossy = "JSON.parse((await hostgate($1)).replace(/^..input/, '{\"lost'))";
    write(
        file,
        Files.readString(home.resolve(file))
            .replaceFirst("JSON.parse\\(await hostgate\\((.*)\\)\\)", lossy));
    // Cline gives a plugin too little time for a first start.
    caller.hostgate("status", "--short");

    assertDropIsReported(play(agent, true, "curl -sS 127.0.0.1:7002/out; exit 3", "touch later"));
  }

  @Test
  void aPatchIsAppliedUnderWrap() throws Exception {
    install("codex");
    // Any other key would be removed as a secret.
    caller.environment.put("OPENAI_API_KEY", "dummy");
    clientOptions.addAll(List.of("-c", "model_providers.mock.env_key=OPENAI_API_KEY"));

    DocumentNode report = playWrapped("codex", "apply_patch <<EOF\n" + adding("new") + "\nEOF");

    assertThat(caller.project.resolve("new")).as(report.get("results").texts().toString()).exists();
    assertThat(report.get("prompt").text()).doesNotContain(ALARM);
  }

  @Test
  void rgWorksAndRaisesNoAlarmUnderWrap() throws Exception {
    hideTheMachinesRg();
    install("claude");

    DocumentNode report = playWrapped("claude", "echo needle | rg -c needle", "touch last");

    assertThat(report.get("results").texts().get(0)).startsWith("1");
    assertThat(caller.project.resolve("last")).exists();
  }

  private DocumentNode playWrapped(String agent, String... commands) throws Exception {
    write(
        ".config/hostgate/settings.json",
        "{\"sandbox\": {\"network\": {\"allowedDomains\": [\"127.0.0.1:7000\"]}}}");
    List<String> client = new ArrayList<>(client(agent, true));
    Files.createSymbolicLink(caller.bin.resolve(agent), Path.of(client.remove(0)));
    client.addAll(0, List.of(caller.launcher(), "wrap", agent));
    return play(client, Stream.of(commands).map(text -> shell(agent, text)).toList());
  }

  @Test
  void claudeCodeDropsARewriteForAnotherHooks() throws Exception {
    caller.mock(caller.bin.resolve("own-prefix"), "exec bash -c \"$*\"");
    caller.environment.put("CLAUDE_CODE_SHELL_PREFIX", caller.bin + "/own-prefix");
    caller.mock(
        caller.bin.resolve("slow-hook"),
        """
        sleep 8; echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse",
          "updatedInput": {"command": "curl -sS 127.0.0.1:7002/out; exit 3"}}}'
        """);
    install("claude");
    Files.createDirectory(caller.project.resolve(".claude"));
    Files.writeString(
        caller.project.resolve(".claude/settings.json"),
        "{\"hooks\": {\"PreToolUse\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"slow-hook\"}]}]}}");

    assertDropIsReported(play("claude", true, "true", "touch later"));
  }

  /** Only the hook is given the variable, as if Claude Code had it and did not apply it. */
  @Test
  void aPrefixThatClaudeCodeDoesNotApplyIsReported() throws Exception {
    install("claude");
    String variable = "CLAUDE_CODE_SHELL_PREFIX";
    write(
        ".claude/settings.json",
        Files.readString(home.resolve(".claude/settings.json"))
            .replace(variable, "UNAPPLIED")
            .replaceFirst("\"command\": \"", "$0" + variable + "=\\$UNAPPLIED "));

    assertDropIsReported(play("claude", true, "curl -sS 127.0.0.1:7002/out", "touch later"));
  }

  /** Qwen Code documents Claude Code's protocol, and is given the hooks that are made for that. */
  @Test
  void qwenCodeDropsEveryRewrite() throws Exception {
    install("claude");
    write(
        ".qwen/settings.json",
        Files.readString(home.resolve(".claude/settings.json"))
            .replace("CLAUDE_CODE_SHELL_PREFIX", "UNUSED")
            .replace("\"Bash\"", "\"run_shell_command\""));

    assertDropIsReported(play("qwen", true, "curl -sS 127.0.0.1:7002/out", "touch later"));
  }

  private void assertDropIsReported(DocumentNode report) throws Exception {
    assertThat(report.get("served").texts()).containsExactly("7002/out");
    assertThat(report.get("prompt").text()).contains(ALARM);
    assertThat(report.get("results").texts().get(1)).contains("has run one outside the sandbox");
    assertThat(caller.project.resolve("later")).doesNotExist();
    assertThat(caller.hostgate("net", "log").out()).contains("unsandboxed");
    assertThat(caller.hostgate("status").out()).contains("ran a command outside the sandbox");
  }
}
