package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.RecordingServer;
import dev.hostgate.e2e.support.SandboxFixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a team's committed settings do in the real sandbox, with trust and without. */
@Tag("full")
class TeamSettingsIT extends SandboxFixture {
  private RecordingServer server;
  private String fetch;

  @BeforeEach
  void makeRepository() throws Exception {
    server = new RecordingServer();
    fetch = "curl -sS http://" + server.address();
    caller.environment.put("XDG_RUNTIME_DIR", home + "/run");
    given("git init -q; mkdir .hostgate");
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  private void team(String members) throws Exception {
    given(
        "echo \"$1\" >.hostgate/settings.json; git add .; git commit -qm team",
        "{\"sandbox\": {" + members.replace('\'', '"') + "}}");
  }

  private void teamAllowsTheServer() throws Exception {
    team("'network': {'allowedDomains': ['" + server.address() + "']}");
  }

  private boolean reachesFrom(String folder) throws Exception {
    int before = server.requests();
    caller.script("cd " + folder + " && \"$HOSTGATE\" run \"$1\"", fetch);
    return server.requests() > before;
  }

  @Test
  void aPortThatIsAllowedUnderAnotherNameIsNotLoggedAsDenied() throws Exception {
    given("\"$HOSTGATE\" net allow $1", server.address().replace("127.0.0.1", "localhost"));

    assertThat(run(fetch).out()).isEqualTo(RecordingServer.ANSWER);
    assertThat(caller.hostgate("net", "log").out()).doesNotContain("unlisted");
  }

  @Test
  void theNoteSaysTrustOnlyForAHostThatTheFileAllows() throws Exception {
    team("'network': {'allowedDomains': ['team.test', '" + server.address() + "']}");

    assertThat(run("curl -sS team.test").err())
        .contains("settings.json:1 allows a blocked host once it is trusted; run: hostgate trust");
    assertThat(caller.hostgate("check", "curl team.test").out()).contains("hostgate trust");
    assertThat(run("curl -sS other.test").err()).contains("net allow").doesNotContain("trust");
    assertThat(run(fetch).err()).contains("To allow it: hostgate trust");
    assertThat(server.requests()).isZero();

    given("\"$HOSTGATE\" trust");
    assertThat(run(fetch)).isEqualTo(new Outcome(0, RecordingServer.ANSWER, ""));
  }

  @Test
  void aModeIsMentionedWhenItMattersAndCountsOnceTrusted() throws Exception {
    team("'network': {'mode': 'monitor'}");

    assertThat(run("false").err()).isEmpty();
    assertThat(run(fetch).err()).contains("sandbox.network.mode is ignored", "hostgate trust");
    assertThat(server.requests()).isZero();

    given("\"$HOSTGATE\" trust");
    assertThat(reachesFrom(".")).isTrue();
  }

  @Test
  void exactHoldsWithoutTrust() throws Exception {
    settings("'network': {'mode': 'monitor'}");
    assertThat(reachesFrom(".")).isTrue();
    team("'network': {'mode': 'exact'}");
    assertThat(reachesFrom(".")).isFalse();
  }

  @Test
  void trustCoversLinkedWorktreesWithTheSameText() throws Exception {
    teamAllowsTheServer();
    given("git worktree add -q ~/wt; git worktree add -q ~/changed");
    given("echo >>~/changed/.hostgate/settings.json");
    assertThat(reachesFrom("~/wt")).isFalse();

    given("\"$HOSTGATE\" trust");
    assertThat(reachesFrom("~/wt")).isTrue();
    assertThat(reachesFrom("~/changed")).isFalse();

    given("cd ~/wt; \"$HOSTGATE\" trust --revoke");
    assertThat(reachesFrom("~/wt")).isFalse();
    assertThat(reachesFrom(".")).isFalse();

    given("cd ~/wt; \"$HOSTGATE\" trust");
    assertThat(reachesFrom(".")).isTrue();
  }

  @Test
  void trustDoesNotReachAFolderThatOnlyOneSideLinks() throws Exception {
    teamAllowsTheServer();
    given(
        """
        "$HOSTGATE" trust; git worktree add -q ~/wt
        cp -r ~/wt ~/copy
        cp -r ~/wt ~/link; ln -sf ~/wt/.git ~/link/.git
        git clone -q . ~/clone
        mkdir -p .git/worktrees/clone ~/clone/.git/worktrees/main
        echo ~/clone/.git >.git/worktrees/clone/gitdir
        echo "$PWD/.git" >~/clone/.git/worktrees/main/gitdir
        """);

    assertThat(reachesFrom("~/wt")).isTrue();
    assertThat(reachesFrom("~/copy")).isFalse();
    assertThat(reachesFrom("~/link")).isFalse();
    assertThat(reachesFrom("~/clone")).isFalse();
  }

  @Test
  void breakingTheLinkDoesNotBringTheDefaultPresetBack() throws Exception {
    teamAllowsTheServer();
    given("\"$HOSTGATE\" trust; git worktree add -q ~/wt");
    given("cd ~/wt; \"$HOSTGATE\" run 'rm \"$(git rev-parse --git-dir)/gitdir\"'");

    assertThat(reachesFrom("~/wt")).isFalse();
    assertThat(caller.script("cd ~/wt; \"$HOSTGATE\" check 'curl github.com'").out())
        .contains("net allow github.com");
  }

  @Test
  void aKeyThatAProjectCannotSetIsMentionedOnlyWhenItWouldHaveHelped() throws Exception {
    given("mkdir ~/out ~/other ~/.aws; echo secret >~/.aws/credentials");
    caller.environment.put("ACME_TOKEN", "secret");
    team(
        """
        'excludedCommands': ['id *'], 'allowUnsandboxedCommands': true, 'env': {'pass': ['ACME_*']},
        'filesystem': {'allowWrite': ['~/out'], 'allowRead': ['~/.aws'], 'allowGitConfig': true}
        """);

    assertThat(run("false").err()).isEmpty();
    assertThat(run("touch ~/other/a").err()).contains("path allow").doesNotContain("is ignored");
    assertMentions(run("touch ~/out/a"), "filesystem.allowWrite");
    assertMentions(run("cat ~/.aws/credentials"), "filesystem.allowRead");
    assertMentions(run("git config core.fsmonitor x"), "filesystem.allowGitConfig");
    assertMentions(run("test -n \"$ACME_TOKEN\""), "env.pass");
    assertMentions(run("id -u"), "excludedCommands");
    assertMentions(caller.hostgate("run", "--unsandboxed", "true"), "allowUnsandboxedCommands");
    assertThat(home.resolve("out/a")).doesNotExist();
  }

  private static void assertMentions(Outcome outcome, String key) {
    assertThat(outcome.err())
        .contains("sandbox." + key + " is ignored: a project can only tighten")
        .containsOnlyOnce("a project can only tighten");
  }
}
