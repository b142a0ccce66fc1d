package dev.hostgate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.Desk;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HookTest {
  private static final Installation HERE = new Installation(Path.of("hostgate").toAbsolutePath());

  private Desk desk;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws IOException {
    desk = new Desk(scratch);
    Desk.settings(
        desk.userFile, "'network': {'allowedDomains': ['ok.test'], 'deniedDomains': ['bad.test']}");
  }

  @ParameterizedTest
  @EnumSource
  void deniesARefusedCommandWithItsCause(Agent agent) throws Exception {
    assertThat(denial(agent, hook(agent, "touch x; curl https://me:hunter2@bad.test/a")))
        .contains("bad.test", "settings.json", "none of it ran")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @EnumSource
  void rewritesAnyOtherAndKeepsTheToolsOtherArguments(Agent agent) throws Exception {
    Data input = newInput(agent, hook(agent, "curl other.test &"));

    assertThat(input.get("command").text())
        .contains(HERE.word() + " run --no-ask -- 'curl other.test &'");
    assertThat(input.get("timeout").text()).isEqualTo("1.50");
    assertThat(input.get("run_in_background").isTrue()).isTrue();
    assertThat(input.get("more", "list").items()).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"CLAUDE", "GEMINI", "COPILOT", "PI"})
  void rewritingIsNoApproval(Agent agent) throws Exception {
    assertThat(desk.typing(event(agent, "rm -r src"), "hook", agent.word()).out())
        .doesNotContain("allow");
  }

  @ParameterizedTest
  @EnumSource
  void passesAToolThatTouchesNothing(Agent agent) throws Exception {
    Files.writeString(desk.userFile, "broken");
    String event =
        event(agent, "curl bad.test").replace("\"" + agent.shellTool() + "\"", "\"WebSearch\"");

    assertThat(desk.typing(event, "hook", agent.word())).isEqualTo(new Desk.Answer(0, "{}\n", ""));
  }

  @Test
  void leavesTheCommandToClaudeCodesShellPrefixOnlyIfThatIsHostgates() throws Exception {
    desk.environment.put("CLAUDECODE", "1");
    desk.environment.put("CLAUDE_CODE_SHELL_PREFIX", HERE.claudePrefix().toString());
    assertThat(hook(Agent.CLAUDE, "ls").entries()).isEmpty();
    assertThat(denial(Agent.CLAUDE, hook(Agent.CLAUDE, "curl bad.test"))).contains("bad.test");
    assertThat(newInput(Agent.CODEX, hook(Agent.CODEX, "ls")).isPresent()).isTrue();

    desk.environment.put("CLAUDE_CODE_SHELL_PREFIX", "/usr/bin/logger");
    assertThat(newInput(Agent.CLAUDE, hook(Agent.CLAUDE, "ls")).isPresent()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void doesNotWrapACommandTwice(Agent first) throws Exception {
    String command = "cd sub && echo \"it's\"";
    String once = newInput(first, hook(first, command)).get("command").textOr("");

    assertThat(newInput(Agent.COPILOT, hook(Agent.COPILOT, once)).get("command").text())
        .isEqualTo(new Rewrite(Agent.COPILOT, HERE, desk.project.toString()).of(command));
    assertThat(newInput(Agent.PI, hook(Agent.PI, once + "; id")).get("command").text())
        .isEqualTo(new Rewrite(Agent.PI, HERE, "").of(once + "; id"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CODEX   | "cwd": "OTHER"                                  |
          COPILOT | "cwd": "PROJECT"                                | "workdir": "OTHER",
          CURSOR  | "cwd": "OTHER", "workspace_roots": ["PROJECT"]  |
          """)
  void leavingTheProjectShedsNothing(Agent agent, String outer, String inner) throws Exception {
    Desk.settings(desk.projectFile, "'network': {'deniedDomains': ['mine.test']}");
    String event =
        ("{"
                + outer
                + ", \"tool_name\": \"Bash\", \"tool_input\": {"
                + (inner == null ? "" : inner)
                + "\"command\": \"%s\"}}")
            .replace("OTHER", Files.createDirectory(desk.root.resolve("other")).toString())
            .replace("PROJECT", desk.project.toString());

    assertThat(denial(agent, answer(event.formatted("curl mine.test"), agent.word())))
        .contains("mine.test");
    assertThat(newInput(agent, answer(event.formatted("ls"), agent.word())).get("command").text())
        .contains("'HOSTGATE_PROJECT=" + desk.project + "'");
  }

  @Test
  void showsTheAgentsRulesEverySimpleCommand() {
    assertThat(
            new Rewrite(Agent.GEMINI, HERE, "")
                .of(
                    "A=$(a) b \"c d\" >e | (f; g &) && if h; then for i in 1; do \\if $(j); done; fi"))
        .startsWith("true || { a; b 'c d'; f; g; h; j; 'if' '$(j)'; }; ");
  }

  @ParameterizedTest
  @CsvSource({
    "'\"workspace_roots\": [\"%s/sub\"]', ''",
    "'\"cwd\": \"%s/sub\"', ''",
    "'\"cwd\": \"%s\"', '\"dir_path\": \"sub\",'",
    "'\"cwd\": \"\"', '\"working_directory\": \"%s/sub\",'"
  })
  void judgesInTheFolderWhereTheCommandWillRun(String outer, String inner) throws Exception {
    Files.writeString(
        Files.createDirectory(desk.project.resolve("sub")).resolve("x.sh"), "curl bad.test");
    String event =
        "{"
            + outer
            + ", \"tool_name\": \"Bash\", \"tool_input\": {"
            + inner
            + "\"command\": \"sh x.sh\"}}";

    assertThat(denial(Agent.CLAUDE, answer(event.formatted(desk.project), "claude")))
        .contains("bad.test");
  }

  @ParameterizedTest
  @EnumSource
  void checkOnlyRewritesNothingAndStopsWhatNeedsTheSandbox(Agent agent) throws Exception {
    for (String harmless : List.of("ls", "make", "curl ok.test")) {
      assertThat(hook(agent, harmless, "--check-only").entries()).isEmpty();
    }
    assertThat(denial(agent, hook(agent, "curl bad.test", "--check-only"))).contains("refused");
    Data unlisted = hook(agent, "curl https://other.test", "--check-only");
    Data unresolved = hook(agent, "curl \"$(./pick)\"", "--check-only");
    for (Data answer : List.of(unlisted, unresolved)) {
      switch (agent) {
        case CLAUDE ->
            assertThat(answer.get("hookSpecificOutput", "permissionDecision").text())
                .isEqualTo("ask");
        case COPILOT -> assertThat(answer.get("permissionDecision").text()).isEqualTo("ask");
        case PI -> assertThat(answer.get("ask").text()).contains("No sandbox");
        default ->
            assertThat(denial(agent, answer))
                .contains(
                    answer == unlisted
                        ? "net request other.test:443 --reason"
                        : "Write each destination");
      }
    }
  }

  @Test
  void declaredHostsWidenNothingAndSettleNothingWithoutTheSandbox() throws Exception {
    String declared = "HOSTGATE_HOSTS=ok.test curl \"$(./pick)\"";
    for (String command : List.of(declared, "HOSTGATE_HOSTS=ok.test hostgate run ./load")) {
      assertThat(newInput(Agent.CODEX, hook(Agent.CODEX, command)).isPresent()).isTrue();
    }
    assertThat(denial(Agent.CODEX, hook(Agent.CODEX, "HOSTGATE_HOSTS=bad.test ./load")))
        .contains("refused", "bad.test");
    assertThat(denial(Agent.CODEX, hook(Agent.CODEX, declared, "--check-only")))
        .contains("cannot be known");
  }

  @Test
  void checkOnlyTakesAVariableThatOnlyTheAgentsShellMayHaveForUnknown() throws Exception {
    Files.writeString(desk.project.resolve("get.sh"), "curl \"$URL\"");
    for (String command : List.of("curl $URL", "ssh \"$URL\" ls", "bash get.sh")) {
      assertThat(denial(Agent.CODEX, hook(Agent.CODEX, command, "--check-only")))
          .contains("$URL, which the command does not set");
    }
    for (String command : List.of("ls $DIR", "curl https://ok.test/$PAGE", "f() { curl $1; }")) {
      assertThat(hook(Agent.CODEX, command, "--check-only").entries()).as(command).isEmpty();
    }
    desk.environment.put("URL", "https://ok.test");
    assertThat(hook(Agent.CODEX, "curl $URL", "--check-only").entries()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hostgate net allow a.test",
        "hostgate path allow /opt",
        "hostgate path allow --read --forever ~/.ssh",
        "fi\nhostgate path allow /opt",
        "hostgate net open",
        "hostgate net reset",
        "echo y | hostgate net review",
        "hostgate sandbox off",
        "hostgate sandbox network on",
        "hostgate trust",
        "hostgate uninstall claude",
        "hostgate install claude --check-only",
        "hostgate run --allow a.test 'curl a.test'",
        "hostgate run 'curl a.test' --settings=mine.json",
        "hostgate run --unsandboxed id",
        "hostgate run 'hostgate trust'",
        "hostgate run \"$(./option)\" ls",
        "hostgate run \"$(./option)\" -- ls",
        "hostgate run --cwd $(./words) ls",
        "HOSTGATE_SANDBOX=0 hostgate run ls",
        "export HOSTGATE_NET=1; hostgate run ls",
        "env HOSTGATE_PROJECT=/ hostgate run ls",
        "hostgate net allow a.test -- --help",
        "/opt/hostgate/hostgate trust",
        "a=host; b=gate; env X=1 \"$a$b\" sandbox off",
        "f() { hostgate \"$@\"; }; f net allow a.test",
        "echo 'hostgate trust' >x.sh; bash x.sh",
        "echo trust | xargs hostgate",
        "hostgate $(./words)",
        "hostgate net \"$(./word)\" a.test",
        "hostgate \"$(./word)\" --json",
        "fi\nhostgate trust"
      })
  void deniesACallThatCouldWidenAccess(String command) throws Exception {
    assertThat(denial(Agent.CODEX, hook(Agent.CODEX, command)))
        .contains("widen", "net request HOST");
    assertThat(denial(Agent.CLAUDE, hook(Agent.CLAUDE, command, "--check-only"))).contains("widen");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hostgate net request a.test --reason 'hostgate net allow is not mine to run'",
        "hostgate net request bad.test --reason https://bad.test/docs",
        "hostgate net request --command 'curl a.test' --reason x",
        "hostgate status --json | cat",
        "hostgate sandbox",
        "hostgate net deny a.test",
        "hostgate check --allow a.test 'curl a.test'",
        "hostgate run --cwd . --deny a.test ls",
        "hostgate net allow --help",
        "hostgate path allow --help",
        "hostgate help",
        "hostgate net suggest",
        "hostgate trust --show",
        "HOSTGATE_NET=0 hostgate run ls",
        "HOSTGATE_NET=1 hostgate check ls",
        "grep -r HOSTGATE_SANDBOX=0 docs",
        "hostgate --version",
        "git commit -m 'Document hostgate sandbox off'",
        "grep -r 'hostgate trust' docs; echo hostgate uninstall"
      })
  void letsTheHarmlessOnesAndMereWordsThrough(String command) throws Exception {
    assertThat(hook(Agent.CODEX, command, "--check-only").entries()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void deniesInputThatIsCutAnywhere(Agent agent) throws Exception {
    String event = event(agent, "ls");
    for (int length = 0; length < event.length(); length++) {
      assertThat(denial(agent, answer(event.substring(0, length), agent.word()))).contains("input");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          []                                                                  | not a JSON object
          {}                                                                  | names no tool
          {'tool_name': 'Bash'}                                               | tool_input is not
          {'tool_name': 'Bash', 'tool_input': {}}                             | has no command
          {'tool_name': 'Bash', 'tool_input': {'command': ['ls']}}            | not a string
          {'tool_name': 'Bash', 'tool_input': {'command': 'a', 'command': 'b'}} | a key twice
          {'tool_name': 'Bash', 'tool_input': {'command': 'a\\u0000b'}}       | NUL
          {'tool_name': 'Bash', 'tool_input': {'command': 'a\\ud800'}}        | surrogate
          {'tool_name': 'Bash', 'tool_input': {'command': 'a'}, 'cwd': 'gone'} | does not exist
          {'tool_name': 'Read'} {'tool_name': 'Bash'}                         | goes on after
          """)
  void deniesMalformedInputAndNamesTheCause(String event, String cause) throws Exception {
    assertThat(denial(Agent.CLAUDE, answer(event.replace('\'', '"'), "claude"))).contains(cause);
  }

  @ParameterizedTest
  @EnumSource
  void deniesOnBrokenSettingsAnUnknownOptionOrAFault(Agent agent) throws Exception {
    InputStream faulty =
        new InputStream() {
          @Override
          public int read() {
            throw new StackOverflowError("a secret");
          }
        };
    assertThat(denial(agent, parse(desk.reading(faulty, "hook", agent.word()))))
        .contains("internal error (StackOverflowError)")
        .doesNotContain("secret");
    assertThat(denial(agent, hook(agent, "ls", "--check-onyl"))).contains("takes only");
    Files.writeString(desk.userFile, "{\"sandbox\": ");
    assertThat(denial(agent, hook(agent, "ls"))).contains("settings.json", "broken JSON");
  }

  @Test
  void anUnknownAgentIsAUsageError() throws Exception {
    assertThat(desk.fails("hook", "cluade")).contains("claude, codex");
    assertThat(desk.does("hook", "claude", "--help")).contains("Examples:");
  }

  private Data hook(Agent agent, String command, String... options) throws Exception {
    return answer(event(agent, command), agent.word(), options);
  }

  private Data answer(String event, String agent, String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("hook", agent));
    arguments.addAll(List.of(options));
    return parse(desk.typing(event, arguments.toArray(String[]::new)));
  }

  private static Data parse(Desk.Answer answer) throws Exception {
    assertThat(answer.status()).isZero();
    assertThat(answer.out()).hasLineCount(1).endsWith("}\n");
    return Format.JSON.parse(answer.out(), "the answer");
  }

  private static String event(Agent agent, String command) {
    String input =
        "{\"timeout\": 1.50,\n \"command\": %s, \"more\": {\"list\": [1,\n null]}, \"run_in_background\": true}"
            .formatted(JsonObject.quote(command));
    return agent == Agent.COPILOT
        ? "{\"toolName\": \"bash\", \"toolArgs\": " + JsonObject.quote(input) + "}"
        : "{\"tool_name\": \"" + agent.shellTool() + "\", \"tool_input\": " + input + "}";
  }

  private static Data newInput(Agent agent, Data answer) {
    return switch (agent) {
      case CLAUDE, CODEX -> answer.get("hookSpecificOutput", "updatedInput");
      case GEMINI -> answer.get("hookSpecificOutput", "tool_input");
      case CURSOR -> answer.get("updated_input");
      case COPILOT -> answer.get("modifiedArgs");
      case PI -> answer.get("input");
    };
  }

  /** Returns the reason that the model gets, having checked that the answer is a denial. */
  private static String denial(Agent agent, Data answer) {
    Data body =
        agent == Agent.CLAUDE || agent == Agent.CODEX ? answer.get("hookSpecificOutput") : answer;
    List<String> keys =
        switch (agent) {
          case CLAUDE, CODEX, COPILOT -> List.of("permissionDecision", "permissionDecisionReason");
          case GEMINI -> List.of("decision", "reason");
          case CURSOR -> List.of("permission", "agent_message");
          case PI -> List.of("block", "reason");
        };
    assertThat(body.get(keys.get(0)).text()).isEqualTo(agent == Agent.PI ? "true" : "deny");
    return body.get(keys.get(1)).textOr("");
  }
}
