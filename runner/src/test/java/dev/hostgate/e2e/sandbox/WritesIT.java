package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Where a sandboxed command can write. */
class WritesIT extends SandboxFixture {
  @Test
  void onlyTheProjectAndTheTemporaryFoldersAreWritableWithTheNetworkOnOrOff() throws Exception {
    caller.environment.put("TMPDIR", given("mkdir ~/temp; mkdir .git sub; echo ~/temp").strip());
    for (String network : List.of("0", "1")) {
      caller.environment.put("HOSTGATE_NET", network);
      assertOnly(
          caller.project.resolve("sub"),
          each("touch a ; touch ../b ; mktemp ; rm $(mktemp -p /tmp) ; touch /dev/shm/a"),
          each("touch ~/a ; touch ../../bin/a ; ln -sf ~/c c && echo >c ; touch /run/a"));
    }
  }

  @Test
  void allowWriteAddsAndDenyWriteTakesAway() throws Exception {
    given("mkdir -p ~/out/keep src/deep; touch src/deep/a.pem src/b.txt");
    settings(
        "'filesystem': {'allowWrite': ['~/out', '~/new/folder', '~/notes.txt', '~/unused',"
            + " '~/out/keep/x'], 'denyWrite': ['~/out/keep', '**/*.pem', 'missing']}");

    assertOnly(
        caller.project,
        each(
            """
            touch ~/out/a ; mkdir -p ~/new/folder && touch ~/new/folder/a ; echo x >~/notes.txt
            python3 -c "import os; os.rename(\\"src/b.txt\\", \\"b.txt\\")"
            """),
        each(
            """
            touch ~/out/keep/a ; mkdir ~/out/keep/x ; touch ~/new/a ; echo >src/deep/a.pem
            rm src/deep/a.pem ; mv src/deep src/other ; mv src other ; echo >missing
            rmdir missing ; ln src/deep/a.pem hard
            """));
    assertThat(home.resolve("unused")).doesNotExist();
    assertThat(home.resolve("notes.txt")).hasContent("x");
    assertThat(caller.project.resolve("missing")).doesNotExist();
  }

  @Test
  void aFolderThatMustStayIsNotEmptiedByMovingIt() throws Exception {
    caller.environment.put("TMPDIR", given("mkdir ~/temp; echo ~/temp").strip());
    given("mkdir src; touch src/a src/locked");
    settings("'filesystem': {'denyWrite': ['src/locked']}");

    assertOnly(caller.project, List.of(), each("mv src ~/temp ; mv $PWD ~/temp"));
    assertThat(given("ls -A src ~/temp")).endsWith("temp:\n\nsrc:\na\nlocked\n");
  }

  @Test
  void aLinkThatACommandPlantsDoesNotWidenTheNextRun() throws Exception {
    settings("'filesystem': {'allowWrite': ['build']}");
    run("rmdir build; ln -s ~ build");

    Outcome outcome = run("touch build/a");

    assertThat(outcome.err()).contains("could have made the link", "Read-only");
    assertThat(home.resolve("a")).doesNotExist();
  }

  @Test
  void strictCwdLeavesOnlyTheWorkingFolder() throws Exception {
    given("git init -q; mkdir sub");
    settings("'strictCwd': true");

    assertOnly(
        caller.project.resolve("sub"), each("touch a"), each("touch ../a ; touch ../.git/a"));
  }

  @Test
  void whatRunsOutsideIsProtectedWhenTheHomeFolderIsTheProject() throws Exception {
    given("echo : >~/.bashrc; mkdir ~/dotfiles; echo : >~/dotfiles/z; ln -s dotfiles/z ~/.zshrc");
    settings("");
    String before = given("cd; find . | sort");

    assertOnly(
        home,
        each("touch a && rm a ; bash -lc true ; git --version"),
        each(
            """
            echo >>.bashrc ; mv .bashrc old ; echo >.bash_profile ; echo >.profile ; echo >.zshenv
            echo >>.zshrc ; echo >>dotfiles/z ; echo >.ssh/authorized_keys
            echo >.config/git/config ; echo >.config/fish/config.fish ; mv .config old
            echo >.config/hostgate/settings.json ; mkdir -p .local/state/hostgate/trust
            echo >.claude/settings.json ; mkdir -p .copilot/hooks ; mkdir -p .pi/agent/extensions
            """));
    assertThat(given("cd; find . | grep -v '^./.local' | sort")).isEqualTo(before);
  }

  @Test
  void aLinkedWorktreeCanCommitButAForgedOneOpensNothing() throws Exception {
    given(
        """
        git init -q ~/main; git -C ~/main commit -q --allow-empty -m first
        git -C ~/main worktree add -q "$PWD/tree"
        mkdir forged; cp tree/.git forged
        """);

    assertOnly(
        caller.project.resolve("tree"),
        each("touch a && git add a && git commit -qm second"),
        each("touch ~/main/a"));
    assertOnly(caller.project.resolve("forged"), each("touch a"), each("touch ~/main/.git/a"));
  }

  @Test
  void aPinnedProjectStaysTheOnlyWritableOneWhereverTheCommandStarts() throws Exception {
    caller.environment.put("HOSTGATE_PROJECT", caller.project.toString());

    assertOnly(
        home,
        each("touch $HOSTGATE_PROJECT/a"),
        each("touch a ; echo >$HOSTGATE_PROJECT/.claude/settings.json"));
  }

  @Test
  void aFolderOfPathInTheTemporaryFolderIsNotWritable() throws Exception {
    caller.environment.put("TMPDIR", given("mkdir -p ~/temp/bin; echo ~/temp").strip());
    caller.environment.merge(
        "PATH", ":" + home + "/temp/bin:" + home + "/temp/new", String::concat);

    assertOnly(
        caller.project, each("touch ~/temp/a"), each("touch ~/temp/bin/a ; mkdir -p ~/temp/new/a"));
  }

  @Test
  void theRootFolderIsNoProject() throws Exception {
    assertOnly(Path.of("/"), each("rm $(mktemp)"), each("touch " + caller.project + "/a"));
  }
}
