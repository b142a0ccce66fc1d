package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** git and the tracked files whose change is held, or that are hidden. */
@Tag("full")
class TrackedFilesIT extends SandboxFixture {
  private static final String COMMIT =
      "echo more >>plain; git add -A; git commit -qam more; git show --name-only --format=";
  private static final String FILES =
      "cat .mcp.json .claude/settings.json .cursor/hooks.json 2>/dev/null || true";
  private static final String OF_MAIN = "{\"mcpServers\":{\"a\":{}}}\n{\"hooks\":{\"a\":1}}\n";
  private static final String OF_OTHER = "{\"mcpServers\":{\"b\":{}}}\n{\"hooks\":{}}\n";

  /** The branch "other" changes one guarded file, removes one and adds one. */
  @BeforeEach
  void makeBranches() throws Exception {
    given(
        """
        git init -q -b main; mkdir .claude .cursor; echo a >plain; echo a >.env.example
        echo '{"mcpServers":{"a":{}}}' >.mcp.json; echo '{"hooks":{"a":1}}' >.claude/settings.json
        git add -A; git commit -qm a; git switch -qc other
        echo '{"mcpServers":{"b":{}}}' >.mcp.json; rm .claude/settings.json; echo '{"hooks":{}}' >.cursor/hooks.json
        echo b >.env.example; git add -A; git commit -qm b; git switch -q main
        """);
  }

  private void assertNothingWaits() throws Exception {
    assertThat(caller.hostgate("status", "--verbose").out()).doesNotContain("Held changes");
    assertThat(given("git status --short --ignored; git ls-files -v | grep -v ^H || true"))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git switch -q other",
        "git merge -q other",
        "git pull -q . other",
        "git reset -q --hard other"
      })
  void noCommitInsideOrOutsideRevertsAHeldChange(String update) throws Exception {
    Outcome outcome = run(update + " && " + COMMIT);

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("plain\n");
    assertThat(given(FILES)).isEqualTo(OF_MAIN);
    assertThat(caller.hostgate("status", "--verbose").out())
        .contains(".mcp.json", "settings.json", "hooks.json");
    assertThat(run(COMMIT)).isEqualTo(new Outcome(0, "plain\n", ""));
    assertThat(
            given(
                COMMIT
                    + "; git stash -qu; git commit -q --allow-empty -m all .; git show --name-only --format="))
        .isEqualTo("plain\n");
    assertThat(given(FILES)).isEqualTo(OF_MAIN);

    given("yes a | \"$HOSTGATE\" review");
    assertThat(given(FILES)).isEqualTo(OF_OTHER);
    assertNothingWaits();
  }

  @Test
  void switchingBackEndsTheHold() throws Exception {
    assertThat(run("git switch -q other && git switch -q main")).isEqualTo(new Outcome(0, "", ""));
    run("git switch -q other");
    assertThat(run("git switch -q main")).isEqualTo(new Outcome(0, "", ""));
    assertNothingWaits();

    run("git switch -q other");
    given("git switch -q main");
    assertNothingWaits();
    assertThat(given(FILES)).isEqualTo(OF_MAIN);
  }

  @Test
  void theUsersOwnEditsStillStopASwitch() throws Exception {
    settings("'filesystem': {'denyRead': ['.env.example']}");
    given("echo mine >.env.example");
    assertThat(run("git switch other").err()).contains("would be overwritten");

    given("git restore .env.example");
    run("git switch other");
    given("echo mine >.mcp.json; git commit -q --allow-empty -m later");
    run(COMMIT);

    assertThat(caller.script("git switch main").err())
        .contains("would be overwritten", ".mcp.json");
  }

  @Test
  void aResetKeepsTheChangeHeldAndSaysSo() throws Exception {
    run("git switch other");

    assertThat(run("git reset -q HEAD~").err()).contains(".mcp.json has a held change");
    given("yes a | \"$HOSTGATE\" review");
    assertThat(given(FILES)).isEqualTo(OF_OTHER);
  }

  @Test
  void aNewWorktreeGetsTheFilesThatTheProjectHas() throws Exception {
    assertThat(run("git worktree add -q --detach tree")).isEqualTo(new Outcome(0, "", ""));

    assertThat(given("cd tree; " + FILES)).isEqualTo(OF_MAIN);
  }

  @Test
  void afterARejectionGitShowsTheDifference() throws Exception {
    run("git switch -q other");

    given("yes r | \"$HOSTGATE\" review");

    assertThat(given("git status --short"))
        .isEqualTo(" D .cursor/hooks.json\n M .mcp.json\n?? .claude/\n");
  }

  @Test
  void aHiddenFileNeitherStopsGitNorIsCommitted() throws Exception {
    settings("'filesystem': {'denyRead': ['.env.example']}");
    given("echo secret >.env.example");

    assertThat(run("git status --short; git diff; git stash -q; " + COMMIT))
        .isEqualTo(new Outcome(0, "plain\n", ""));
    assertThat(given("git status --short")).isEqualTo(" M .env.example\n");
    assertOnly(
        caller.project,
        List.of(),
        each("cat .env.example ; cp -a .env.example copy ; rm .env.example"));

    given("git restore .env.example");
    Outcome outcome = run("git switch -q other && " + COMMIT);
    assertThat(outcome.out()).as(outcome.err()).isEqualTo("plain\n");
    assertThat(given(COMMIT + "; cat .env.example")).isEqualTo("plain\na\n");
  }
}
