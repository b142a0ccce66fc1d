package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.e2e.support.CheckoutCopy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shell hook of each real agent. */
class RealClients extends RealAgentFixture {
  static List<String> rewriting() {
    return List.of("pi", "claude", "codex", "gemini", "copilot", "opencode", "droid", "cline");
  }

  static List<String> all() {
    return List.of(
        "pi", "claude", "codex", "gemini", "copilot", "opencode", "droid", "cline", "qwen");
  }

  @ParameterizedTest
  @MethodSource("rewriting")
  void showsOnOffAndRefused(String agent) throws Exception {
    install(agent);

    DocumentNode report =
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
  @MethodSource("all")
  void checkOnlyStopsAnUnlistedHost(String agent) throws Exception {
    install(agent, "--check-only");

    DocumentNode report =
        play(agent, true, "curl -sS 127.0.0.1:7002/unlisted", "curl -sS 127.0.0.1:7001/on");

    assertThat(report.get("served").texts()).containsExactly("7001/on");
  }

  @ParameterizedTest
  @MethodSource("all")
  void aProjectsHookCountsOnceTheProjectIsTrusted(String agent) throws Exception {
    install(agent, "--project");
    // These two have to be told to trust the project.
    caller.environment.put("COPILOT_ALLOW_ALL", "true");
    if (agent.equals("pi")) {
      clientOptions.add("--approve");
    }

    DocumentNode report =
        play(agent, true, "curl -sS 127.0.0.1:7002/off", "curl -sS 127.0.0.1:7001/on");

    assertThat(report.get("served").texts()).containsExactly("7001/on");
  }

  @ParameterizedTest
  @MethodSource("all")
  void runsNothingOnceHostgateIsGone(String agent) throws Exception {
    Path launcher = CheckoutCopy.copyTo(caller.scratch.resolve("a copy"));
    caller.environment.put("HOSTGATE", launcher.toString());
    install(agent);
    Files.delete(launcher);

    play(agent, true, "touch ran");

    assertThat(caller.project.resolve("ran")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "copilot", "opencode"})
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
  @ValueSource(strings = {"claude", "gemini", "copilot", "cline", "qwen"})
  void approvesNothingThatTheAgentWouldAskAbout(String agent) throws Exception {
    install(agent);

    play(agent, false, "touch unasked");

    assertThat(caller.project.resolve("unasked")).doesNotExist();
  }

  @ParameterizedTest
  @MethodSource("rewriting")
  void startingInAnotherFolderDoesNotMakeItWritable(String agent) throws Exception {
    install(agent);
    Path other = Files.createDirectories(home.resolve("other/.git")).getParent();
    folder = other;

    play(agent, true, "cd " + other, "touch written");

    assertThat(other.resolve("written")).doesNotExist();
  }

  /** Without a terminal, these agents end at the first command that they would ask about. */
  @ParameterizedTest
  @CsvSource({
    "opencode, false, touch unasked, rejected permission",
    "droid, false, touch unasked, insufficient permission",
    "droid, true, touch denied, insufficient permission",
    "droid, true, echo it && touch denied, insufficient permission"
  })
  void theAgentsOwnRulesStillEndIt(String agent, boolean unattended, String command, String said)
      throws Exception {
    install(agent);

    DocumentNode report =
        runScriptedModel(client(agent, unattended), List.of(shell(agent, command)));

    assertThat(report.get("output").text()).contains(said);
    assertThat(caller.project).isDirectoryNotContaining("glob:**/{unasked,denied}");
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

    DocumentNode report = play("claude", false, "cd sub", "touch allowed", "touch unasked");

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
  @ValueSource(strings = {"claude", "gemini", "qwen"})
  void theSlashCommandShowsTheStatus(String agent) throws Exception {
    install(agent);
    prompt = agent.equals("gemini") ? "/sandbox" : "/hostgate";

    assertThat(play(agent, !agent.equals("claude")).get("prompt").text())
        .contains("127.0.0.1:7003");
  }
}
