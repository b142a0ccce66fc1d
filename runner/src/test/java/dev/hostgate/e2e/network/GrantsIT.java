package dev.hostgate.e2e.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.RecordingServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Status, grants and questions through the launcher, against the real bubblewrap. */
@Tag("full")
class GrantsIT {
  private Caller caller;
  private RecordingServer server;
  private String fetch;

  @BeforeEach
  void prepare(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch).withSandbox("bwrap");
    Files.createDirectory(caller.project.resolve(".git"));
    caller.environment.put("XDG_RUNTIME_DIR", caller.scratch + "/run");
    server = new RecordingServer();
    fetch = "curl -sS " + server.address();
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void statusTriesTheSandbox() throws Exception {
    Outcome working = caller.hostgate("status");
    assertThat(working.out()).containsPattern("bwrap works\n").contains(caller.project.toString());
    assertThat(working.status()).isZero();
    assertThat(caller.hostgate("status", "--short"))
        .isEqualTo(new Outcome(0, "sandbox on, net restricted\n", ""));

    Path settings = caller.scratch.resolve("settings.json");
    Files.writeString(
        settings, "{\"sandbox\": {\"bwrapPath\": \"/absent/bwrap\", \"failIfUnavailable\": true}}");
    Outcome broken = caller.hostgate("sandbox", "--settings", settings.toString());
    assertThat(broken.out()).containsPattern("Cause: .*/absent/bwrap").contains("hostgate doctor");
    assertThat(broken.status()).isEqualTo(1);
  }

  @Test
  void processesThatWriteAtOnceLoseNothing() throws Exception {
    Outcome outcome =
        caller.script(
            """
            for n in 1 2 3 4 5 6; do
              XDG_RUNTIME_DIR+=$n "$HOSTGATE" net allow "h$n.test" --forever >/dev/null &
            done
            wait
            "$HOSTGATE" check 'curl h{1..6}.test'
            """);
    assertThat(outcome.status()).as(outcome.toString()).isZero();
  }

  @Test
  void noSubcommandWidensAnythingFromInside() throws Exception {
    Files.writeString(
        Files.createDirectory(caller.project.resolve(".hostgate")).resolve("settings.json"),
        "{\"sandbox\": {\"network\": {\"allowedDomains\": [\"127.0.0.1\"]}}}");
    caller.hostgate("net", "deny", "denied.test");
    String before = inForce();

    Outcome inside =
        caller.hostgate(
            "run",
            """
            try() { echo y | "$@" 2>&1 | grep -c 'a person must run it outside'; }
            for words in 'net allow 127.0.0.1' 'net allow 127.0.0.1 --forever' 'net open' 'net reset' \\
              'net allow 127.0.0.1 --project' 'net review' 'sandbox off' 'sandbox network on' trust; do
              try "$HOSTGATE" $words
            done
            try env HOME="$PWD" XDG_RUNTIME_DIR="$PWD/run" HOSTGATE_SESSION=x "$HOSTGATE" net open
            """);

    assertThat(inside.out()).as(inside.err()).isEqualTo("1\n".repeat(10));
    assertThat(inForce()).isEqualTo(before);
  }

  @Test
  void norDoFilesOrANestedRun() throws Exception {
    caller.hostgate("net", "deny", "denied.test");
    Files.writeString(caller.project.resolve("fetch.txt"), fetch);
    String before = inForce();

    // The scratch folder is below /tmp, so only the sandbox's own rules keep these from being
    // written.
    Outcome inside =
        caller.hostgate(
            "run",
            """
            for folder in ~/.config/hostgate ~/.local/state/hostgate/trust \\
              "$XDG_RUNTIME_DIR/hostgate/sessions"; do
              mkdir -p "$folder" && touch "$folder/written" && echo "wrote $folder"
            done
            for folder in ~/.config ~/.local ~ "$XDG_RUNTIME_DIR"; do
              mv "$folder" "$folder.aside" && echo "moved $folder"
            done
            mkdir .hostgate; echo '{"sandbox": {"enabled": false}}' >.hostgate/settings.json
            HOSTGATE_NET=1 HOSTGATE_SANDBOX=0 "$HOSTGATE" run - <fetch.txt
            echo "curl $?"
            """);

    assertThat(inside.out()).as(inside.err()).isEqualTo("curl 7\n");
    assertThat(server.requests()).isZero();
    assertThat(inForce()).isEqualTo(before);
  }

  @Test
  void aRequestFromInsideCountsOnceAPersonApprovesIt() throws Exception {
    String request = "\"$HOSTGATE\" net request --reason test " + server.address();
    Outcome inside = caller.hostgate("run", request + "; XDG_RUNTIME_DIR=$PWD " + request);
    assertThat(inside.out()).containsOnlyOnce("The request is recorded");
    assertThat(inside.err()).contains("XDG_RUNTIME_DIR must be as it was");

    Outcome blocked = caller.hostgate("run", fetch);
    assertThat(blocked.err()).contains("hostgate net allow ", "hostgate net request ");
    assertThat(server.requests()).isZero();

    caller.script("echo s | \"$HOSTGATE\" net review");
    assertThat(caller.hostgate("run", fetch).out()).isEqualTo(RecordingServer.ANSWER);
    assertThat(caller.hostgate("net", "log").out())
        .containsPattern("off +" + server.address() + " +unlisted +curl +to allow: hostgate net")
        .containsPattern("on +" + server.address() + " +allowed +curl\n");
  }

  @Test
  void anApprovedCommandRunsOnceHoweverManyTry() throws Exception {
    caller.hostgate("net", "request", "--command", fetch);
    caller.script("echo o | \"$HOSTGATE\" net review");
    Outcome runs = caller.script("for n in 1 2 3; do \"$HOSTGATE\" run \"$1\" & done; wait", fetch);
    assertThat(runs.err()).containsOnlyOnce("a person approved");
    assertThat(server.requests()).isEqualTo(1);
  }

  @Test
  void atATerminalAPersonIsAskedAndTheCommandGetsTheCallersEnvironment() throws Exception {
    caller.environment.putAll(Map.of("question", "mine", "LC_ALL", "POSIX"));
    String shown = atTerminal("s\n", fetch + "; echo \"$question $LC_ALL $PATH\"; exit 42").out();
    assertThat(shown)
        .containsOnlyOnce("[s]ession")
        .contains(
            server.address() + " (curl)", "a person decided", "mine POSIX " + caller.bin + "\r")
        .endsWith("status 42\r\n");
    assertThat(server.requests()).isEqualTo(1);
  }

  @Test
  void noAnswerMeansNo() throws Exception {
    assertThat(atTerminal("\4", fetch).out()).contains("there was no answer", "status 7");
    assertThat(server.requests()).isZero();
  }

  @Test
  void aJobInTheBackgroundDoesNotWaitForOne() throws Exception {
    caller.environment.put("COMMAND", fetch);
    Outcome job =
        caller.script(
            "echo s | SHELL=$BASH script -qc 'set -m; \"$HOSTGATE\" run \"$COMMAND\" & wait' /dev/null");
    assertThat(job.out()).contains("there was no answer").doesNotContain("[s]ession");
    assertThat(server.requests()).isZero();
  }

  @Test
  void anOrdinaryUserGetsTheSame() throws Exception {
    if (Caller.ROOT) {
      caller.asNobody();
    }
    caller.environment.remove("XDG_RUNTIME_DIR");
    Outcome outcome =
        caller.script(
            """
            "$HOSTGATE" run '"$HOSTGATE" net open; "$HOSTGATE" net request --reason test '"$1"
            echo s | "$HOSTGATE" net review
            "$HOSTGATE" run "curl -sS $1"
            "$HOSTGATE" net reset
            """,
            server.address());
    assertThat(outcome.err()).contains("a person must run it outside");
    assertThat(server.requests()).as(outcome.toString()).isEqualTo(1);
  }

  /** The status, less the denials, to which a blocked attempt adds. */
  private String inForce() throws Exception {
    String status = caller.hostgate("net", "status", "--json").out();
    return status
        .substring(0, status.indexOf("\"recentDenials\""))
        .replaceFirst("\"heldChanges\":\\[.*?]", "");
  }

  private Outcome atTerminal(String typed, String command) throws Exception {
    caller.environment.put("COMMAND", command);
    return caller.script(
        "printf %s \"$1\" | SHELL=$BASH script -qc '\"$HOSTGATE\" run \"$COMMAND\"; echo \"status $?\"' /dev/null",
        typed);
  }
}
