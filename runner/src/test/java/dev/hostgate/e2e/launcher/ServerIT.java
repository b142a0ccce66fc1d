package dev.hostgate.e2e.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.CheckoutCopy;
import dev.hostgate.e2e.support.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server changes speed and nothing else. Each test has a copy of hostgate, and so its own. */
@Tag("full")
class ServerIT {
  /**
   * {@code pid} and {@code calls} read the status; {@code await} waits until a command succeeds;
   * {@code asleep} tells that a process has handled all that has reached it.
   */
  private static final String FUNCTIONS =
      """
      hostgate() { "$HOSTGATE" "$@"; }
      pid() { [[ $(hostgate server status) =~ process\\ ([0-9]+) ]] && echo "${BASH_REMATCH[1]}"; }
      calls() { [[ $(hostgate server status) =~ ([0-9]+)\\ call ]] && echo "${BASH_REMATCH[1]}"; }
      await() { until "$@"; do sleep 0.02; done; }
      asleep() { ! grep -qs '^State:.[RD]' /proc/$1/task/*/status; }
      host() { [[ $(hostgate check --json "$@") =~ \\"host\\":\\"([^\\"]*) ]] && echo "${BASH_REMATCH[1]}"; }
      """;

  private Caller caller;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch);
    caller.environment.put(
        "HOSTGATE", CheckoutCopy.copyTo(caller.scratch.resolve("a copy")).toString());
  }

  @AfterEach
  void stop() throws Exception {
    assertThat(caller.hostgate("server", "stop").status()).isZero();
  }

  @Test
  void itsAnswersEqualTheColdOnes() throws Exception {
    caller.withSandbox("bwrap");
    String calls =
        """
        try() { hostgate "$@"; echo "status $?"; }
        export WHERE=$'é.test'
        try check 'curl "$WHERE"; git push'
        try check --json --deny a.test --allow '*.com' 'curl a.test'
        try check --alow x
        try check $'\\xff'
        printf 'curl a.test #%0300000d\\n' 0 | try check --json -
        printf 'a\\0b' | try check -
        echo 'cat; echo "$WHERE"; exit 4' | try run -
        echo piped | try run 'cat; echo three >&3; echo seven >&7; curl -s a.test' 3>&1 7>&1
        try run --help
        printf '{"tool_name":"Bash","tool_input":{"command":"echo é\\177 %0100000d"}}' 0 | try hook codex
        echo '{"tool_' | try hook pi
        """;

    Outcome cold =
        script("export HOSTGATE_SERVER=off\n" + calls + "hostgate server status >status");
    assertThat(caller.project.resolve("status")).hasContent("No server is running.");
    Outcome warm = script(calls + "calls >status");

    assertThat(warm).isEqualTo(cold);
    assertThat(warm.out()).contains("xn--9ca.test", "status 3", "status 4", "piped\nthree\nseven");
    assertThat(caller.project.resolve("status")).hasContent("11");
  }

  @Test
  void aHooksInputThatNeverEndsIsADenial() throws Exception {
    Outcome outcome =
        script(
            """
            hostgate check true >/dev/null; mkfifo in; exec <>in
            echo '{"tool_name": "Read"}' >in
            HOSTGATE_HOOK_TIMEOUT=3 hostgate hook pi; echo "status $? after $(calls) call"
            """);

    assertThat(outcome.out()).contains("\"block\":true", "did not end", "status 0 after 2 call");
  }

  @Test
  void handsBackWhatNeedsTheCallersOwnProcess() throws Exception {
    Outcome outcome =
        script(
            """
            hostgate check true >/dev/null
            echo 'curl a.test' >x.sh; host 'bash /proc/self/cwd/x.sh'
            echo '{"sandbox": {"network": {"deniedDomains": ["b.test"]}}}' >deny.json
            hostgate check --settings /dev/stdin 'curl b.test' <deny.json >/dev/null; echo $?
            coproc hostgate check --json --batch
            echo '{"command": "ls"}' >&"${COPROC[1]}"; read -r answer <&"${COPROC[0]}"; echo "${answer:0:17}"
            calls
            """);

    assertThat(outcome.out()).isEqualTo("a.test\n3\n{\"decision\":\"off\"\n1\n");
  }

  @Test
  void anEditCountsOnTheNextCall() throws Exception {
    caller.install("git");
    Outcome outcome =
        script(
            """
            git init -q; git remote add origin https://a.test/x; host 'git push'
            git remote set-url origin https://b.test/x; host 'git push'
            mkdir -p ~/.config/hostgate
            for host in b c; do
              echo '{"sandbox": {"network": {"deniedDomains": ["'$host'.test"]}}}' >~/.config/hostgate/settings.json
              hostgate check 'git push' >/dev/null; echo $?
            done
            calls
            """);

    assertThat(outcome.out()).isEqualTo("a.test\nb.test\n3\n1\n4\n");
  }

  @Test
  void aNewBuildOrAnEditedSourceCountsOnTheNextCall() throws Exception {
    caller.mock(caller.bin.resolve("mvn"), "echo '[ERROR] as edited'; exit 1");
    Outcome outcome =
        script(
            """
            host 'curl a.test'; first=$(pid)
            cd "${HOSTGATE%/*}/target/builds"; cp -a build.* build.new; ln -sfn build.new current; cd "$OLDPWD"
            host 'curl b.test'; [[ $(pid) != "$first" ]] && calls
            await test ! -e /proc/$first/cwd
            second=$(pid); echo >>"${HOSTGATE%/*}/runner/src/main/java/dev/hostgate/cli/Main.java"
            await asleep $second
            hostgate check true; touch "${HOSTGATE%/*}/target/builds/current/stamp"
            """);

    assertThat(outcome.out()).isEqualTo("a.test\nb.test\n1\n");
    assertThat(outcome.err()).contains("as edited");
  }

  @Test
  void thirtyTwoClientsAtOnceEachGetTheirOwnAnswer() throws Exception {
    Outcome outcome =
        script(
            """
            hostgate check true >/dev/null
            for client in {1..32}; do
              for round in {1..5}; do
                [[ $(NAME=$client-$round host 'curl $NAME.test') == $client-$round.test ]] || echo wrong
              done &
            done
            wait; calls
            """);

    assertThat(outcome.out()).isEqualTo("161\n");
  }

  @Test
  void clientsThatFindNoServerShareTheOneThatIsStarting() throws Exception {
    Outcome outcome =
        script(
            """
            hostgate check true >/dev/null; hostgate server stop >/dev/null
            for client in {1..8}; do hostgate check true >/dev/null & done
            wait; calls
            """);

    assertThat(Integer.parseInt(outcome.out().strip())).isGreaterThan(4);
  }

  @Test
  void aCallerWithOtherRightsGetsAnotherServer() throws Exception {
    Outcome outcome =
        script(
            """
            hostgate check true >/dev/null; setpriv --no-new-privs "$HOSTGATE" check true >/dev/null
            hostgate server status | grep -c ': 1 call'
            """);

    assertThat(outcome.out()).isEqualTo("2\n");
  }

  @Test
  void aHookWhoseServerIsFrozenAndWhoseInputNeverEndsStillDenies() throws Exception {
    Outcome outcome =
        script(
            """
            hostgate check true >/dev/null; first=$(pid); mkfifo in; exec <>in
            HOSTGATE_HOOK_TIMEOUT=3 hostgate hook pi <&0 &
            await grep -q ^2 /proc/$first/cwd/calls; await asleep $first; kill -STOP $first; wait $!
            """);

    assertThat(outcome.out()).contains("\"block\":true", "within 3 seconds");
  }

  @Test
  void aFrozenServerDoesNotHoldUpACommandsOwnLoopback() throws Exception {
    caller.withSandbox("bwrap");
    Outcome outcome =
        script(
            """
            mkfifo ready go; exec 3<>ready 4<>go
            hostgate run 'echo >&3; read -r <&4; : 2>/dev/null </dev/tcp/127.0.0.1/1; echo went on' &
            read -r <&3; kill -STOP $(pid); echo >&4; wait $!; shopt -s dotglob; echo *
            """);

    assertThat(outcome.out()).isEqualTo("went on\ngo ready\n");
    assertThat(outcome.err()).contains("the server ended or was stopped");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kill -s KILL $first",
        "kill -s STOP $first",
        "rm -r \"$folder\" $(/usr/bin/find \"${folder%/*}\" -maxdepth 1 -samefile \"$folder/socket\")",
        "hostgate server stop"
      })
  void losingTheServerCostsOneSlowerCall(String loss) throws Exception {
    Outcome outcome =
        script(
            """
            host 'curl a.test'; first=$(pid); folder=$(cd -P /proc/$first/cwd && pwd)
            eval "$1" >/dev/null
            echo 'curl b.test' | host -; host 'curl c.test'
            [[ $(pid) != "$first" ]] && calls
            hostgate server stop >/dev/null; await test ! -e /proc/$first/cwd -a ! -e "$folder"
            """,
            loss);

    assertThat(outcome).isEqualTo(new Outcome(0, "a.test\nb.test\nc.test\n2\n", ""));
  }

  @Test
  void cannotBeAttachedToHoldsNothingOfItsCallerAndExitsWhenIdle() throws Exception {
    Outcome outcome =
        script(
            """
            held=$(SECRET=hunter2 HOSTGATE_SERVER_IDLE=4 hostgate check true 2>&1 5>&1)
            first=$(pid) || exit; folder=$(cd -P /proc/$first/cwd && pwd)
            stat -c %a "$folder" "${folder%/*}" "${folder%/*/*}"
            [[ ! -e /tmp/.java_pid$first ]] || echo attachable
            grep -rlsa hunter2 /proc/$first/environ /proc/$first/cmdline "$folder"
            await test ! -e "$folder"; hostgate server status
            """);

    assertThat(outcome.out()).isEqualTo("700\n700\n700\nNo server is running.\n");
  }

  @Test
  void aCallerWhoSeesOtherFilesGetsAnotherServer() throws Exception {
    caller.withSandbox("bwrap");
    Files.writeString(caller.project.resolve("x.sh"), "curl outer.test");
    Files.writeString(caller.project.resolve("inner.sh"), "curl inner.test");

    Outcome outcome =
        script(
            """
            host 'sh x.sh'
            bwrap --dev-bind / / --unshare-pid --proc /proc --bind inner.sh "$PWD/x.sh" "$HOSTGATE" check 'sh x.sh'
            calls
            """);

    assertThat(outcome.out())
        .startsWith("outer.test\n")
        .containsOnlyOnce("outer")
        .contains("inner.test")
        .endsWith("\n1\n");
  }

  @Test
  void aSandboxedCommandCanNeitherReachItNorPoseAsOne() throws Exception {
    caller.withSandbox("bwrap");
    caller.environment.put(
        "XDG_RUNTIME_DIR", Files.createDirectory(caller.scratch.resolve("run")).toString());

    Outcome outcome =
        script(
            """
            hostgate check true >/dev/null; export FOLDER=$(cd -P /proc/$(pid)/cwd && pwd)
            hostgate run '
              [[ -e $FOLDER/socket ]] || echo hidden
              mkdir -p "${FOLDER%/*}/mine" 2>/dev/null || echo read-only
              "$HOSTGATE" check --json "curl a.test" | grep -c a.test
              "$HOSTGATE" server status' 2>/dev/null
            calls
            """);

    assertThat(outcome.out()).isEqualTo("hidden\nread-only\n1\nNo server is running.\n2\n");
  }

  @Test
  void aRuntimeFolderThatIsNotTheUsersOwnIsNeverUsed() throws Exception {
    caller.withSandbox("bwrap");

    // In a /tmp of its own, where that folder is a link to one that commands can write.
    Outcome outcome =
        script(
            """
            bwrap --dev-bind / / --unshare-pid --proc /proc --tmpfs /tmp --bind "$1" "$1" \\
              --symlink "$PWD" /tmp/hostgate-$EUID \\
              "$HOSTGATE" check 'curl a.test'
            """,
            caller.scratch.toString());

    assertThat(outcome.out()).contains("a.test");
    assertThat(caller.project).isEmptyDirectory();
  }

  private Outcome script(String script, String... arguments) throws Exception {
    return caller.script(FUNCTIONS + script, arguments);
  }
}
