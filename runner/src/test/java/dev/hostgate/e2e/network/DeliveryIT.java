package dev.hostgate.e2e.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.NetworkFixture;
import dev.hostgate.e2e.support.Outcome;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Data arrives whole, or its connection fails, as it would without hostgate. */
@Tag("full")
class DeliveryIT extends NetworkFixture {
  private static final String DECLARED = "HOSTGATE_HOSTS=allowed.test ";

  private void awaitLog(String pattern) throws Exception {
    given("until grep -q \"$1\" \"$2\"; do sleep 0.05; done", pattern, NETWORK.folder() + "/log");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 255})
  void whatIsSentJustBeforeTheEndArrives(int status) throws Exception {
    Outcome outcome =
        run(
            "head -c 6000000 /dev/zero >/dev/tcp/allowed.test/9;"
                + " echo last >/dev/udp/allowed.test/7; exit "
                + status);

    assertThat(outcome).isEqualTo(new Outcome(status, "", ""));
    awaitLog("sink");
    awaitLog("udp");
    assertThat(NETWORK.log()).contains("sink 6000000", "udp 203.0.113.10 5");
  }

  @Test
  void anInterruptedDeliveryIsNotedAndIsAnErrorToTheHost() throws Exception {
    write(
        "fill.py",
        """
        import contextlib, socket
        with socket.create_connection(("allowed.test", 12), timeout=1) as host:
            with contextlib.suppress(TimeoutError):
                host.sendall(bytes(200 << 20))
        """);
    Outcome outcome =
        caller.script(
            START + "kill $!; wait $!", DECLARED + "python3 fill.py; echo >&3; read -r <&4");
    Files.createFile(NETWORK.folder().resolve("release"));
    awaitLog("stall");
    Files.delete(NETWORK.folder().resolve("release"));

    assertThat(outcome.status()).isEqualTo(143);
    assertThat(outcome.err()).contains("had not taken all");
    assertThat(NETWORK.log()).contains("stall reset");
  }

  @Test
  void aReplyInTheMiddleOfAnUploadIsRead() throws Exception {
    write(
        "upload.py",
        """
        import contextlib, socket
        for _ in range(20):
            with socket.create_connection(("allowed.test", 11)) as host:
                with contextlib.suppress(ConnectionError):
                    host.sendall(bytes(50 << 20))
                print(host.recv(100).decode())
        """);

    assertThat(quietly(DECLARED + "python3 upload.py")).isEqualTo("too large\n".repeat(20));
  }

  @Test
  void aSilentAddressDoesNotHideTheNext() throws Exception {
    assertThat(
            caller.hostgate(
                "run",
                "--allow",
                "half-silent.test",
                "curl -sSL --connect-timeout 15 half-silent.test"))
        .isEqualTo(new Outcome(0, "served\n", ""));
  }

  @Test
  void anIdleConnectionIsKeptAlive() throws Exception {
    Outcome outcome =
        caller.script(
            START + "ss -Htno dport = 7; echo >&4; wait $!",
            "exec 5<>/dev/tcp/allowed.test/7; echo >&3; read -r <&4");

    assertThat(outcome.out()).contains("keepalive");
  }

  @Test
  void aClientThatWaitsGetsAnErrorWhenTheServerEnds() throws Exception {
    Outcome outcome =
        caller.script(
            START + "\"$HOSTGATE\" server stop >/dev/null; wait $!",
            "exec 5<>/dev/tcp/allowed.test/7; echo >&3; cat <&5 || echo failed");

    assertThat(outcome.out()).isEqualTo("failed\n");
    assertThat(outcome.err()).containsOnlyOnce("the server ended");
  }

  @Test
  void anExposedServerWithAShortBacklogGetsEveryVisitor() throws Exception {
    network("'exposePorts': [5173]");
    write(
        "serve.py",
        """
        import os, socket, time
        server = socket.create_server(("127.0.0.1", 5173), backlog=1)
        os.write(3, b"\\n")
        def overflows():
            names, counts = (line.split() for line in open("/proc/net/netstat") if line.startswith("TcpExt"))
            return int(counts[names.index("ListenOverflows")])
        while not overflows():
            time.sleep(0.02)
        for _ in range(20):
            with server.accept()[0] as visitor:
                visitor.sendall(b"x")
        """);
    Outcome outcome =
        caller.script(
            START + "for _ in {1..20}; do cat </dev/tcp/127.0.0.1/5173 & done | wc -c; wait",
            "timeout 30 python3 serve.py");

    assertThat(outcome.out()).isEqualTo("20\n");
  }

  @Test
  void aSuspendedRunStallsNoOther() throws Exception {
    write(
        "visit.py",
        """
        import socket
        for _ in range(2000):
            socket.create_connection(("127.0.0.1", 5173), timeout=10).close()
        """);
    Outcome outcome =
        caller.script(
            START.replace(" run ", " run --expose 5173 ")
                + """
                kill -STOP $!; python3 visit.py
                for _ in 1 2 3; do timeout -s KILL 30 "$HOSTGATE" run 'curl -sSL allowed.test'; done
                kill -CONT $!; echo >&4; wait $!
                """,
            "echo >&3; read -r <&4");

    assertThat(outcome.out()).isEqualTo("served\n".repeat(3));
  }

  @Test
  void aServerKeepsNoCallersLimitsForTheNext() throws Exception {
    Outcome outcome =
        caller.script(
            """
            "$HOSTGATE" server stop >/dev/null
            (ulimit -n 200; "$HOSTGATE" run true)
            "$HOSTGATE" run "$1" | wc -c
            """,
            "curl -sSL -Z --parallel-immediate --parallel-max 150 --no-progress-meter"
                + " 'allowed.test/crowd/150?[1-150]'");

    assertThat(outcome).isEqualTo(new Outcome(0, (150 << 20) + "\n", ""));
  }

  @Test
  void aProcessSubstitutionFinishesItsFile() throws Exception {
    run("head -c 3000000 /dev/urandom > >(sleep 0.3; gzip >a.gz); echo b > >(cat >b)");
    given("until \"$HOSTGATE\" jobs | grep -q '^No job'; do sleep 0.1; done");

    assertThat(given("zcat a.gz | wc -c; cat b")).isEqualTo("3000000\nb\n");
  }
}
