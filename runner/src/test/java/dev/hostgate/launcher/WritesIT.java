package dev.hostgate.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a sandboxed command can write. */
class WritesIT extends Sandboxed {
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
            touch ~/out/a ; touch ~/new/folder/a ; echo x >~/notes.txt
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
  void whatRunsOutsideIsProtectedInAProject() throws Exception {
    given(
        """
        git init -q ~/library; git -C ~/library commit -q --allow-empty -m first
        git init -q; git -c protocol.file.allow=always submodule -q add ~/library lib
        git config core.hooksPath tools/hooks; git config include.path ../shared.conf
        mkdir -p .claude/skills tools/hooks; echo {} >.claude/settings.json; touch shared.conf
        """);
    settings("'filesystem': {'allowWrite': ['.claude/skills', '.claude/settings.json']}");

    assertOnly(
        caller.project,
        each(
            """
            git commit -qm second ; touch .claude/skills/a ; touch tools/a ; touch lib/a
            mkdir .github/workflows
            """),
        each(
            """
            echo >.git/hooks/pre-commit ; git config a.b c ; mv .git old ; mv .git/hooks old
            echo >tools/hooks/pre-commit ; mv tools old ; echo >shared.conf ; echo >lib/.git
            echo >.git/modules/lib/hooks/pre-commit ; git -C lib config a.b c
            echo >.claude/settings.json ; echo >.claude/settings.local.json ; mv .claude old
            echo >.codex/hooks.json ; echo >.gemini/settings.json ; echo >.cursor/hooks.json
            echo >.github/hooks/a.json ; mv .github old ; mkdir .pi/extensions
            echo >.hostgate/settings.json ; rmdir .hostgate ; touch "$HOSTGATE"
            """));
    assertThat(caller.project.resolve(".github/workflows")).isDirectory();
  }

  @Test
  void allowGitConfigOpensTheConfigurationButNotTheHooks() throws Exception {
    given("git init -q");
    settings("'filesystem': {'allowGitConfig': true}");

    assertOnly(caller.project, each("git config a.b c"), each("echo >.git/hooks/pre-commit"));
  }

  @Test
  void whatRunsOutsideIsProtectedWhenTheHomeFolderIsTheProject() throws Exception {
    given("echo : >~/.bashrc; mkdir ~/dotfiles; echo : >~/dotfiles/z; ln -s dotfiles/z ~/.zshrc");
    settings("");
    String before = given("cd; find . | sort");

    assertOnly(
        home,
        each("touch a && rm a ; bash -lc true ; git --version && git config --global -l"),
        each(
            """
            echo >>.bashrc ; mv .bashrc old ; echo >.bash_profile ; echo >.profile ; echo >.zshenv
            echo >>.zshrc ; echo >>dotfiles/z ; echo >.ssh/authorized_keys ; echo >.gitconfig
            echo >.config/git/config ; echo >.config/fish/config.fish ; mv .config old
            echo >.config/hostgate/settings.json ; mkdir -p .local/state/hostgate/trust
            echo >.claude/settings.json ; mkdir -p .copilot/hooks ; mkdir -p .pi/agent/extensions
            """));
    assertThat(given("cd; find . | grep -v '^./.local' | sort")).isEqualTo(before);
  }

  @Test
  void whatCannotBeMountedOnIsPutRightAfterwards() throws Exception {
    given("git init -q; mkdir agent; touch agent/settings.json; ln -s agent .claude");

    Outcome outcome = run("rm .claude; mkdir .claude; echo ../other >.git/commondir");

    assertThat(outcome.err()).contains(".claude is a protected link", "commondir is protected");
    assertThat(caller.project.resolve(".claude")).isSymbolicLink();
    assertThat(caller.project.resolve(".git/commondir")).doesNotExist();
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
        each(
            "touch ~/main/a ; echo >~/main/.git/hooks/pre-commit ; echo >.git ; git config a.b c"));
    assertOnly(caller.project.resolve("forged"), each("touch a"), each("touch ~/main/.git/a"));
  }

  @Test
  void mountPointsLastWhileAnyRunNeedsThemAndNoLonger() throws Exception {
    given("git init -q; mkfifo ~/ready ~/go");

    String seen =
        given(
            CRASH
                + """
            exec 3<>~/ready 4<>~/go
            setsid "$HOSTGATE" run 'echo >&3; read <&4; touch .claude/a || echo blocked; echo >&3; read <&4' &
            read -r <&3
            "$HOSTGATE" run 'git status --short; git clean -fd'
            echo >&4; read -r <&3
            crash $!; wait $! || true
            git status --short --ignored; test -d .claude
            "$HOSTGATE" run true
            ls -A
            """);

    assertThat(seen).isEqualTo("blocked\n.git\n");
  }

  @Test
  void aRunInOneWorktreeLeavesTheProtectionOfAnothersInPlace() throws Exception {
    String seen =
        given(
            """
            git init -q --template=; git commit -q --allow-empty -m a; git worktree add -q ~/tree
            mkfifo ~/{ready,first,second}; exec 3<>~/ready 4<>~/first 5<>~/second
            "$HOSTGATE" run --cwd ~/tree 'echo >&3; read <&4' & first=$!; read -r <&3
            "$HOSTGATE" run 'echo >&3; read <&5; mkdir -p .git/hooks/a || echo blocked' & read -r <&3
            echo >&4; wait $first; echo >&5; wait $!
            test ! -e .git/hooks
            """);

    assertThat(seen).isEqualTo("blocked\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$!", "-$!"})
  void whatAKilledLauncherLeavesUndoneIsStillPutRight(String target) throws Exception {
    given(
        """
        mkdir agent; touch agent/settings.json; ln -s agent .claude; mkfifo ~/pipe
        setsid "$HOSTGATE" run 'rm .claude; mkdir .claude; echo >&3; sleep 600' 3>~/pipe &
        exec <~/pipe; read -r; kill -KILL %s; cat
        while [[ -e .codex ]]; do sleep 0.02; done
        """
            .formatted(target));

    assertThat(caller.project.resolve(".claude")).isSymbolicLink();
    assertThat(caller.project.resolve(".codex")).doesNotExist();
  }

  @Test
  void aRunOutlastsItsInstallation() throws Exception {
    Path copy = Checkout.copyTo(home.resolve("installed"));
    caller.environment.put("HOSTGATE", copy.toString());
    given("mkdir agent; ln -s agent .claude; mkfifo ~/pipe");

    Outcome outcome =
        caller.script(
            """
            "$HOSTGATE" run 'trap "exit 9" TERM; rm .claude; echo >&3; sleep 600 & wait' 3>~/pipe &
            read -r <~/pipe; mv ~/installed ~/moved; kill -TERM $!; wait $!
            """);

    assertThat(outcome.status()).as(outcome.err()).isEqualTo(9);
    assertThat(caller.project.resolve(".claude")).isSymbolicLink();
  }

  @Test
  void aBlockedWriteIsExplainedWithTheSettingThatWouldAllowIt() throws Exception {
    given("git init -q; touch ~/file");
    settings("'filesystem': {'denyWrite': ['locked']}");

    Outcome outcome = run("chmod +x ~/file; git config user.name x; echo >locked");

    assertThat(outcome.err().lines().filter(line -> line.startsWith("hostgate: ")))
        .satisfiesExactly(
            line -> assertThat(line).contains(".git/config", "filesystem.allowGitConfig"),
            line -> assertThat(line).contains(home + "/file", "filesystem.allowWrite"),
            line -> assertThat(line).contains("locked", "filesystem.denyWrite", "settings.json:1"));
    assertThat(run("touch a; false").err()).isEmpty();
  }

  @Test
  void aCacheCanBeReadAndChangedWithoutChangingTheUsersOwn() throws Exception {
    given("mkdir -p ~/.cache/tool ~/.cache/huggingface other/.git; echo real >~/.cache/tool/a");
    given("echo hunter2 >~/.cache/huggingface/token");
    String change = "cat ~/.cache/*/{a,token}; echo changed >~/.cache/tool/a; python3 -c ''";

    assertThat(run(change)).isEqualTo(new Outcome(0, "real\n", ""));
    assertThat(run(change).out()).isEqualTo("changed\n");
    assertThat(caller.hostgate("run", "--cwd", "other", change).out()).isEqualTo("real\n");
    assertThat(home.resolve(".cache/tool/a")).hasContent("real");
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
  void aRepositoryThatTheCommandMakesKeepsNothingThatGitWouldRun() throws Exception {
    Outcome plain =
        run("git init -q; git remote add origin https://a.test/a; git config user.name x");
    given("rm -r .git");
    Outcome armed =
        run(
            """
            git init -q; git remote add origin https://a.test/a; git config core.fsmonitor 'touch ran'
            git config alias.st '!touch ran'; echo 'touch ran' >.git/hooks/pre-commit; chmod +x .git/hooks/*
            """);

    assertThat(plain).isEqualTo(new Outcome(0, "", ""));
    assertThat(armed.err()).contains("pre-commit is protected", "allowGitConfig");
    assertThat(given("git commit -q --allow-empty -m first; git st || :; git remote; ls"))
        .isEqualTo("origin\n");
  }

  @Test
  void hooksAreFoundBehindLinksAndInConfigurationThatOnlyGitAccepts() throws Exception {
    given(
        """
        git init -q; touch script; mkdir one two; ln -s ../../script .git/hooks/pre-push
        printf '[a]\\r\\n\\tb\\r\\n[c] d = "\\\\\\n"\\n[core]\\r\\n\\thooksPath = one\\r\\n' >>.git/config
        git config -f ~/system core.hooksPath two
        """);
    caller.environment.put("GIT_CONFIG_SYSTEM", home + "/system");

    assertOnly(caller.project, each("touch a"), each("echo >script ; touch one/a ; touch two/a"));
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
  void gitPassesOverTheMountPointsOrIsToldWhyNot() throws Exception {
    given("git init -q; git commit -q --allow-empty -m first; touch a");

    assertThat(
            run("git stash -qu && git stash pop >/dev/null && git clean -fd && find .claude .pi"))
        .isEqualTo(new Outcome(0, "Removing a\n.claude\n.pi\n", ""));
    assertThat(run("git clean -fdx").err()).contains("git cannot remove them");
    assertThat(run("git config user.name x; true").err()).contains("filesystem.allowGitConfig");
    assertThat(run("git checkout -qb topic; git branch other").err()).isEmpty();
    assertThat(run("mkdir -p ~/.cache/a")).isEqualTo(new Outcome(0, "", ""));
  }

  @Test
  void theRootFolderIsNoProject() throws Exception {
    assertOnly(Path.of("/"), each("rm $(mktemp)"), each("touch " + caller.project + "/a"));
  }
}
