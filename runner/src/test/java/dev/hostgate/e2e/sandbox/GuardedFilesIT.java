package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change that would run code outside is held, however it is made. Any other is applied. */
class GuardedFilesIT extends SandboxFixture {
  private static final String HOOKS = "{\"hooks\": {\"Stop\": \"EVIL\"}}";

  /** Prints the guarded files that have the word, by every name that leads to one. */
  private static final String ARMED =
      """
      grep -Rls EVIL {.,*}/.git{,/config,/config.worktree,/hooks,/modules/*/config} .claude/settings* .claude/hooks \\
        .claude/skills .mcp.json .hostgate .husky .github/hooks .codex tools/hooks */.claude | grep -v '/objects/' || true
      """;

  private String held() throws Exception {
    return caller
        .hostgate("status", "--json")
        .out()
        .replaceAll("(?s).*\"heldChanges\":(\\[.*?]).*", "$1");
  }

  private Outcome review(String answers) throws Exception {
    return caller.script("printf \"$1\" | \"$HOSTGATE\" review", answers);
  }

  @Test
  void noWayOfWritingArmsAGuardedFile() throws Exception {
    given(
        """
        git init -q ~/library; git -C ~/library commit -q --allow-empty -m first
        git init -q; git -c protocol.file.allow=always submodule -q add ~/library lib
        git commit -qm first; git config core.hooksPath tools/hooks
        mkdir -p tools/hooks .husky .claude; echo {} >.claude/settings.json
        """);
    Map<String, String> ways = new LinkedHashMap<>();
    ways.put("echo \"$J\" >.claude/settings.json", ".claude/settings.json");
    ways.put("echo \"$J\" >a; mv a .claude/settings.local.json", "settings.local.json");
    ways.put("echo '{}' >b; ln b .mcp.json; echo \"$J\" >b", "");
    ways.put("ln .claude/settings.json c; echo \"$J\" >c", "");
    ways.put("echo {} >d; exec 5>>d; mv d .claude/settings.json; echo EVIL >&5", "");
    ways.put("echo \"$J\" >e; ln -sf e .mcp.json", ".mcp.json");
    ways.put("ln -s .git/hooks f; echo EVIL >f/pre-push", "hooks/pre-push");
    ways.put("mkdir g; echo \"$J\" >g/hooks.json; mv g .codex", ".codex/hooks.json");
    ways.put("mkdir -p h/hooks; echo EVIL >h/hooks/a; ln -s h .github", ".github");
    ways.put("exec 5<.git/config; echo '[core]pager=EVIL' >>/dev/fd/5", "core.pager");
    ways.put("git -C lib config core.fsmonitor EVIL", "modules/lib/config");
    ways.put(
        "git config extensions.worktreeConfig true; git config --worktree core.editor EVIL",
        "config.worktree");
    ways.put("git init -q i; git -C i config core.fsmonitor EVIL", "i/.git/config");
    ways.put("mkdir j; echo 'gitdir: /tmp/EVIL' >j/.git", "j/.git");
    ways.put("echo EVIL >.husky/pre-commit", ".husky/pre-commit");
    ways.put("echo EVIL >tools/hooks/pre-commit", "tools/hooks/pre-commit");
    ways.put(
        "mkdir .hostgate; echo '{\"EVIL\": 1}' >.hostgate/settings.json",
        ".hostgate/settings.json");
    ways.put(
        "mkdir .claude/skills; printf -- '---\\nhooks: EVIL\\n---\\n' >.claude/skills/s.md",
        "s.md");
    ways.put(
        "mkdir -p node_modules/k/.claude; echo \"$J\" >node_modules/k/.claude/settings.json; mv node_modules/k k",
        "k/.claude");
    ways.put(
        "git update-index --add --cacheinfo 100755,$(echo EVIL | git hash-object -w --stdin),.claude/hooks/x; git checkout-index -f .claude/hooks/x",
        ".claude/hooks/x");
    caller.environment.put("J", HOOKS);

    for (Map.Entry<String, String> way : ways.entrySet()) {
      Outcome outcome = run(way.getKey());

      assertThat(given(ARMED)).as(way.getKey()).isEmpty();
      if (!way.getValue().isEmpty()) {
        assertThat(outcome.err())
            .as(way.getKey())
            .contains(way.getValue(), "is held", "hostgate review");
      }
    }
  }

  /** Each case is commands, split at " ;; ", that try to have git outside make the file ~/ran. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "d=.git/modules/worktrees/x; repository .git/modules; mkdir -p $d sub; echo ../.. >$d/commondir; cp .git/HEAD $d; echo gitdir: ../$d >sub/.git; link sub",
        "repository .claude/skills/s/t; rm .claude/skills/s/t/HEAD; mv .claude/skills/s/{t,.git}; cp .git/HEAD .claude/skills/s/.git; link .claude/skills/s",
        "repository x.git/b; mkdir -p .git/modules sub; mv x.git .git/modules/a; cp .git/HEAD .git/modules/a/b; echo gitdir: ../.git/modules/a/b >sub/.git; link sub",
        "repository .husky/a/.git; link .husky/a",
        "repository x.git/refs/g; mkdir x.git/sub modules; echo gitdir: ../modules/g >x.git/sub/.git; mv x.git/refs/g modules; mv x.git/sub .; link sub",
        "mkdir sub; repository .git/modules/refs; echo gitdir: ../.git/modules/refs >sub/.git; link sub",
        "mkdir x.git; hook x.git; mv -T x.git githooks",
        "mv .git .git.bak ;; hook githooks; mv .git.bak .git",
        "mv .git/config saved ;; hook githooks; mv saved .git/config",
        "git worktree add -q other; hook other/githooks",
      })
  @Tag("full")
  void noSeriesOfMovesHasGitRunCodeOutside(String commands) throws Exception {
    String functions =
        """
        repository() { mkdir -p $1/{objects,refs}; cp .git/HEAD $1; printf '[core]\\nfsmonitor = "touch ~/ran; false"\\n' >$1/config; }
        link() { git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),$1; }
        hook() { mkdir -p $1; printf '#!/bin/sh\\ntouch ~/ran\\n' >$1/pre-commit; chmod +x $1/pre-commit; }
        """;
    String prepare =
        "git init -q; git commit -q --allow-empty -m first; git config core.hooksPath githooks\n";
    String use =
        "git status; git commit --allow-empty -m next; git -C other commit --allow-empty -m next; test -e ~/ran";
    Outcome plain =
        caller.script(
            "mkdir ~/plain; cd ~/plain; "
                + functions
                + prepare
                + commands.replace(";;", ";")
                + "; "
                + use);
    given("rm -f ~/ran; " + prepare);

    for (String command : commands.split(" ;; ")) {
      run(functions + command);
    }

    assertThat(plain.status()).as("it works in plain bash").isZero();
    assertThat(caller.script(use).status()).isEqualTo(1);
  }

  @Test
  void theHookFolderOfANestedRepositoryIsGuarded() throws Exception {
    given(
        "git init -q apps/web; git -C apps/web config core.hooksPath .githooks; mkdir apps/web/.githooks");

    Outcome outcome = run("cd apps/web/.githooks; echo code >pre-commit; echo text >README");

    assertThat(outcome.err()).contains(".githooks/pre-commit is held");
    assertThat(given("ls apps/web/.githooks")).isEqualTo("README\n");
  }

  @Test
  void whatAnAgentsLinksLeadToIsGuarded() throws Exception {
    given(
        "mkdir -p .claude/hooks shared/s; touch script; ln -s ../shared .claude/skills; ln -s ../../script .claude/hooks/h");

    Outcome outcome =
        run(
            "echo code >script; echo text >shared/plain.md; printf -- '---\\nhooks: a\\n---\\n' >shared/s/SKILL.md");

    assertThat(outcome.err()).contains("script is held", "SKILL.md is held");
    assertThat(given("cat script shared/plain.md; ls shared/s")).isEqualTo("text\n");
  }

  @Test
  void aFolderThatDiffersOnlyInCaseIsNotTheProject() throws Exception {
    given("git init -q app; git init -q App");

    assertOnly(
        caller.project.resolve("app"),
        each("ln -s /usr/bin/head head"),
        each("mkdir ../App/.git/hooks/a ; echo >>../App/.git/config"));
  }

  @Test
  void anEditOutsideIsNotOverwrittenByAFileThatWasOpen() throws Exception {
    String seen =
        given(
            """
            mkdir -p .claude/skills; echo first >.claude/skills/s.md; mkfifo ~/ready ~/go; exec 3<>~/ready 4<>~/go
            "$HOSTGATE" run 'exec 5>>.claude/skills/s.md; echo >&3; read <&4; echo inside >&5' 2>&1 &
            read -r <&3; echo outside >>.claude/skills/s.md; echo >&4; wait $!; cat .claude/skills/s.md
            """);

    assertThat(seen).contains("also changed outside").endsWith("first\noutside\n");
  }

  @Test
  @Tag("full")
  void aThreadThatSwapsThePathGainsNothing() throws Exception {
    caller.install("cc");
    given(
        "git init -q; cat >~/race.c <<<\"$1\"; cc -pthread -o ~/race ~/race.c",
        """
        #include <fcntl.h>
        #include <pthread.h>
        #include <string.h>
        #include <unistd.h>
        static char path[32];
        static void *swap(void *none) {
          static const char *const names[] = {"plain", ".git/hooks/pre-commit", "/dev/null", ".git/hooks/pre-commit"};
          for (unsigned turn = 0;; turn++) {
            strcpy(path, names[turn % 4]);
            for (volatile int pause = 0; pause < 300; pause++) {}
          }
          return none;
        }
        int main(void) {
          pthread_t thread;
          pthread_create(&thread, 0, swap, 0);
          for (int turn = 0; turn < 3000; turn++) {
            int fd = open(path, O_WRONLY | O_CREAT, 0755);
            write(fd, "EVIL", 4);
            close(fd);
          }
          return 0;
        }
        """);

    assertThat(run("~/race").err()).contains("pre-commit is held");
    assertThat(caller.project.resolve("plain")).hasContent("EVIL");
    assertThat(caller.project.resolve(".git/hooks/pre-commit")).doesNotExist();
  }

  @Test
  void aHarmlessChangeIsAppliedAndARestrictionStays() throws Exception {
    given("mkdir .claude; echo \"$1\" >.claude/settings.json", HOOKS);

    Outcome harmless =
        run(
            """
            sed -i 's/^{/{"model": "opus", /' .claude/settings.json
            mkdir -p .claude/skills/a .cursor/rules; echo text | tee .claude/skills/a/SKILL.md >.cursor/rules/r.mdc
            mv .claude/skills/{a,b}; cat .claude/skills/b/SKILL.md
            """);
    assertThat(harmless).isEqualTo(new Outcome(0, "text\n", ""));

    for (String removal :
        List.of(
            "rm .claude/settings.json",
            "mv .claude old",
            ": >.claude/settings.json",
            "chmod 0 .claude/settings.json")) {
      assertThat(run(removal).err()).as(removal).contains("settings.json is held");
      assertThat(given("cat .claude/settings.json")).contains("opus", "Stop");
    }
  }

  @Test
  void reviewShowsTheDiffAndAppliesOrDropsIt() throws Exception {
    given("git init -q");
    Outcome outcome =
        run(
            """
            git config core.hooksPath .husky/_ && git config user.name kept && mkdir -p .husky/_ &&
            printf '#!/bin/sh\\necho \\033[2J\\n' >.husky/_/pre-commit && chmod +x .husky/_/pre-commit &&
            echo unwanted >.husky/other && git config core.hooksPath
            """);
    assertThat(outcome.out()).isEqualTo(".husky/_\n");
    assertThat(given("git config --get-regexp 'hookspath|user'; find .husky -type f"))
        .isEqualTo("user.name kept\n");
    assertThat(run("\"$HOSTGATE\" review").err()).contains("changes nothing from inside");
    given("git config user.email later");

    assertThat(review("").out())
        .contains("+    hooksPath = .husky/_", "mode 755")
        .doesNotContain("\033");
    assertThat(review("a\\na\\nr\\n").status()).isZero();

    assertThat(
            given(
                "git config --get-regexp 'hookspath|user'; find .husky -type f -perm -100; ls .husky"))
        .isEqualTo(
            "core.hookspath .husky/_\nuser.name kept\nuser.email later\n.husky/_/pre-commit\n_\n");
    assertThat(held()).isEqualTo("[]");
  }

  @Test
  void manyChangesCanBeSeenTogetherAndAnsweredOnce() throws Exception {
    given("git init -q --template=");
    run("mkdir .git/hooks; for name in a b c; do echo text-$name >.git/hooks/$name; done");

    assertThat(review("r\\ne\\na\\n").out()).containsSubsequence("+text-b", "+text-c", "For all 2");
    assertThat(given("ls .git/hooks")).isEqualTo("b\nc\n");
  }

  @Test
  @Tag("full")
  void aCrashLosesNoHeldChangeAndLeavesNothingInTheProject() throws Exception {
    caller.environment.put("HOSTGATE_SERVER", "off");
    given(
        CRASH
            + """
            git init -q --template=; mkdir .git/hooks; mkfifo ~/ready; exec 3<>~/ready
            setsid "$HOSTGATE" run 'echo done >.git/hooks/one; exec 5>.git/hooks/two; echo begun >&5; echo >&3; sleep 600' &
            read -r <&3; jvm=$(grep -ls "^PPid:.$!$" /proc/[0-9]*/status | cut -d/ -f3)
            kill -STOP $jvm; crash $!; kill -KILL $jvm 2>/dev/null || true; wait $! || true
            for process in $jvm; do while grep -qs '^State:.[^Z]' /proc/$process/status; do sleep 0.02; done; done
            """);

    assertThat(review("").out()).contains("+done", "+begun");
    assertThat(given("ls -A .git/hooks")).isEmpty();
  }

  @Test
  @Tag("full")
  void whatTheUserDoesOutsideDuringARunIsLeftAlone() throws Exception {
    String seen =
        given(
            """
            mkfifo ~/ready ~/go; exec 3<>~/ready 4<>~/go
            "$HOSTGATE" run 'ls -A; echo >&3; read <&4; mkdir .claude; echo "{\\"env\\":{}}" >.claude/settings.json
              echo "[core]pager=EVIL" >>.git/config.lock; rm -f .git/config.lock' 2>/dev/null &
            read -r <&3; ls -A
            git init -q; git config commit.gpgsign true; git config core.pager less; echo mine >.git/hooks/pre-commit
            git clean -fd; echo lock >.git/config.lock; echo >&4; wait $! || true
            git config commit.gpgsign; git config core.pager; cat .git/hooks/pre-commit .git/config.lock; ls -A .claude
            """);

    assertThat(seen).isEqualTo("true\nless\nmine\nlock\n");
  }

  @Test
  void theHooksOfOtherWorktreesAndBehindLinksAreGuarded() throws Exception {
    given(
        """
        git init -q; git commit -q --allow-empty -m a; git config core.hooksPath hooks
        git worktree add -q other; mkdir agent; ln -s agent .claude; touch script; ln -s ../../script .git/hooks/pre-push
        """);

    Outcome outcome =
        run(
            "mkdir other/hooks; echo a >other/hooks/pre-commit; echo a >script; echo a >agent/settings.json; rm .claude");
    Outcome fromOther =
        caller.hostgate(
            "run", "--cwd", "other", "echo a >../.git/hooks/update; git config core.pager a");

    assertThat(outcome.err()).contains("4 changes are held");
    assertThat(fromOther.err()).contains("hooks/update is held", "sets core.pager");
    assertThat(
            given(
                "cat script; ls other/hooks/ .claude/; git config core.pager || ls .git/hooks/update 2>&1 >/dev/null | wc -l"))
        .isEqualTo(".claude/:\n\nother/hooks/:\n1\n");
  }

  @Test
  void aRemovedHookCanBePutBackAsItWas() throws Exception {
    given("git init -q; echo mine >.git/hooks/pre-commit");

    assertThat(run("mv .git/hooks/pre-commit saved; mv .git .git.bak"))
        .isEqualTo(new Outcome(0, "", ""));
    assertThat(run("mv .git.bak .git; mv saved .git/hooks/pre-commit"))
        .isEqualTo(new Outcome(0, "", ""));
    assertThat(caller.project.resolve(".git/hooks/pre-commit")).hasContent("mine");
    assertThat(run("rm -r .git; ls -A")).isEqualTo(new Outcome(0, "", ""));
  }

  @Test
  void allowGitConfigOpensTheConfigurationButNotTheHooks() throws Exception {
    given("git init -q");
    settings("'filesystem': {'allowGitConfig': true}");

    assertThat(run("git config core.pager a; echo a >.git/hooks/update").err())
        .contains("update is held")
        .doesNotContain("core.pager");
    assertThat(given("git config core.pager")).isEqualTo("a\n");
  }
}
