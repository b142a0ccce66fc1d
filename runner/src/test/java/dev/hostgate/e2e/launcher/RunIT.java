package dev.hostgate.e2e.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.CheckoutCopy;
import dev.hostgate.e2e.support.InheritedState;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.RecordingServer;
import dev.hostgate.redaction.SecretNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The three decisions, carried out by the real launcher. */
class RunIT {
  private Caller caller;
  private RecordingServer server;
  private String curl;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch);
    server = new RecordingServer();
    curl = "curl -sS " + server.address();
  }

  @AfterEach
  void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void withoutASandboxTheOpenNetworkRunsWithAWarning() throws Exception {
    caller.environment.put("HOSTGATE_NET", "1");
    Outcome outcome = caller.hostgate("run", "--allow", server.address(), curl);

    assertThat(outcome.out()).isEqualTo(RecordingServer.ANSWER);
    assertThat(outcome.err()).contains("without the sandbox", "apt-get install bubblewrap");
  }

  @Test
  void anAllowedHostIsReached() throws Exception {
    Outcome outcome =
        caller.withSandbox("bwrap").hostgate("run", "--allow", server.address(), curl);

    assertThat(outcome).isEqualTo(new Outcome(0, RecordingServer.ANSWER, ""));
    assertThat(server.requests()).isEqualTo(1);
  }

  @Test
  void aDeniedHostSpawnsNothing() throws Exception {
    Outcome outcome =
        caller.withSandbox("bwrap").hostgate("run", "--deny", "127.0.0.1", "touch x; " + curl);

    assertThat(outcome.status()).isEqualTo(126);
    assertThat(outcome.err()).contains("refused", "127.0.0.1", "--deny");
    assertThat(caller.project).isEmptyDirectory();
    assertThat(server.requests()).isZero();
  }

  @Test
  void onBehavesAsPlainBash() throws Exception {
    caller.withSandbox("bwrap").environment.put("HOSTGATE_NET", "1");

    assertThat(
            caller.script(InheritedState.SCRIPT, InheritedState.COMMAND, caller.launcher(), "run"))
        .isEqualTo(InheritedState.underPlainBash(caller));
  }

  @ParameterizedTest
  @CsvSource({"1", "0"})
  void noVariableOfTheLauncherOrItsShellTakesThePlaceOfTheCallers(String sandbox) throws Exception {
    caller.withSandbox("bwrap").environment.put("HOSTGATE_SANDBOX", sandbox);
    Set<String> names = new TreeSet<>(caller.script("compgen -v").out().lines().toList());
    try (Stream<Path> scripts = Files.list(Path.of("src/main/shell"))) {
      for (Path script : Stream.concat(scripts, Stream.of(CheckoutCopy.launcher())).toList()) {
        names.addAll(List.of(Files.readString(script).split("\\W+")));
      }
    }
    // These lead bash or hostgate elsewhere, tell the time, or are removed.
    names.removeIf(
        name -> name.matches("\\d.*||BASH_(ENV|SOURCE)|EPOCH.*|SECONDS|HOSTGATE.*|.*_(HOME|DIR)"));
    names.removeIf(name -> sandbox.equals("1") && SecretNames.isSecret(name));
    names.removeAll(caller.environment.keySet());
    String script = "exec env " + String.join("=7 ", names) + "=7 \"$@\"";
    String command = "env -0";

    Outcome outcome = caller.script(script, caller.launcher(), "run", command);

    assertThat(outcome.out()).contains("\0steps=7\0");
    assertThat(outcome.out().split("\0"))
        .containsExactlyInAnyOrder(caller.script(script, "bash", "-c", command).out().split("\0"));
  }

  @Test
  void withTheSandboxOffTheCommandReplacesTheLauncher() throws Exception {
    caller.environment.put("HOSTGATE_SANDBOX", "0");

    Outcome outcome = caller.script("echo $$; exec \"$HOSTGATE\" run 'echo $$; kill -INT $$'");

    assertThat(outcome.out()).matches("([0-9]+\n)\\1");
    assertThat(outcome.status()).isEqualTo(130);
  }

  @Test
  void aFailureThatNeededNoNetworkGetsNoNote() throws Exception {
    Files.writeString(caller.project.resolve("file"), "text\n");

    assertThat(caller.withSandbox("bwrap").hostgate("run", "grep absent file"))
        .isEqualTo(new Outcome(1, "", ""));
  }

  @Test
  void aFailureOfUnreadCodeIsNotBlamedOnTheSandbox() throws Exception {
    caller.withSandbox("bwrap").environment.merge("PATH", ":/usr/bin", String::concat);

    for (String command : List.of("python3 -c 'assert 1 == 2'", "no-such-program", "fi")) {
      assertThat(caller.hostgate("run", command))
          .isEqualTo(caller.script("bash -c \"$1\"", command));
    }
  }

  @Test
  void anUnresolvedDestinationIsNotedThoughTheCommandSucceeds() throws Exception {
    caller.withSandbox("bwrap").mock(caller.bin.resolve("pick"), "echo " + server.address());

    Outcome outcome = caller.hostgate("run", "curl -s \"$(pick)\" || true");

    assertThat(outcome.err()).contains("curl", "policy", "HOSTGATE_HOSTS=");
    assertThat(outcome.status()).isZero();
    assertThat(server.requests()).isZero();
  }

  @Test
  void aBlockedHostIsNotedThoughAPipelineHidTheFailure() throws Exception {
    caller.withSandbox("bwrap").mock(caller.bin.resolve("curl"), "exit 6");

    Outcome outcome = caller.hostgate("run", "curl -s https://other.test | cat");

    assertThat(outcome.status()).isZero();
    assertThat(outcome.err()).contains("other.test", "policy", "--allow");
    assertThat(caller.hostgate("run", "--no-ask", "curl -s https://other.test").err())
        .contains("hostgate net request other.test")
        .doesNotContain("--allow", "net allow");
  }

  @Test
  void loopbackIsNotedOnlyIfTheMachineHasAServerThere() throws Exception {
    assertThat(caller.withSandbox("bwrap").hostgate("run", curl + " 2>/dev/null | cat").err())
        .contains("blocked " + server.address() + " (curl)");
    server.close();
    assertThat(caller.hostgate("run", curl + " 2>/dev/null")).isEqualTo(new Outcome(7, "", ""));
  }

  @Test
  void offDoesNotRunWithoutASandbox() throws Exception {
    Outcome outcome = caller.hostgate("run", "touch x; " + curl);

    assertNotRun(outcome, "apt-get install bubblewrap");
  }

  @Test
  void aSandboxProgramOfTheProjectIsNotUsed() throws Exception {
    caller.mock(caller.project.resolve("tools/bwrap"), "touch x");
    caller.environment.put("PATH", "tools:" + caller.project + "/tools:" + caller.bin);

    assertNotRun(caller.hostgate("run", curl), "only inside the project");
  }

  @Test
  void anUnusableBwrapGivesItsRemedyAndWayToUnshare() throws Exception {
    caller.mock(
        caller.bin.resolve("bwrap"),
        "echo 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2; exit 1");
    assertNotRun(caller.hostgate("run", "touch x"), "bwrap-userns-restrict");

    Outcome outcome = caller.withSandbox("unshare").hostgate("run", "echo ran");

    assertThat(outcome.out()).isEqualTo("ran\n");
    assertThat(outcome.err()).contains("only the network is sandboxed", "bwrap-userns-restrict");
  }

  @Test
  void theSandboxesOwnFailureIsNotTakenForTheCommands() throws Exception {
    Path real = caller.withSandbox("bwrap").bin.resolve("bwrap").toRealPath();
    caller.mock(caller.bin.resolve("bwrap"), "[[ $* == *' probe '* ]] && exec " + real + " \"$@\"");

    assertNotRun(caller.hostgate("run", "touch x"), "the sandbox failed to start");
  }

  @ParameterizedTest
  @CsvSource({"131071, 0", "131072, 1", "4194304, 0"})
  void runsABigCommandByteForByte(int size, String network) throws Exception {
    caller.withSandbox("bwrap").environment.put("HOSTGATE_NET", network);
    caller.environment.putAll(Map.of("LC_ALL", "C.UTF-8", "script", "mine"));
    String head = "printf %s \"$BASH_EXECUTION_STRING\"; echo /proc/self/fd/*; exit 3 # é\1\177";
    String command = head + "x".repeat(size - head.getBytes(UTF_8).length - 2) + "\n\n";
    Path file = Files.writeString(caller.project.resolve("big"), command);
    String descriptors = caller.script("echo /proc/self/fd/*").out();

    Outcome outcome = caller.script("\"$HOSTGATE\" run - <big");

    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.status()).isEqualTo(3);
    assertThat(outcome.out().equals(Files.readString(file, ISO_8859_1) + descriptors)).isTrue();
  }

  @Test
  void aLowLimitOnDescriptorsIsTheCommandsToo() throws Exception {
    caller.withSandbox("bwrap").hostgate("run", "true");

    assertThat(caller.script("ulimit -n 64; \"$HOSTGATE\" run 'ulimit -n'"))
        .isEqualTo(new Outcome(0, "64\n", ""));
  }

  @Test
  void anOldCompatibilityLevelIsForTheCommandAlone() throws Exception {
    caller.withSandbox("bwrap").environment.put("BASH_COMPAT", "44");

    assertThat(caller.hostgate("run", "echo $BASH_COMPAT; false"))
        .isEqualTo(new Outcome(1, "44\n", ""));
  }

  @Test
  void cwdIsWhereTheCommandRuns() throws Exception {
    Path folder = Files.createDirectory(caller.project.resolve("sub"));

    assertThat(caller.withSandbox("bwrap").hostgate("run", "--cwd", "sub", "pwd; pwd -P"))
        .isEqualTo(new Outcome(0, (folder + "\n").repeat(2), ""));
  }

  @Test
  void invalidUtf8DoesNotRun() throws Exception {
    assertNotRun(caller.script("\"$HOSTGATE\" run $'touch x #\\377'"), "not valid UTF-8");
  }

  private void assertNotRun(Outcome outcome, String message) {
    assertThat(outcome.err()).contains(message);
    assertThat(outcome.status()).isEqualTo(125);
    assertThat(caller.project.resolve("x")).doesNotExist();
    assertThat(server.requests()).isZero();
  }
}
