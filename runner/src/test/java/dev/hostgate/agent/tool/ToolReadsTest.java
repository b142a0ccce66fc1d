package dev.hostgate.agent.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.sandbox.policy.PathPolicy;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ToolReadsTest extends ToolFixture {
  @ParameterizedTest
  @CsvSource({
    "claude, Read, file_path",
    "claude, Grep, path",
    "claude, LSP, filePath",
    "opencode, lsp, filePath",
    "claude, Workflow, scriptPath",
    "codex, view_image, path",
    "gemini, read_file, file_path",
    "gemini, list_directory, dir_path",
    "gemini, grep_search, dir_path",
    "copilot, view, path",
    "copilot, rg, paths",
    "pi, read, path",
    "pi, ls, path",
    "pi, grep, path",
    "claude, mcp__files__read_text_file, path",
    "claude, mcp__chat__attach, anything"
  })
  void readsWhatIsNotHidden(String agent, String tool, String field) throws Exception {
    assertThat(call(agent, tool, field, "src")).isEqualTo(PASS);
    assertThat(call(agent, tool, field, "/etc/passwd")).isEqualTo(PASS);
    assertThat(call(agent, tool, field, ".env")).contains(DENY, ".env is hidden");
    assertThat(call(agent, tool, field, "HOME/.ssh")).contains(DENY, "path allow --read");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "~/.ssh/id_ed25519",
        "../home/.ssh/id_ed25519",
        "key",
        "folder/id_ed25519",
        "folder/../.ssh/id_ed25519",
        "folder/../.env",
        "missing/../folder/../.ssh/id_ed25519",
        "@.env",
        "@/.env",
        " .env\n",
        "%2Eenv",
        "%252Eenv",
        "it's/key",
        "\\.env",
        "src\\..\\.env",
        "file://HOME/%2Essh/id_ed25519",
        "it's at 9 PM.png",
        "HOME/.npmrc",
        "/proc/self/environ",
        "/proc/1/environ",
        "/proc/self/cwd/src/Main.java",
        "/dev/fd/0",
        "environ",
        "/run/secrets/token"
      })
  void noSpellingReachesAHiddenFile(String path) throws Exception {
    link("key", "~/.ssh/id_ed25519");
    link("it\u2019s at 9\u202FPM.png", "~/.ssh/id_ed25519");
    link("it\u2019s/key", "~/.ssh/id_ed25519");
    write("it's/other", "");
    link("folder", "~/.ssh");
    link("environ", "/proc/self/environ");

    assertThat(call("pi", "read", "path", path)).contains(DENY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"@types/a.ts", "100%.md", "it's new.txt", "[id]/page.tsx", "~/.ssh.txt"})
  void oddNamesCanBeRead(String path) throws Exception {
    assertThat(call("pi", "read", "path", path)).isEqualTo(PASS);
  }

  @Test
  void aGrantShowsAFileAndDenialsAreLogged() throws Exception {
    assertThat(call("claude", "Read", "file_path", "HOME/.npmrc")).contains("copy of it");
    assertThat(cli.does("net", "log")).contains(".npmrc", "blocked read", "Read");
    assertThat(cli.does("status")).contains(".npmrc");

    cli.does("path", "allow", "--read", path("~/.npmrc").toString());

    assertThat(call("claude", "Read", "file_path", "HOME/.npmrc")).isEqualTo(PASS);
  }

  @Test
  void aNestedProjectsEntriesCount() throws Exception {
    CliFixture.settings(path("a/b/.hostgate/settings.json"), "'filesystem': {'denyRead': ['key']}");
    write("a/b/key", "secret");

    assertThat(call("claude", "Read", "file_path", "a/b/key")).contains(DENY);
  }

  @ParameterizedTest
  @CsvSource({"claude, Grep, glob", "copilot, grep, glob", "pi, grep, glob"})
  void aSearchOfTheProjectLeavesOutItsHiddenFile(String agent, String tool, String field)
      throws Exception {
    assertThat(call(agent, tool, "pattern", "TOKEN"))
        .contains("\"pattern\":\"TOKEN\"", "\"" + field + "\":\"!**/.env\"")
        .doesNotContain("allow", DENY);
    assertThat(call(agent, tool, "pattern", "x", field, "!**/.env")).isEqualTo(PASS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"*.java", "**/*.{ts,tsx}", "src/**", "src/**/*.test.*", "*.md *.txt"})
  void aFilterThatMissesTheHiddenFileStays(String glob) throws Exception {
    assertThat(call("pi", "grep", "glob", glob)).isEqualTo(PASS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "*",
        ".env",
        ".ENV",
        "./.env",
        "**/.e?v",
        "{a,.e{n,m}v}",
        "[.]env",
        "!*.md",
        "\\.env",
        "*.md,.env",
        "**/project/**",
        "**/**/**/.env",
        "**/",
        "/.env"
      })
  void aFilterThatMayPickItIsExtendedOrDenied(String glob) throws Exception {
    assertThat(call("claude", "Grep", "glob", glob)).contains(" !**/.env\"").doesNotContain(DENY);
    assertThat(call("pi", "grep", "glob", glob)).contains(DENY, "glob set to exactly `!**/.env`");
  }

  @Test
  void aSearchFromAboveLeavesOutAllThatIsHidden() throws Exception {
    assertThat(call("pi", "grep", "path", "HOME")).contains("!**/{.npmrc,.ssh}");
    assertThat(call("pi", "grep", "path", "/")).contains(DENY, "/proc");
    assertThat(call("claude", "mcp__files__search_files", "path", "HOME")).contains(DENY);
  }

  @Test
  void theExclusionHoldsWhereverRipgrepStarts() throws Exception {
    settings("'filesystem': {'denyRead': ['src/my key']}");
    write("src/my key", "secret");
    cli.cwd = path("src");

    assertThat(call("claude", "Grep", "path", "..")).contains("!**/{src/my*key,my*key}");
  }

  @Test
  void withoutRipgrepGeminiGetsNoFilterThatGitWouldMisread() throws Exception {
    cli.environment.put("PATH", path("src").toString());

    assertThat(call("gemini", "grep_search", "pattern", "x")).contains(DENY, "shell tool");
    assertThat(call("gemini", "grep_search", "dir_path", "src", "pattern", "x")).isEqualTo(PASS);
    assertThat(call("gemini", "grep_search", "dir_path", "src", "pattern", "-R")).contains(DENY);
    assertThat(call("gemini", "grep_search", "dir_path", "src", "include_pattern", "../.env"))
        .contains(DENY);
  }

  @Test
  void checkOnlyTellsTheModelWhichFilterToGive() throws Exception {
    options.add("--check-only");

    assertThat(call("claude", "Grep", "pattern", "x")).contains(DENY, "exactly `!**/.env`");
    assertThat(call("claude", "Grep", "pattern", "x", "glob", "!**/.env")).isEqualTo(PASS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .    | **/*            | true
          .    | .e*             | true
          .    | [...slug]/*.tsx | true
          .    | **/*..bak       | true
          .    | */@(..)/*       | false
          HOME | **/*.java       | true
          HOME | **/id_*         | false
          HOME | .ssh/*          | false
          .    | HOME/.ssh/*     | false
          .    | ../home/*/id*   | false
          .    | {a,folder}/*    | false
          .    | */../../home/** | false
          """)
  void aGlobShowsNoNameInAHiddenFolder(String folder, String pattern, boolean passes)
      throws Exception {
    link("folder", "~/.ssh");

    assertThat(call("claude", "Glob", "path", folder, "pattern", pattern))
        .contains(passes ? PASS : DENY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          read_file       | {"path": "$HOME/.ssh/id_ed25519"}                | false
          read_file       | {"path": "${HOME}/.npmrc"}                       | false
          read_file       | {"path": "$HOMEWORK/.npmrc"}                     | true
          read_files      | {"path": "~/.ss*/*"}                             | false
          read_files      | {"paths": ["{src,..}/home/**"]}                  | false
          read_files      | {"path": ".e*"}                                  | false
          read_files      | {"path": "src/**/*.java"}                        | true
          list_files      | {"pattern": "~/.ssh/*"}                          | false
          search          | {"pattern": "/TOKEN.*/"}                         | true
          read_many_files | {"include": ["../**/id_*"]}                      | false
          read_many_files | {"include": [".."]}                              | false
          read_many_files | {"include": ["src", "**/*.md"]}                  | true
          query           | {"columns": "*"}                                 | true
          upload          | {"files": {"~/.npmrc": "a"}}                     | false
          upload          | {"routes": {"/run/a": "a"}}                      | true
          call            | {"arguments": "{\\"path\\": \\"~/.npmrc\\"}"}    | false
          call            | {"content": "{\\"path\\": \\"~/.npmrc\\"}"}      | true
          call            | {"arguments": "{\\"path\\": cut short"}          | true
          call            | {"label": "\\ud83d"}                             | true
          """)
  void anUnknownToolsPathsAreFoundInEachUsualForm(String tool, String input, boolean passes)
      throws Exception {
    assertThat(callWith("claude", "mcp__a__" + tool, input)).contains(passes ? PASS : "hidden");
  }

  @Test
  void theRulesForReadingHideAllThatTheSandboxDoes() throws Exception {
    Files.createDirectories(cli.hostgatePaths().hiddenPaths().get(0));

    assertThat(new PathPolicy(cli.policyContext(), false).hiddenBelow(cli.root))
        .hasSize(4)
        .isEqualTo(new PathPolicy(cli.policyContext(), true).hiddenBelow(cli.root));
  }

  @Test
  void errorsDeny() throws Exception {
    assertThat(call("claude", "Read", "file_path", "a\0b")).contains(DENY);
    assertThat(call("codex", "apply_patch", "command", "--- a/b")).contains("names no file");
    assertThat(callWith("copilot", "view", "\"{broken\"")).contains("could not check");

    Files.writeString(cli.userFile, "broken");

    assertThat(call("claude", "Read", "file_path", "src")).contains("could not check");
  }
}
