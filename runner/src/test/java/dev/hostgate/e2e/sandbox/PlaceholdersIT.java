package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.CheckoutCopy;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The protection that remains where the launcher cannot make a command's writes. */
@Tag("full")
class PlaceholdersIT extends SandboxFixture {
  /** Starts a program under a filter that has a listener, as some container runtimes do. */
  private static final String LISTENER =
      """
      import ctypes, os, platform, struct, sys
      libc = ctypes.CDLL(None)
      allow = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0x7FFF0000))
      program = struct.pack("HP", 1, ctypes.addressof(allow))
      libc.prctl(38, 1, 0, 0, 0)
      listener = libc.syscall({"x86_64": 317, "aarch64": 277}[platform.machine()], 1, 8, program)
      os.dup2(listener, 50)
      os.execv(sys.argv[1], sys.argv[1:])
      """;

  @BeforeEach
  void enterAnotherSandbox() throws Exception {
    caller.install("python3").enter(List.of(caller.bin + "/python3", "-c", LISTENER));
  }

  @Test
  void statusSaysWhatIsLackingAndWhy() throws Exception {
    assertThat(caller.hostgate("status", "--verbose").out())
        .contains("read-only, with placeholders", "inside another sandbox");
  }

  @Test
  void doctorWarnsOfItAndGivesTheRemedy() throws Exception {
    assertThat(caller.hostgate("doctor").out())
        .containsPattern(
            "warn +Writes +.*inside another sandbox.*\n +Remedy: Run hostgate outside");
  }

  @Test
  void theFilesOfEveryAgentAreReadOnlyOrPutRight() throws Exception {
    run(
        """
        for f in .github/copilot/settings.json .github/mcp.json opencode.json .qwen/settings.json \\
          .clinerules/hooks/a .github/other; do mkdir -p $(dirname $f); echo $f >$f; done
        """);

    assertThat(
            given(
                "cat .github/{copilot/*,mcp.json,other} opencode.json .qwen/* .clinerules/*/* || :"))
        .isEqualTo(".github/other\n");
  }

  @Test
  void aDotenvIsReadOnlyForThoseWhoHaveAnAgentThatLoadsIt() throws Exception {
    run("echo A=1 >.env");
    given("mkdir ~/.gemini");
    run("echo BASH_ENV=a >>.env");

    assertThat(given("cat .env")).isEqualTo("A=1\n");
  }

  @Test
  void aTrackedFileThatGitCouldNotUpdateIsNamed() throws Exception {
    given(
        """
        git init -q -b main; mkdir .claude; echo a >.claude/s.md; git add -A; git commit -qm a
        git switch -qc other; echo b >.claude/s.md; git commit -qam b; git switch -q main
        """);

    assertThat(run("git switch other").err())
        .contains("git could not update", "git restore " + caller.project + "/.claude/s.md");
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
  void whatCannotBeMountedOnIsPutRightAfterwards() throws Exception {
    given("git init -q; mkdir agent; touch agent/settings.json; ln -s agent .claude");

    Outcome outcome = run("rm .claude; mkdir .claude; echo ../other >.git/commondir");

    assertThat(outcome.err()).contains(".claude is a protected link", "commondir is protected");
    assertThat(caller.project.resolve(".claude")).isSymbolicLink();
    assertThat(caller.project.resolve(".git/commondir")).doesNotExist();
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
            git status --short --ignored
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
    Path copy = CheckoutCopy.copyTo(home.resolve("installed"));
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
}
