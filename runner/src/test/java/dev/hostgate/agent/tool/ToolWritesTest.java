package dev.hostgate.agent.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.sandbox.guard.ChangeReview;
import dev.hostgate.sandbox.guard.HeldChange;
import dev.hostgate.state.JsonBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ToolWritesTest extends ToolFixture {
  private static final String HELD = "hostgate review";
  private static final String UNKNOWN = "cannot be worked out";

  @ParameterizedTest
  @CsvSource({
    "claude, Write, file_path, content",
    "gemini, write_file, file_path, content",
    "copilot, create, path, file_text",
    "pi, write, path, content"
  })
  void writesTheProjectAndHoldsAHook(String agent, String tool, String path, String content)
      throws Exception {
    assertThat(call(agent, tool, path, "new/a.txt", content, "x")).isEqualTo(PASS);
    assertThat(call(agent, tool, path, "/tmp/a.txt", content, "x")).isEqualTo(PASS);
    assertThat(call(agent, tool, path, ".git/hooks/pre-push", content, "x")).contains(DENY, HELD);
    assertThat(call(agent, tool, path, ".git/hooks/pre-push", content, "x")).contains(DENY, HELD);

    assertThat(held()).extracting(HeldChange::program).containsExactly(tool);
    assertThat(cli.does("status")).contains("pre-push");
    approve();
    assertThat(path(".git/hooks/pre-push")).hasContent("x");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HOME/.config/hostgate/settings.json",
        "~/.bashrc",
        "HOME/.ssh/authorized_keys",
        "HOME/.claude/settings.json",
        "HOME/.local/state/hostgate/held/1.change",
        "HOME/.gitconfig",
        "HOME/.claude/plans/link.md",
        "dangling",
        "frozen/a",
        "FROZEN/a",
        ".env",
        ".git/config.lock",
        "/dev/stdout"
      })
  void aProtectedPathIsDeniedWithNoQuestion(String path) throws Exception {
    link("dangling", "~/.zshrc");
    link("~/.claude/plans/link.md", "~/.profile");

    assertThat(call("claude", "Write", "file_path", path, "content", "x")).contains(DENY);
    assertThat(held()).isEmpty();
    assertThat(cli.does("net", "log")).contains("blocked write");
  }

  @ParameterizedTest
  @ValueSource(strings = {"HOME/notes.txt", "HOME/.cache/pip/a", "HOME/.claude/plans/run.sh.txt"})
  void aWriteOutsideAsksOrGivesTheRemedy(String path) throws Exception {
    assertThat(call("claude", "Write", "file_path", path, "content", "x")).contains(ASK);
    assertThat(call("gemini", "write_file", "file_path", path, "content", "x"))
        .contains(DENY, "hostgate path allow " + home);
  }

  @Test
  void aGrantedPathPasses() throws Exception {
    cli.does("path", "allow", path("~/notes").toString());

    assertThat(call("gemini", "write_file", "file_path", "HOME/notes/a", "content", "x"))
        .isEqualTo(PASS);
  }

  @Test
  void anAgentWritesItsOwnNotesOnly() throws Exception {
    cli.environment.put("CLAUDE_CONFIG_DIR", path("~/moved").toString());
    for (String note :
        new String[] {
          ".claude/plans/a.md", ".claude/projects/-app/memory/MEMORY.md", "moved/plans/a.md"
        }) {
      assertThat(call("claude", "Write", "file_path", "HOME/" + note, "content", "x"))
          .isEqualTo(PASS);
      assertThat(call("gemini", "write_file", "file_path", "HOME/" + note, "content", "x"))
          .contains(DENY);
    }
    assertThat(call("gemini", "write_file", "file_path", "~/.gemini/GEMINI.md", "content", "x"))
        .isEqualTo(PASS);
    assertThat(call("gemini", "write_file", "file_path", "~/.gemini/tmp/bin/rg", "content", "x"))
        .contains(DENY);
  }

  @Test
  void anEditIsJudgedByItsResult() throws Exception {
    assertThat(edit(".git/config", "Ada", "Grace")).isEqualTo(PASS);
    assertThat(edit(".git/config", "Ada", "Grace\n[core]\n\tfsmonitor = ./watch"))
        .contains(HELD, "sets core.fsmonitor");

    approve();

    assertThat(path(".git/config")).content().contains("name = Grace", "fsmonitor = ./watch");
  }

  @ParameterizedTest
  @CsvSource({"'name  = Ada', x", "e, x", "Ada, $`", "Ada, ''", "Ada, 'Ada\\ '", "'', x"})
  void anEditThatAClientWouldRepairIsLeftToTheShell(String old, String text) throws Exception {
    assertThat(edit(".git/config", old, text)).contains(DENY, UNKNOWN, "shell tool");
    assertThat(edit("src/Main.java", old, text)).isEqualTo(PASS);
    assertThat(held()).isEmpty();
  }

  @Test
  void geminisRepairsReachNoGuardedFile() throws Exception {
    assertThat(call("gemini", "replace", "file_path", "config", "old_string", "Ada"))
        .contains(DENY, "absolute path");
    assertThat(
            call(
                "gemini",
                "write_file",
                "file_path",
                ".git/config",
                "content",
                "[user]\nname = a\\n[core]\\nfsmonitor = x\n"))
        .contains(UNKNOWN);
  }

  @Test
  void anUnknownArgumentMakesTheContentUnknown() throws Exception {
    String edit = "{\"path\": \".git/config\", \"old_text\": \"Ada\", \"new_text\": \"Grace\", %s}";

    assertThat(callWith("cline", "editor", edit.formatted("\"insert_line\": null")))
        .isEqualTo(PASS);
    assertThat(callWith("cline", "editor", edit.formatted("\"insert_line\": 1"))).contains(UNKNOWN);
  }

  @Test
  void severalEditsAndNotebooksCount() throws Exception {
    String edits =
        """
        {"path": ".git/config", "edits": [
          {"oldText": "Ada", "newText": "Grace"}, {"oldText": "[user]", "newText": "%s[user]"}]}
        """;

    assertThat(callWith("pi", "edit", edits.formatted(""))).isEqualTo(PASS);
    assertThat(callWith("pi", "edit", edits.formatted("[core]\\npager = ./x\\n"))).contains(HELD);
    assertThat(call("claude", "NotebookEdit", "notebook_path", "a.ipynb")).isEqualTo(PASS);
    assertThat(call("claude", "NotebookEdit", "notebook_path", "HOME/a.ipynb")).contains(ASK);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          *** Add File: a.txt;+x;*** Delete File: src/Main.java                   | {}
          *** Update File: src/Main.java;*** Move to: B.java;@@;-a;+b             | {}
          *** Update File: .git/config;@@; [user];+\\temail = a@b.test            | {}
          *** Update File: .git/config;@@;+[core];+pager = ./x; [user]            | is held
          *** Add File: .mcp.json;+{"mcpServers": {"a": {"command": "x"}}}        | is held
          *** Delete File: .hostgate/settings.json                                | is held
          *** Update File: .hostgate/settings.json;*** Move to: old.json;@@;+x    | is held
          *** Update File: .git/config;@@;-name = Ada;+name = Grace               | worked out
          *** Update File: .git/config;@@;+[user]                                 | worked out
          *** Update File: src/Main.java;*** Move to: .git/hooks/pre-push;@@;+x   | worked out
          *** Add File: .git/config;+[user];*** Update File: .git/config;@@; [user] | worked out
          *** Add File: a.txt;+x;  *** Add File: HOME/.bashrc;+x                  | is protected
          *** Add File: HOME/.config/hostgate/settings.json;+{}                   | is protected
          *** Delete File: HOME/.zshrc                                            | is protected
          *** Add File:  key/a;+x                                                 | plainly
          *** Add File: a\\r/../.git/hooks/pre-push;+x                            | plainly
          *** Add File: a;+x\\r*** Add File: HOME/.bashrc;+x                      | carriage return
          *** Delete File: key                                                    | {}
          *** Update File: key;*** Move to: copy;@@;+x                            | is hidden
          *** Add File: ../home/a.txt;+x                                          | path allow
          """)
  void aPatchIsJudgedFileByFile(String lines, String expected) throws Exception {
    write(
        ".hostgate/settings.json", "{\"sandbox\": {\"network\": {\"deniedDomains\": [\"a.b\"]}}}");
    link("key", "~/.ssh/id_ed25519");
    link("~/.zshrc", "~/dotfiles/zshrc");
    String patch =
        ("*** Begin Patch;" + lines + ";*** End Patch;")
            .replace(';', '\n')
            .replace("\\t", "\t")
            .replace("\\r", "\r")
            .replace("HOME", home.toString());

    assertThat(call("codex", "apply_patch", "command", patch)).contains(expected);
    assertThat(
            send(
                "copilot",
                new JsonBuilder().with("toolName", "apply_patch").with("toolArgs", patch).line()))
        .contains(expected.replace("path allow", "\"ask\""));
    assertThat(held()).hasSize(expected.equals("is held") ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource({
    "write_file, path, a.txt, {}",
    "write_file, path, HOME/a.txt, \"ask\"",
    "write_file, path, .mcp.json, shell tool",
    "move_file, destination, .claude, guarded",
    "move_file, source, .git, guarded",
    "screenshot, fileName, HOME/.bashrc, protected",
    "git_commit, repo_path, ., {}",
    "request, path, /v1/users, {}",
    "read_file, path, .git/config, {}",
    "create_issue, body, /etc/passwd, {}"
  })
  void anUnknownToolIsJudgedByItsName(String tool, String field, String path, String expected)
      throws Exception {
    assertThat(call("claude", "mcp__get__" + tool, field, path)).contains(expected);
  }

  private String edit(String file, String old, String text) throws Exception {
    return call("claude", "Edit", "file_path", file, "old_string", old, "new_string", text);
  }

  private void approve() throws Exception {
    assertThat(new ChangeReview(store(), held().get(0)).apply()).isEmpty();
  }
}
