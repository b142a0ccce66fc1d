package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.CheckoutCopy;
import dev.hostgate.e2e.support.InheritedState;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.RecordingServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds with the network off, for each sandbox program and each kind of user. */
@ParameterizedClass(name = "{0} as {1}, sanitized: {2}")
@MethodSource("setups")
@Tag("full")
class SandboxIT {
  private static final Pattern WARNING = Pattern.compile("hostgate: warning: using unshare.*\n");

  /** Starts a command as the leader of a process group, and waits until it says it is ready. */
  private static final String START =
      """
      mkfifo ready go
      exec 3<>ready
      env --default-signal setsid "$HOSTGATE" run "$1" &
      read -r <&3
      """;

  @Parameter(0)
  String sandbox;

  @Parameter(1)
  String user;

  @Parameter(2)
  boolean sanitized;

  private Caller caller;

  static List<Arguments> setups() {
    List<Arguments> setups = new ArrayList<>();
    for (String user : Caller.ROOT ? List.of("root", "nobody") : List.of("this user")) {
      setups.add(Arguments.of("bwrap", user, false));
      setups.add(Arguments.of("unshare", user, false));
    }
    setups.add(Arguments.of("bwrap", Caller.ROOT ? "root" : "this user", true));
    return setups;
  }

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch);
    if (user.equals("nobody")) {
      caller.asNobody();
    }
    if (sanitized) {
      caller.environment.put("HOSTGATE", CheckoutCopy.sanitizedLauncher().toString());
    }
    caller.withSandbox(sandbox);
  }

  @Test
  void keepsTheCommandFromTheServer() throws Exception {
    try (RecordingServer server = new RecordingServer()) {
      assertThat(caller.script("curl -sS " + server.address()).out())
          .isEqualTo(RecordingServer.ANSWER);

      Outcome outcome = caller.hostgate("run", "curl -sS " + server.address());

      assertThat(server.requests()).isEqualTo(1);
      assertThat(outcome.status()).isEqualTo(7);
      assertThat(outcome.err()).contains("policy", "net allow " + server.address());
      assertThat(outcome.err().contains("only the network is sandboxed"))
          .isEqualTo(sandbox.equals("unshare"));
    }
  }

  @Test
  void leavesAWorkingLoopbackAndNoOtherInterface() throws Exception {
    Files.writeString(
        caller.project.resolve("Echo.java"),
        """
        class Echo {
          public static void main(String[] args) throws Exception {
            var server = new java.net.ServerSocket(0, 1, java.net.InetAddress.getByName("127.0.0.1"));
            new java.net.Socket("127.0.0.1", server.getLocalPort()).getOutputStream().write(42);
            System.out.println(server.accept().getInputStream().read());
          }
        }
        """);

    Outcome outcome =
        caller.hostgate(
            "run", "$JAVA_HOME/bin/java -XX:-UsePerfData Echo.java; ip -o link show up");

    assertThat(outcome.out()).startsWith("42\n1: lo:").hasLineCount(2);
  }

  @Test
  void keepsOnlyTheCapabilitiesForOrdinaryWork() throws Exception {
    String work =
        "mkdir d; echo kept >d/f; chown -R 12:34 d; chmod 0 d/f d; cat d/f; stat -c %u:%g d/f;";
    String report =
        "grep -E '^(CapPrm|NoNewPrivs)' /proc/self/status; echo $PPID; id -u;"
            + " test -w /proc/sys/kernel/core_pattern || echo read-only";
    boolean root = user.equals("root");

    Outcome outcome = caller.hostgate("run", root ? work + report : report);

    assertThat(outcome.out())
        .matches(
            (root ? "kept\n12:34\nCapPrm:\t00000000800024fb\n" : "CapPrm:\t0{16}\n")
                + "NoNewPrivs:\t1\n1\n"
                + caller.script("id -u").out()
                + "read-only\n");
  }

  @Test
  void behavesAsPlainBash() throws Exception {
    Outcome outcome =
        caller.script(InheritedState.SCRIPT, InheritedState.COMMAND, caller.launcher(), "run");

    assertThat(withoutWarning(outcome)).isEqualTo(InheritedState.underPlainBash(caller));
  }

  @Test
  void reportsDeathBySignalWithoutAMessage() throws Exception {
    Outcome outcome = caller.hostgate("run", "kill -TERM $$; echo survived");

    assertThat(withoutWarning(outcome)).isEqualTo(new Outcome(143, "", ""));
  }

  @Test
  void deliversEachSignalToTheTrapsOnce() throws Exception {
    String command =
        """
        exec 4<>go
        trap 'echo INT; echo >&3' INT
        trap 'echo TERM; exit 9' TERM
        echo >&3
        while :; do read -r -t 0.05 <&4; done
        """;
    // The second INT goes to the whole group, as Ctrl-C does.
    String script =
        """
        kill -INT $!; read -r <&3
        kill -INT -$!; read -r <&3
        kill -TERM $!; wait $!
        """;

    Outcome outcome = caller.script(START + script, command);

    assertThat(withoutWarning(outcome)).isEqualTo(new Outcome(9, "INT\nINT\nTERM\n", ""));
  }

  @ParameterizedTest
  @CsvSource({"TERM $!, 143", "INT -$!, 130"})
  void aSignalWhileTheSandboxStartsEndsTheRun(String target, int status) throws Exception {
    Path real = caller.bin.resolve(sandbox).toRealPath();
    caller.mock(
        caller.bin.resolve(sandbox),
        "[[ $* != *--sandbox-init* ]] || { echo >&3; read -r <%s/go; }; exec %s \"$@\""
            .formatted(caller.project, real));

    Outcome outcome =
        caller.script(
            START + "kill -" + target + "; exec 4<>go; echo >&4; wait $!",
            "sleep 600 | cat; echo forever");

    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.status()).isEqualTo(status);
  }

  /** On one processor, a launcher that yields to all others sees the signal and the end at once. */
  @ParameterizedTest
  @CsvSource({"true, 129", "trap 'exit 9' HUP, 9"})
  void keepsTheStatusOfACommandThatEndsBeforeTheLauncherWakes(String trap, int status)
      throws Exception {
    caller.install("taskset").install("chrt");
    String script =
        """
        read -r _ processors < <(grep Cpus_allowed_list /proc/self/status)
        taskset -p -c "${processors%%[-,]*}" $$ >/dev/null
        """
            + START
            + "until grep -q '^State:.S' /proc/$!/status; do sleep 0.02; done\n"
            + "chrt --idle -p 0 $!; kill -HUP -$!; wait $!";

    Outcome outcome = caller.script(script, trap + "; echo >&3; sleep 600 & wait");

    assertThat(outcome.status()).isEqualTo(status);
  }

  @Test
  void killingTheLauncherEndsTheCommand() throws Exception {
    // The pipe gives end of file only when no process of the command is left to hold it.
    Outcome outcome =
        caller.script(
            START + "exec 4<go; kill -KILL $!; cat <&4; echo ended",
            "echo >&3; exec 4>go; sleep 600 & sleep 600");

    assertThat(outcome.out()).isEqualTo("ended\n");
  }

  /** The stand-in is as a sandbox program whose child has not yet asked to die with it. */
  @Test
  void killingTheLauncherWhileTheSandboxStartsEndsTheCommand() throws Exception {
    Path real = caller.bin.resolve(sandbox).toRealPath();
    caller.mock(
        caller.bin.resolve(sandbox),
        """
        [[ $* == *--sandbox-init* ]] || exec %1$s "$@"
        (exec 4>go; until [[ -e killed ]]; do sleep 0.02; done; %1$s "$@"; exit) & wait
        """
            .formatted(real));

    Outcome outcome =
        caller.script(
            START.replace("read -r <&3", "exec 4<go")
                + "kill -KILL $!; wait $!; touch killed; cat <&4; echo ended",
            "sleep 600");

    assertThat(outcome.out()).isEqualTo("ended\n");
  }

  @ParameterizedTest
  @CsvSource({"TERM $!, 143", "INT -$!, 130", "HUP -$!, 129", "ALRM $!, 142", "KILL -$!, 137"})
  void endsOnASignal(String target, int status) throws Exception {
    Outcome outcome =
        caller.script(
            START + "exec 4<go; kill -" + target + "; cat <&4; wait $!",
            "echo >&3; exec 4>go; exec sleep 600");

    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.status()).isEqualTo(status);
  }

  /** Each signal is aimed at a later moment of the start than the one before. */
  @Test
  void missesNoSignalWhileTheCommandStarts() throws Exception {
    String script =
        """
        "$HOSTGATE" run true; set -m
        for ((turn = 0; turn < 60; turn++)); do
          "$HOSTGATE" run 'exec sleep 600' & sleep "0.0$((turn / 20))$((turn % 20 / 2))"
          kill -TERM -- $( ((turn % 2)) && echo -)$!; wait $!; echo $?
        done >all 2>/dev/null; sort -u all
        """;

    assertThat(caller.script(script).out()).isEqualTo("143\n");
  }

  @Test
  void stopsAndContinuesAsAJob() throws Exception {
    String script =
        """
        set -m
        "$HOSTGATE" run 'kill -TSTP $$; echo resumed' & wait $!; echo $?; kill -CONT $!
        # wait -f can return the status of the stop.
        while [[ -e /proc/$! ]]; do sleep 0.01; done; wait $!; echo $?
        mkfifo ready; exec 3<>ready
        "$HOSTGATE" run 'trap "echo trapped; exit 4" TSTP; echo >&3; sleep 600 & wait' &
        read -r <&3; kill -TSTP $!; wait $!; echo $?
        """;

    assertThat(caller.script(script).out()).isEqualTo("148\nresumed\n0\ntrapped\n4\n");
  }

  @Test
  void ctrlCReachesACommandThatHasLeftTheProcessGroup() throws Exception {
    caller.install("timeout");
    Outcome outcome =
        caller.script(
            START + "kill -INT -$!; wait $!", "timeout 600 bash -c 'echo >&3; exec sleep 600'");

    assertThat(outcome.status()).isEqualTo(130);
  }

  @Test
  void aClosedStreamStaysClosedAndAnIgnoredChildSignalIgnored() throws Exception {
    String script =
        "env --ignore-signal=CHLD,PIPE \"$@\" 'grep SigIgn /proc/self/status; [[ -e /dev/fd/0 ]]; echo $?' <&-";

    assertThat(caller.script(script, caller.launcher(), "run").out())
        .isEqualTo(caller.script(script, "bash", "-c").out());
  }

  /** A subreaper inherits whatever its descendants fail to collect. */
  @Test
  void leavesNoProcessBehind() throws Exception {
    caller.hostgate("run", "true");
    String parent =
        """
        import ctypes, os, subprocess, sys
        ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)
        subprocess.call([sys.argv[1], "run", "sleep 600 & (sleep 600 &); kill $$"])
        print(repr(open(f"/proc/self/task/{os.getpid()}/children").read()))
        """;

    assertThat(caller.script("/usr/bin/python3 -c \"$1\" \"$HOSTGATE\"", parent).out())
        .isEqualTo("''\n");
  }

  private static Outcome withoutWarning(Outcome outcome) {
    return new Outcome(
        outcome.status(), outcome.out(), WARNING.matcher(outcome.err()).replaceFirst(""));
  }
}
