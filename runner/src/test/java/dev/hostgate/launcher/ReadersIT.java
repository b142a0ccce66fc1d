package dev.hostgate.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The smaller fence of a command that only reads. */
class ReadersIT extends Sandboxed {
  /** Ends a command with one that is no reader, so that it gets the ordinary fence. */
  private static final String AS_WRITER = "; touch /dev/null";

  @BeforeEach
  void findTheSystemsOwnPrograms() {
    caller.environment.put("PATH", "/usr/bin:/bin");
  }

  @Test
  void seesNoMountPointAndNothingWritable() throws Exception {
    given("git init -q");
    String writable = "grep -E '^([^ ]+ ){4}(" + caller.project + "|/tmp) rw' /proc/self/mountinfo";

    assertThat(run("ls -A; " + writable).out()).isEqualTo(".git\n");
    assertThat(run("ls -A; " + writable + AS_WRITER).out()).contains(".claude", "/tmp rw");
  }

  @Test
  void readsNoMoreAndNoLessThanAWriter() throws Exception {
    given(
        """
        mkdir -p ~/.ssh ~/.aws ~/.local/share/keyrings ~/papers/public ~/.config/hostgate
        for file in ~/{.ssh/id_rsa,.aws/credentials,.netrc,.local/share/keyrings/a,papers/a} .env; do
          echo hunter2 >$file
        done
        printf 'registry=https://npm.test/\\n_authToken=hunter2\\n' >~/.npmrc
        echo public >~/papers/public/a; echo hosts >~/.ssh/known_hosts; ln -s ~/.ssh planted
        """);
    settings(
        "'filesystem': {'denyRead': ['~/papers', '.env'], 'allowRead': ['~/papers/public', 'planted']}");
    caller.environment.put("A_TOKEN", "hunter2");
    String command =
        """
        grep -Rsa 'hunter[2]' ~ . /proc/[0-9]*/environ; cat ~/papers/public/a ~/.ssh/known_hosts
        grep . ~/.npmrc; ls -A /run /tmp/hostgate-$UID/{fence,servers} .env/; cat .env; true\
        """;

    Outcome outcome = run(command);

    assertThat(outcome.out()).isEqualTo("public\nhosts\nregistry=https://npm.test/\n/run:\n");
    assertThat(outcome.err()).contains("a command could have made the link");
    assertThat(run(command + AS_WRITER)).isEqualTo(outcome);
  }

  @Test
  void findsWhatAnEarlierCommandPutInACache() throws Exception {
    given("mkdir -p ~/.cargo/registry");
    run("mkdir -p ~/.cargo/registry/src; echo crate >~/.cargo/registry/src/lib.rs");

    assertThat(run("cat ~/.cargo/registry/src/lib.rs").out()).isEqualTo("crate\n");
  }

  @Test
  void isToldOfACredentialFileInTheProject() throws Exception {
    given("echo hunter2 >netrc");
    caller.environment.put("NETRC", caller.project + "/netrc");

    assertThat(run("cat netrc").err()).contains("Permission denied", "the sandbox hides");
  }

  @ParameterizedTest
  @CsvSource({".", "~"})
  void doesNotSeeAKeyThatArrivesInAnEmptyFolder(String project) throws Exception {
    String script =
        """
        mkdir ~/.ssh; mkfifo ../bin/{in,out}; exec 3<>../bin/in 4<>../bin/out; cd %s
        "$HOSTGATE" run 'echo >&4; head -1 <&3; cat ~/.ssh/id; true' &
        read -r <&4; echo hunter2 >~/.ssh/id; echo go >&3; wait $!
        """;

    assertThat(given(script.formatted(project))).isEqualTo("go\n");
  }

  @Test
  void keepsNoOtherRunsMountPointsInPlace() throws Exception {
    String script =
        """
        mkfifo ../bin/{out,3,4}; exec 3<>../bin/3 4<>../bin/4 5<>../bin/out
        "$HOSTGATE" run 'echo >&5; read <&3' & writer=$!; read -r <&5
        "$HOSTGATE" run 'echo >&5; head -1 <&4' & read -r <&5
        echo >&3; wait $writer; ls -A; echo reading >&4; wait $!
        """;

    assertThat(given(script)).isEqualTo("reading\n");
  }

  @Test
  void findsADeviceThatIsAllowed() throws Exception {
    String device = given("find /dev -maxdepth 1 -type c -name '*kmsg' -o -name mqueue | head -1");
    settings("'filesystem': {'allowWrite': ['/dev/kmsg', '/dev/mqueue']}");

    assertThat(run("ls -d " + device).status()).isZero();
  }

  @Test
  void writesToTheCallersOwnDescriptors() throws Exception {
    given("\"$HOSTGATE\" run 'echo out; echo more >&5' >out 5>more");

    assertThat(given("cat out more")).isEqualTo("out\nmore\n");
  }

  @Test
  void clearsAwayWhatAKilledRunHasLeft() throws Exception {
    given(
        CRASH
            + """
        mkfifo ../bin/pipe; setsid "$HOSTGATE" run 'echo; exec sleep 600' >../bin/pipe &
        exec <../bin/pipe; read -r; crash $!; cat
        """);
    assertThat(caller.project.resolve(".claude")).exists();

    run("true");

    assertThat(caller.project).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"TERM $!, 143", "INT -$!, 130", "HUP -$!, 129", "KILL $!, 137"})
  void endsOnASignal(String target, int status) throws Exception {
    // The pipe gives end of file only when no process of the command is left to hold it.
    String script =
        """
        mkfifo ../bin/pipe
        env --default-signal setsid "$HOSTGATE" run 'echo; sleep 600 | cat; echo survived' >../bin/pipe &
        exec <../bin/pipe; read -r; sleep 0.2; kill -%s; cat; wait $!
        """;

    Outcome outcome = caller.script(script.formatted(target));

    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.status()).isEqualTo(status);
  }

  @Test
  void inheritsWhatPlainBashWould() throws Exception {
    String command =
        "printenv -0; pwd; cat - /dev/fd/7; echo /proc/self/fd/*; grep SigIgn /proc/self/status";
    String script = Parity.SCRIPT.replace(".:$PATH", "$PATH");

    assertThat(caller.script(script, command, caller.launcher(), "run").out().split("\0"))
        .containsExactlyInAnyOrder(caller.script(script, command, "bash", "-c").out().split("\0"));
  }
}
