package dev.hostgate.agent.hook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.hostgate.agent.Agent;
import dev.hostgate.agent.Installation;
import dev.hostgate.cli.CliFixture;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonWriter;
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

class ShellHookTest {
  private static final Installation HERE = new Installation(Path.of("hostgate").toAbsolutePath());

  private CliFixture cli;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
    CliFixture.settings(
        cli.userFile, "'network': {'allowedDomains': ['ok.test'], 'deniedDomains': ['bad.test']}");
  }

  @ParameterizedTest
  @EnumSource
  void deniesARefusedCommandWithItsCause(Agent agent) throws Exception {
    assertThat(denial(agent, hook(agent, "touch x; curl https://me:hunter2@bad.test/a")))
        .contains("bad.test", "settings.json", "none of it ran")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "QWEN")
  void rewritesAnyOtherAndKeepsTheToolsOtherArguments(Agent agent) throws Exception {
    DocumentNode input = newInput(agent, hook(agent, "curl other.test &"));

    assertThat(input.get("command").text())
        .contains(HERE.quotedLauncher() + " run --no-ask -- 'curl other.test &'");
    assertThat(input.get("timeout").text()).isEqualTo("1.50");
    assertThat(input.get("run_in_background").isTrue()).isTrue();
    assertThat(input.get("more", "list").items()).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(
      mode = EXCLUDE,
      names = {"CODEX", "CURSOR"})
  void rewritingIsNoApproval(Agent agent) throws Exception {
    assertThat(cli.typing(event(agent, "rm -r src"), "hook", agent.cliName()).out())
        .doesNotContain("allow");
  }

  @ParameterizedTest
  @EnumSource
  void passesAToolThatTouchesNothing(Agent agent) throws Exception {
    Files.writeString(cli.userFile, "broken");
    String event =
        event(agent, "curl bad.test").replace("\"" + agent.shellTool() + "\"", "\"WebSearch\"");

    assertThat(cli.typing(event, "hook", agent.cliName()))
        .isEqualTo(new CliFixture.Answer(0, pass(agent), ""));
  }

  @Test
  void leavesTheCommandToClaudeCodesShellPrefixOnlyIfThatIsHostgates() throws Exception {
    cli.environment.put("CLAUDECODE", "1");
    cli.environment.put("CLAUDE_CODE_SHELL_PREFIX", HERE.claudePrefix().toString());
    assertThat(hook(Agent.CLAUDE, "ls").entries()).isEmpty();
    assertThat(denial(Agent.CLAUDE, hook(Agent.CLAUDE, "curl bad.test"))).contains("bad.test");
    assertThat(newInput(Agent.CODEX, hook(Agent.CODEX, "ls")).isPresent()).isTrue();

    cli.environment.put("CLAUDE_CODE_SHELL_PREFIX", "/usr/bin/logger");
    assertThat(newInput(Agent.CLAUDE, hook(Agent.CLAUDE, "ls")).isPresent()).isTrue();
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "QWEN")
  void doesNotWrapACommandTwice(Agent first) throws Exception {
    String command = "cd sub && echo \"it's\"";
    String once = newInput(first, hook(first, command)).get("command").textOr("");

    assertThat(newInput(Agent.COPILOT, hook(Agent.COPILOT, once)).get("command").text())
        .isEqualTo(new CommandRewrite(Agent.COPILOT, HERE, cli.project.toString()).of(command));
    assertThat(newInput(Agent.PI, hook(Agent.PI, once + "; id")).get("command").text())
        .isEqualTo(new CommandRewrite(Agent.PI, HERE, "").of(once + "; id"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CODEX   | "cwd": "OTHER"                                  |
          OPENCODE | "cwd": "PROJECT"                               | "workdir": "OTHER",
          COPILOT | "cwd": "PROJECT"                                |
          CURSOR  | "cwd": "OTHER", "workspace_roots": ["PROJECT"]  |
          CURSOR  | "workspace_roots": ["PROJECT"]                  | "cwd": "OTHER",
          """)
  void leavingTheProjectShedsNothing(Agent agent, String outer, String inner) throws Exception {
    CliFixture.settings(cli.projectFile, "'network': {'deniedDomains': ['mine.test']}");
    String event =
        ("{"
                + outer
                + ", \"tool_name\": \"Bash\", \"tool_input\": {"
                + (inner == null ? "" : inner)
                + "\"command\": \"%s\"}}")
            .replace("OTHER", Files.createDirectory(cli.root.resolve("other")).toString())
            .replace("PROJECT", cli.project.toString());

    assertThat(denial(agent, answer(event.formatted("curl mine.test"), agent.cliName())))
        .contains("mine.test");
    assertThat(
            newInput(agent, answer(event.formatted("ls"), agent.cliName())).get("command").text())
        .contains("'HOSTGATE_PROJECT=" + cli.project + "'");
  }

  @Test
  void showsTheAgentsRulesEverySimpleCommand() {
    assertThat(
            new CommandRewrite(Agent.GEMINI, HERE, "")
                .of(
                    "A=$(a) b \"c d\" >e | (f; g &) && if h; then for i in 1; do \\if $(j); done; fi"))
        .startsWith("true || { a; b 'c d'; f; g; h; j; 'if' '$(j)'; }; ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CURSOR   | "workspace_roots": ["%s/sub"] | ''
          CLAUDE   | "cwd": "%s/sub"               | ''
          CLAUDE   | "cwd": "%s/sub"               | "cwd": "..", "workdir": "..",
          GEMINI   | "cwd": "%s"                   | "dir_path": "sub",
          CURSOR   | "cwd": ""                     | "working_directory": "%s/sub",
          CURSOR   | "cwd": "%s"                   | "cwd": "sub", "working_directory": "sub",
          CURSOR   | "cwd": "%s/sub"               | "cwd": "",
          OPENCODE | "cwd": "%s"                   | "workdir": "sub",
          QWEN     | "cwd": "/"                    | "directory": "%s/sub",
          """)
  void judgesInTheFolderWhereTheCommandWillRun(Agent agent, String outer, String inner)
      throws Exception {
    Files.writeString(
        Files.createDirectory(cli.project.resolve("sub")).resolve("x.sh"), "curl bad.test");
    String event =
        "{"
            + outer
            + ", \"tool_name\": \"Bash\", \"tool_input\": {"
            + inner
            + "\"command\": \"sh x.sh\"}}";

    assertThat(denial(agent, answer(event.formatted(cli.project), agent.cliName())))
        .contains("bad.test");
  }

  @ParameterizedTest
  @EnumSource
  void checkOnlyRewritesNothingAndStopsWhatNeedsTheSandbox(Agent agent) throws Exception {
    for (String harmless : List.of("ls", "make", "curl ok.test")) {
      assertThat(cli.typing(event(agent, harmless), "hook", agent.cliName(), "--check-only").out())
          .isEqualTo(pass(agent));
    }
    assertThat(denial(agent, hook(agent, "curl bad.test", "--check-only"))).contains("refused");
    DocumentNode unlisted = hook(agent, "curl https://other.test", "--check-only");
    DocumentNode unresolved = hook(agent, "curl \"$(./pick)\"", "--check-only");
    for (DocumentNode answer : List.of(unlisted, unresolved)) {
      switch (agent) {
        case CLAUDE, QWEN ->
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
    Files.writeString(cli.project.resolve("get.sh"), "curl \"$URL\"");
    for (String command : List.of("curl $URL", "ssh \"$URL\" ls", "bash get.sh")) {
      assertThat(denial(Agent.CODEX, hook(Agent.CODEX, command, "--check-only")))
          .contains("$URL, which the command does not set");
    }
    for (String command : List.of("ls $DIR", "curl https://ok.test/$PAGE", "f() { curl $1; }")) {
      assertThat(hook(Agent.CODEX, command, "--check-only").entries()).as(command).isEmpty();
    }
    cli.environment.put("URL", "https://ok.test");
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
      assertThat(denial(agent, answer(event.substring(0, length), agent.cliName())))
          .contains("input");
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
    assertThat(denial(agent, parse(cli.reading(faulty, "hook", agent.cliName()))))
        .contains("internal error (StackOverflowError)")
        .doesNotContain("secret");
    assertThat(denial(agent, hook(agent, "ls", "--check-onyl"))).contains("takes only");
    Files.writeString(cli.userFile, "{\"sandbox\": ");
    assertThat(denial(agent, hook(agent, "ls"))).contains("settings.json", "broken JSON");
  }

  @Test
  void cursorGetsItsOwnFormFromClaudeCodesHookToo() throws Exception {
    String mark = "{\"cursor_version\": \"3.0\", ";
    String shell = mark + "\"tool_name\": \"Shell\", \"tool_input\": {\"command\": %s}}";

    assertThat(
            cli.typing(mark + "\"tool_name\": \"Task\", \"tool_input\": {}}", "hook", "claude")
                .out())
        .isEqualTo(pass(Agent.CURSOR));
    assertThat(answer(shell.formatted("\"ls\""), "claude").get("permission").text())
        .isEqualTo("allow");
    assertThat(denial(Agent.CURSOR, answer(shell.formatted("\"curl bad.test\""), "claude")))
        .contains("bad.test");
    assertThat(denial(Agent.CURSOR, answer(shell.formatted("1"), "claude")))
        .contains("not a string");
  }

  @Test
  void qwenCodeIsOnlyCheckedWithOrWithoutTheOptionAndItsMonitorIsAShell() throws Exception {
    String monitor = event(Agent.QWEN, "curl bad.test").replace("run_shell_command", "monitor");

    assertThat(hook(Agent.QWEN, "ls").entries()).isEmpty();
    assertThat(
            hook(Agent.QWEN, "curl other.test")
                .get("hookSpecificOutput", "permissionDecision")
                .text())
        .isEqualTo("ask");
    assertThat(denial(Agent.QWEN, answer(monitor, "qwen"))).contains("bad.test");
  }

  @Test
  void aToolThatIsOnlyNamedLikeAnotherAgentsShellPasses() throws Exception {
    String event = "{\"tool_name\": \"execute\", \"tool_input\": {\"sql\": \"select 1\"}}";

    assertThat(answer(event, "pi").entries()).isEmpty();
  }

  @Test
  void anUnknownAgentIsAUsageError() throws Exception {
    assertThat(cli.fails("hook", "cluade")).contains("claude, codex");
    assertThat(cli.does("hook", "claude", "--help")).contains("Examples:");
  }

  private DocumentNode hook(Agent agent, String command, String... options) throws Exception {
    return answer(event(agent, command), agent.cliName(), options);
  }

  private DocumentNode answer(String event, String agent, String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("hook", agent));
    arguments.addAll(List.of(options));
    return parse(cli.typing(event, arguments.toArray(String[]::new)));
  }

  private static DocumentNode parse(CliFixture.Answer answer) throws Exception {
    assertThat(answer.status()).isZero();
    assertThat(answer.out()).hasLineCount(1).endsWith("}\n");
    return DocumentFormat.JSON.parse(answer.out(), "the answer");
  }

  private static String event(Agent agent, String command) {
    String input =
        "{\"timeout\": 1.50,\n \"command\": %s, \"more\": {\"list\": [1,\n null]}, \"run_in_background\": true}"
            .formatted(JsonWriter.quote(command));
    return agent == Agent.COPILOT
        ? "{\"toolName\": \"bash\", \"toolArgs\": " + JsonWriter.quote(input) + "}"
        : "{\"tool_name\": \"" + agent.shellTool() + "\", \"tool_input\": " + input + "}";
  }

  private static String pass(Agent agent) {
    return agent == Agent.CURSOR ? "{\"permission\":\"allow\"}\n" : "{}\n";
  }

  private static DocumentNode newInput(Agent agent, DocumentNode answer) {
    return switch (agent) {
      case CLAUDE, CODEX, DROID, QWEN -> answer.get("hookSpecificOutput", "updatedInput");
      case GEMINI -> answer.get("hookSpecificOutput", "tool_input");
      case CURSOR -> answer.get("updated_input");
      case COPILOT -> answer.get("modifiedArgs");
      case PI, OPENCODE, CLINE -> answer.get("input");
    };
  }

  /** Returns the reason that the model gets, having checked that the answer is a denial. */
  private static String denial(Agent agent, DocumentNode answer) {
    boolean nested = List.of(Agent.CLAUDE, Agent.CODEX, Agent.DROID, Agent.QWEN).contains(agent);
    DocumentNode body = nested ? answer.get("hookSpecificOutput") : answer;
    List<String> keys =
        switch (agent) {
          case CLAUDE, CODEX, COPILOT, DROID, QWEN ->
              List.of("permissionDecision", "permissionDecisionReason");
          case GEMINI -> List.of("decision", "reason");
          case CURSOR -> List.of("permission", "agent_message");
          case PI, OPENCODE, CLINE -> List.of("block", "reason");
        };
    assertThat(body.get(keys.get(0)).text()).isEqualTo(keys.contains("block") ? "true" : "deny");
    return body.get(keys.get(1)).textOr("");
  }
}
