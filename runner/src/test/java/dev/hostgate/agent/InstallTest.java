package dev.hostgate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class InstallTest {
  private CliFixture cli;
  private Path home;
  private Path claude;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
    home = cli.root.resolve("home");
    claude = home.resolve(".claude/settings.json");
  }

  @ParameterizedTest
  @CsvSource({
    "claude, --user, home/.claude/settings.json",
    "claude, --project, project/.claude/settings.json",
    "codex, --user, home/.codex/hooks.json",
    "codex, --project, project/.codex/hooks.json",
    "gemini, --user, home/.gemini/settings.json",
    "gemini, --project, project/.gemini/settings.json",
    "cursor, --user, home/.cursor/hooks.json",
    "cursor, --project, project/.cursor/hooks.json",
    "copilot, --user, home/.copilot/hooks/hostgate.json",
    "copilot, --project, project/.github/hooks/hostgate.json",
    "pi, --user, home/.pi/agent/extensions/hostgate.ts",
    "pi, --project, project/.pi/extensions/hostgate.ts",
    "opencode, --user, home/.config/opencode/plugins/hostgate.js",
    "opencode, --project, project/.opencode/plugins/hostgate.js",
    "droid, --user, home/.factory/hooks.json",
    "droid, --project, project/.factory/hooks.json",
    "cline, --user, home/.cline/plugins/hostgate.js",
    "cline, --project, project/.cline/plugins/hostgate.js",
    "qwen, --user, home/.qwen/settings.json",
    "qwen, --project, project/.qwen/settings.json"
  })
  void bothCanBeRepeatedAndLeaveNothing(String agent, String scope, String name) throws Exception {
    Path file = cli.root.resolve(name);
    cli.cwd = Files.createDirectory(cli.project.resolve("sub"));
    Map<Path, String> before = tree();

    assertThat(cli.does("install", agent, scope)).contains("Wrote " + file);
    String installed = Files.readString(file);
    assertThat(installed).contains(Path.of("hostgate").toAbsolutePath().toString());
    assertThat(cli.does("install", agent, scope)).startsWith("Already installed");
    cli.does("install", agent, scope, "--check-only");
    assertThat(Files.readString(file)).containsOnlyOnce("--check-only").doesNotContain("PREFIX");
    cli.does("install", agent, scope);
    assertThat(Files.readString(file)).isEqualToIgnoringWhitespace(installed);

    assertThat(cli.does("uninstall", agent, scope)).contains("Removed " + file);
    assertThat(cli.does("uninstall", agent, scope)).startsWith("Not installed");
    assertThat(tree()).isEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource
  void emptyFoldersAndEmptySettingsThatWereThereStay(Agent agent) throws Exception {
    AgentFiles files = AgentFiles.ofUser(agent, cli.hostgatePaths(), cli.environment);
    Files.createDirectories(files.hook().getParent());
    for (String name : files.commandNames()) {
      Files.createDirectories(files.command(name).getParent());
    }
    if (!agent.hasPlugin()) {
      write(files.hook(), "{}");
    }
    Map<Path, String> before = tree();

    cli.does("install", agent.cliName());
    cli.does("install", agent.cliName(), "--check-only");
    cli.does("uninstall", agent.cliName());

    assertThat(tree()).isEqualTo(before);
  }

  @Test
  void allAgentsTogetherLeaveNothingInWhateverOrderTheyGo() throws Exception {
    Map<Path, String> before = tree();
    for (String verb : List.of("install", "uninstall")) {
      for (Agent agent : Agent.values()) {
        cli.does(verb, agent.cliName());
      }
    }

    assertThat(tree()).isEqualTo(before);
  }

  @Test
  void keepsWhatWasAddedSinceAndCopiesNoSettingIntoItsRecord() throws Exception {
    write(claude, "{'env': { }, 'key': 'hunter2', 'hooks': { }}");
    cli.does("install", "claude");
    String record = Files.readString(record());
    Files.writeString(claude, Files.readString(claude).replace("hunter2", "other"));
    Path mine = claude.resolveSibling("commands/mine.md");
    write(mine, "mine");

    cli.does("uninstall", "claude");

    assertThat(record).startsWith("{\"version\":1,").doesNotContain("hunter2", "68756e74");
    assertThat(Files.readString(claude)).contains("\"other\"").doesNotContain("hostgate");
    assertThat(mine).exists();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{'version': 99}",
        "broken",
        "{'version': 1, 'hookFiles': [{'digest': 'a', 'splices': [{}]}]}"
      })
  void withoutAUsableRecordWhatIsLeftEmptyGoes(String record) throws Exception {
    cli.does("install", "pi");
    cli.does("install", "codex");
    Files.delete(record());
    String kept = record.isEmpty() ? "" : write(record(), record);

    cli.does("install", "codex", "--check-only");
    String said = cli.does("uninstall", "pi") + cli.does("uninstall", "codex");

    assertThat(home.resolve(".pi")).doesNotExist();
    assertThat(home.resolve(".codex")).doesNotExist();
    assertThat(said.contains("installs.json")).isEqualTo(!record.isEmpty());
    assertThat(Files.exists(record()) ? Files.readString(record()) : "").isEqualTo(kept);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          settings.json    | {'hooks': {'PreToolUse': [{'hooks': [{'command': 'mine'}]}]}} | settings.json
          settings.json    | {'hooks': {'Stop': []}}                                       | hooks.json
          hooks/hooks.json | {'Stop': []}                                                  | hooks/hooks.json
          """)
  void droidsHookGoesWhereItHidesNoneOfTheUsers(String present, String text, String chosen)
      throws Exception {
    write(home.resolve(".factory").resolve(present), text);
    Map<Path, String> before = tree();

    cli.does("install", "droid");

    assertThat(tree().entrySet())
        .filteredOn(file -> file.getValue().contains("hook droid"))
        .extracting(Map.Entry::getKey)
        .containsExactly(home.resolve(".factory").resolve(chosen));
    cli.does("uninstall", "droid");
    assertThat(tree()).isEqualTo(before);
  }

  @Test
  void saysThatQwenCodeIsOnlyChecked() throws Exception {
    assertThat(cli.does("install", "qwen"))
        .contains("check-only", "no sandbox holds them")
        .doesNotContain("allow rules");
  }

  @Test
  void withNoNameItListsTheAgentsThatItFindsAndAtATerminalAsksAboutEach() throws Exception {
    cli.environment.put("PATH", home.resolve("bin").toString());
    assertThat(cli.does("install")).startsWith("No agent was found");
    write(home.resolve("bin/codex"), "");
    write(home.resolve("bin/cursor-agent"), "");
    write(
        claude,
        "{'hooks': {'PreToolUse': [{'matcher': 'Bash', 'hooks': [{'command': 'hostgate hook claude --check-only'}]}]}}");
    write(home.resolve(".gemini/settings.json"), "[]");
    cli.does("install", "pi");
    Map<Path, String> before = tree();

    assertThat(cli.typing("y\ny\ny\n", "install").out().lines())
        .hasSize(5)
        .contains(
            "Claude Code has an older hook, which covers only the shell. Run: hostgate install --check-only claude",
            "Codex has no hook. Run: hostgate install codex",
            "Cursor has no hook. Run: hostgate install cursor",
            "pi has the hook.")
        .anyMatch(line -> line.startsWith("Gemini CLI has settings that cannot be read"));
    assertThat(tree()).isEqualTo(before);

    cli.terminals = "01";
    assertThat(cli.typing("y\n\nyes\n", "install").out())
        .contains("Update it? [y/N]", "Install it? [y/N]");
    assertThat(Files.readString(claude)).contains("--check-only").doesNotContain("matcher");
    assertThat(home.resolve(".codex")).doesNotExist();
    assertThat(home.resolve(".cursor/hooks.json")).exists();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{}",
        "{ }\n\n",
        "{\n}",
        "// nothing\n",
        "{'hooks': {}, 'model': 'x', 'env': {  }}",
        "{\n  'hooks': {\n    'PreToolUse': [\n    ]\n  }\n}\n",
        "{'model': 'x'}",
        "{'n': 1.50}\n",
        "{\n  'model': 'x'\n}\n",
        "\uFEFF{\r\n\t'model': 'é', // why\r\n\t'env': {\r\n\t\t'A': '1'\r\n\t}\r\n}\r\n",
        "// mine\n{\n    'model': 'x', /* a, b */\n    'env': {'A': '1',},\n}",
        "{\n  'hooks': {\n    // none yet\n  }\n}\n",
        "{'hooks': {'Stop': [], 'PreToolUse': [{'matcher': 'Bash', 'hooks': [{'command': 'mine'}]}]}}",
        "{\n 'hooks': {\n  'PreToolUse': [\n   {\n    'hooks': []\n   } // last\n  ]\n }\n}"
      })
  void uninstallingGivesBackTheSameBytes(String text) throws Exception {
    String original = write(claude, text);

    cli.does("install", "claude");
    DocumentNode installed =
        DocumentFormat.JSON.parse(Files.readString(claude).replace("\uFEFF", ""), "settings");
    cli.does("uninstall", "claude");

    assertThat(installed.get("env", "CLAUDE_CODE_SHELL_PREFIX").text()).endsWith("claude-prefix");
    assertThat(installed.get("hooks", "PreToolUse").items())
        .last()
        .satisfies(
            group ->
                assertThat(group.get("hooks").items().get(0).get("command").text())
                    .contains("hook claude"));
    assertThat(Files.readString(claude)).isEqualTo(original);
  }

  @Test
  void replacesAnotherInstallationsHookAndKeepsItsNeighbours() throws Exception {
    write(
        claude,
        """
        {'env': {'CLAUDE_CODE_SHELL_PREFIX': '/old/shell/claude-prefix', 'A': '1'},
         'hooks': {'PreToolUse': [{'hooks': [{'command': '/old/hostgate hook claude'}, {'command': 'mine'}]}]}}
        """);

    cli.does("install", "claude");

    assertThat(Files.readString(claude))
        .containsOnlyOnce("hook claude")
        .containsOnlyOnce("claude-prefix")
        .contains("[{\"command\": \"mine\"}]", "{\"A\": \"1\", ")
        .doesNotContain("/old/");
  }

  @Test
  void keepsTheUsersOwnPrefixAndCommandsAndSaysWhatThatCosts() throws Exception {
    String original =
        write(claude, "{'env': {'CLAUDE_CODE_SHELL_PREFIX': 'audit'}, 'disableAllHooks': true}");
    Path mine = home.resolve(".gemini/commands/sandbox.toml");
    write(mine, "prompt = 'mine'");

    assertThat(cli.does("install", "claude"))
        .contains("of your own", "allow rules no longer match", "hooks off");
    assertThat(cli.does("install", "gemini")).contains("/sandbox is taken", "/hostgate shows");
    assertThat(
            DocumentFormat.TOML
                .parse(Files.readString(mine.resolveSibling("hostgate.toml")), "")
                .get("prompt")
                .text())
        .contains("hostgate status}");
    cli.does("uninstall", "claude");
    cli.does("uninstall", "gemini");

    assertThat(claude).hasContent(original);
    assertThat(mine).hasContent("prompt = \"mine\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'model':                      | broken JSON
          []                             | the top level must be an object
          {'hooks': []}                  | "hooks" must be an object
          {'hooks': {'PreToolUse': {}}}  | "PreToolUse" must be a list
          {'hooks': {}, 'hooks': {}}     | there twice
          {'env': 1}                     | "env" must be an object
          """)
  void leavesAFileThatItCannotEditAlone(String text, String cause) throws Exception {
    String original = write(claude, text);

    assertThat(cli.fails("install", "claude")).contains(claude + ":1", cause);
    assertThat(claude).hasContent(original);
    assertThat(claude.resolveSibling("commands")).doesNotExist();
  }

  @Test
  void followsTheAgentsOwnVariableAndALinkAndIgnoresBrokenSettingsOfItsOwn() throws Exception {
    Path dotfile = cli.root.resolve("dotfiles/hooks.json");
    write(dotfile, "{}");
    write(cli.userFile, "broken");
    Path link = Files.createDirectory(cli.root.resolve("elsewhere")).resolve("hooks.json");
    Files.createSymbolicLink(link, dotfile);
    cli.environment.put("CODEX_HOME", link.getParent().toString());

    assertThat(cli.does("install", "codex")).contains("trust");
    assertThat(Files.readString(dotfile)).contains("hook codex");
    cli.does("uninstall", "codex");

    assertThat(link).isSymbolicLink().hasContent("{}");
  }

  @Test
  void saysWhenTheModelWouldNotFindHostgate() throws Exception {
    cli.environment.put("PATH", home.toString());
    assertThat(cli.does("install", "pi")).contains("not on PATH");
    write(home.resolve("hostgate"), "");
    assertThat(cli.does("install", "pi")).doesNotContain("not on PATH");
  }

  @Test
  void namesTheCauseOfAMistake() throws Exception {
    write(home.resolve(".pi/agent/extensions/hostgate.ts"), "mine");
    write(home.resolve(".cursor"), "a file");

    assertThat(cli.fails("uninstall")).contains("one agent is needed");
    assertThat(cli.fails("install", "pi", "--user", "--project")).contains("choose one");
    assertThat(cli.fails("install", "pi")).contains("is not hostgate's");
    assertThat(cli.fails("install", "cursor")).contains(".cursor is not a folder");
  }

  private Path record() throws Exception {
    return cli.hostgatePaths().stateFolder().resolve("installs.json");
  }

  /** Returns every file and folder of the home and the project, with each file's content. */
  private Map<Path, String> tree() throws IOException {
    Map<Path, String> tree = new TreeMap<>();
    for (Path top : List.of(home, cli.project)) {
      try (var paths = Files.walk(top)) {
        for (Path path : paths.toList()) {
          tree.put(path, Files.isRegularFile(path) ? Files.readString(path) : "a folder");
        }
      }
    }
    return tree;
  }

  private static String write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.readString(Files.writeString(file, text.replace('\'', '"')));
  }
}
