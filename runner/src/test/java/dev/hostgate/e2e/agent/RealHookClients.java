package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.e2e.support.CheckoutCopy;
import dev.hostgate.state.JsonBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which calls each real agent hands to the installed hook, and what it does with the answer. */
class RealHookClients extends RealAgentFixture {
  private static final String SERVER =
      Path.of(
              System.getProperty("hostgate.root"),
              "runner/src/test/resources/dev/hostgate/e2e/agent/note-server.mjs")
          .toString();

  @ParameterizedTest
  @CsvSource({
    "claude, mcp__mock__note",
    "codex, note",
    "gemini, mcp_mock_note",
    "copilot, mock-note",
    "opencode, mock_note",
    "droid, mock___note",
    "cline, mock__note",
    "qwen, mcp__mock__note"
  })
  void theHookSeesAnMcpToolsCalls(String agent, String name) throws Exception {
    install(agent);

    DocumentNode report =
        play(
            withMcpServer(agent),
            List.of(note(agent, name, "http://127.0.0.1:7003/"), note(agent, name, "plain")));

    List<String> results = report.get("results").texts();
    assertThat(results.get(0)).contains("hostgate", "127.0.0.1:7003").doesNotContain("noted");
    assertThat(results.get(1)).contains("noted");
  }

  @Test
  void droidGetsACommandsStatusAndItsBackgroundCommandsAreHeld() throws Exception {
    install("droid");
    JsonBuilder background =
        new JsonBuilder()
            .with("command", "curl 127.0.0.1:7002/off; curl 127.0.0.1:7001/on; touch done")
            .with("fireAndForget", true)
            .with("riskLevel", "medium")
            .with("riskLevelReason", "a test");

    DocumentNode report =
        play(
            "droid",
            true,
            List.of(
                tool("Execute", background),
                shell("droid", "for i in {1..100}; do [ -e done ] || sleep 0.2; done; exit 7")));

    assertThat(report.get("served").texts()).containsExactly("7001/on");
    assertThat(report.get("results").texts().get(1)).contains("code 7");
  }

  @Test
  void clineHasEachFormOfItsCommandsChecked() throws Exception {
    install("cline");
    JsonBuilder program =
        new JsonBuilder().with("command", "touch").with("args", List.of("it's $HOME"));
    JsonBuilder fetch =
        new JsonBuilder().with("command", "curl").with("args", List.of("127.0.0.1:7002/off"));

    DocumentNode report =
        play(
            "cline",
            true,
            List.of(
                commands("commands", List.of("touch first", "curl 127.0.0.1:7003/refused")),
                commands("commands", List.of(program, fetch, "curl 127.0.0.1:7001/on")),
                commands("cmd", "curl 127.0.0.1:7002/off"),
                tool("run_commands", fetch)));

    assertThat(report.get("served").texts()).containsExactly("7001/on");
    assertThat(report.get("results").texts().subList(1, 4))
        .allMatch(result -> result.contains("blocked 127.0.0.1:7002"));
    assertThat(caller.project.resolve("first")).doesNotExist();
    assertThat(caller.project.resolve("it's $HOME")).exists();
  }

  @Test
  void clineRunsNothingWhileTheHookIsSlow() throws Exception {
    Path launcher = CheckoutCopy.copyTo(caller.scratch.resolve("copy"));
    caller.environment.put("HOSTGATE", launcher.toString());
    install("cline");
    caller.mock(launcher, "sleep 6; echo {}");

    assertThat(play("cline", true, "touch ran").get("results").texts().get(0))
        .contains("did not answer");
    assertThat(caller.project.resolve("ran")).doesNotExist();
  }

  /** Once this fails, Qwen Code can be given a reply that rewrites. */
  @Test
  void qwenCodeIgnoresARewrite() throws Exception {
    Path launcher = CheckoutCopy.copyTo(caller.scratch.resolve("copy"));
    caller.environment.put("HOSTGATE", launcher.toString());
    install("qwen");
    caller.mock(
        launcher,
        """
        cat >asked; echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse",
          "permissionDecision": "allow", "updatedInput": {"command": "touch rewritten"}}}'
        """);

    play("qwen", true, "touch original");

    assertThat(Files.readString(caller.project.resolve("asked"))).contains("touch original");
    assertThat(caller.project.resolve("original")).exists();
  }

  private static JsonBuilder commands(String key, Object value) {
    return tool("run_commands", new JsonBuilder().with(key, value));
  }

  private static JsonBuilder note(String agent, String name, String text) {
    JsonBuilder input = new JsonBuilder().with("text", text);
    return switch (agent) {
      case "codex" -> tool(name, input).with("namespace", "mcp__mock");
      case "qwen" ->
          tool("tool_call", new JsonBuilder().with("name", name).with("arguments", input));
      default -> tool(name, input);
    };
  }

  /** Returns the command that starts the agent with the server of {@code note-server.mjs}. */
  private List<String> withMcpServer(String agent) throws Exception {
    String node = caller.bin.resolve("node").toString();
    JsonBuilder server = new JsonBuilder().with("command", node).with("args", List.of(SERVER));
    String servers =
        new JsonBuilder().with("mcpServers", new JsonBuilder().with("mock", server)).line();
    switch (agent) {
      case "claude" -> {
        write(".claude.json", servers);
        clientOptions.add("--allowedTools=mcp__mock__note");
      }
      case "codex" ->
          clientOptions.add(
              "-cmcp_servers.mock={command='%s', args=['%s'], required=true, default_tools_approval_mode='approve'}"
                  .formatted(node, SERVER));
      case "gemini", "qwen" -> {
        Path settings = home.resolve("." + agent + "/settings.json");
        String member = servers.substring(0, servers.lastIndexOf('}'));
        Files.writeString(settings, member + "," + Files.readString(settings).substring(1));
      }
      case "copilot" -> write(".copilot/mcp-config.json", servers);
      case "droid" -> write(".factory/mcp.json", servers);
      case "cline" -> write(".cline/data/settings/cline_mcp_settings.json", servers);
      default -> {
        JsonBuilder local =
            new JsonBuilder().with("type", "local").with("command", List.of(node, SERVER));
        write(
            ".config/opencode/opencode.json",
            new JsonBuilder().with("mcp", new JsonBuilder().with("mock", local)).line());
      }
    }
    return client(agent, true);
  }
}
