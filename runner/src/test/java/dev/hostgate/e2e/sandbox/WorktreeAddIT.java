package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code git worktree add} of a folder that the sandbox does not let it write. */
@Tag("full")
class WorktreeAddIT extends SandboxFixture {
  private static final Pattern STEP = Pattern.compile("run: hostgate (path allow \\S+)");

  @BeforeEach
  void makeRepository() throws Exception {
    caller.environment.put("XDG_RUNTIME_DIR", home + "/run");
    given(
        """
        git init -q -b main ~/app; cd ~/app; mkdir src; echo a >src/a
        git add .; git commit -qm first; git branch old; git commit -qm second --allow-empty
        git config alias.wt 'worktree add'
        """);
  }

  private Outcome inApp(String command) throws Exception {
    return caller.script("cd ~/app && \"$HOSTGATE\" run \"$1\"", command);
  }

  private String state() throws Exception {
    return given("cd ~/app; git for-each-ref; git worktree list; find .git -name '*.lock'");
  }

  private void assertFailsCleanlyThenWorks(String command, String folder) throws Exception {
    String before = state();
    Outcome failed = inApp(command);
    assertThat(failed.status()).as(command).isNotZero();
    assertThat(state()).as(command).isEqualTo(before);

    Matcher step = STEP.matcher(failed.err());
    assertThat(step.find()).as(failed.err()).isTrue();
    assertThat(step.group(1)).isEqualTo("path allow " + home.resolve(folder));
    given("cd ~/app; \"$HOSTGATE\" " + step.group(1));

    Outcome retried = inApp(command);
    assertThat(retried.status()).as(retried.err()).isZero();
    assertThat(home.resolve(folder + "/src/a")).hasContent("a");
    assertThat(given("git -C ~/" + folder + " status --porcelain")).isEmpty();
  }

  @Test
  void itLeavesNoBranchAndWorksAfterTheStepInItsNote() throws Exception {
    assertFailsCleanlyThenWorks("git worktree add ../wt", "wt");

    assertThat(given("git -C ~/app reflog wt")).hasLineCount(1);
    given("cd ~/wt; \"$HOSTGATE\" run 'echo b >src/a && git commit -qam more'");
    assertThat(given("git -C ~/app log -1 --format=%s wt")).isEqualTo("more\n");
  }

  @Test
  void soDoesEveryWayToAskForOne() throws Exception {
    assertFailsCleanlyThenWorks("git worktree add -b feature/x ../trees/x main", "trees/x");
    assertFailsCleanlyThenWorks("git -C src worktree add -qB old ../../reset", "reset");
    assertFailsCleanlyThenWorks("git worktree add --detach ../detached", "detached");
    assertFailsCleanlyThenWorks("cd src && git wt ../../aliased", "aliased");
  }

  @Test
  void theRestOfTheCommandRunsAndMakesItsOwnBranches() throws Exception {
    Outcome outcome = inApp("git worktree add ../wt || git worktree add trees/wt");

    assertThat(outcome.status()).as(outcome.err()).isZero();
    assertThat(given("git -C ~/app/trees/wt branch --show-current")).isEqualTo("wt\n");
  }

  @Test
  void aCommittedTeamFileSharesTheTrust() throws Exception {
    given(
        """
        cd ~/app; mkdir .hostgate
        echo '{"sandbox": {"network": {"allowedDomains": ["team.test"]}}}' >.hostgate/settings.json
        git add .; git commit -qm team; "$HOSTGATE" trust
        """);

    assertFailsCleanlyThenWorks("git worktree add ../wt", "wt");
    assertThat(given("cd ~/wt; \"$HOSTGATE\" trust --show")).contains("(trusted) allows");
  }
}
