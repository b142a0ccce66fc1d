package dev.hostgate.e2e.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.FreePorts;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.RecordingServer;
import dev.hostgate.e2e.support.SandboxFixture;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The machine's loopback ports and exposed ports, mostly in the modes filter and monitor. */
@Tag("full")
class FilterIT extends SandboxFixture {
  /** Starts a web server in the sandbox on the port in $OWN, and waits until it listens. */
  private static final String SERVE =
      """
      echo own >index.html; python3 -m http.server -b 127.0.0.1 $OWN &>/dev/null &
      until (: </dev/tcp/127.0.0.1/$OWN) 2>/dev/null; do sleep 0.05; done
      """;

  private RecordingServer server;
  private RecordingServer other;

  @BeforeEach
  void setUp() throws Exception {
    server = new RecordingServer();
    other = new RecordingServer();
    caller.environment.put("PORT", server.address().split(":")[1]);
    caller.environment.put("OTHER", other.address().split(":")[1]);
    caller.environment.put("OWN", Integer.toString(FreePorts.next()));
    caller.environment.put("XDG_RUNTIME_DIR", given("mkdir -m 700 ~/run; echo ~/run").strip());
    settings(network("'mode': 'filter'"));
  }

  @AfterEach
  void stopServers() {
    if (server != null) {
      server.close();
      other.close();
    }
  }

  private String network(String members) {
    String allowed = "a.localhost:" + caller.environment.get("PORT");
    return "'network': {'allowedDomains': ['" + allowed + "'], " + members + "}";
  }

  @Test
  void clientsReachAnAllowedHostUnchanged() throws Exception {
    caller.install("wget").install("node").install("nc").install("ssh");

    Outcome outcome =
        run(
            """
            url=http://a.localhost:$PORT
            curl -sS $url
            wget -qO- $url
            python3 -c "import urllib.request as r; print(r.urlopen('$url').read().decode(), end='')"
            node --no-warnings -e "fetch('$url').then(r => r.text()).then(t => process.stdout.write(t))"
            printf 'GET / HTTP/1.0\\r\\n\\r\\n' | nc a.localhost $PORT | tail -1
            git ls-remote $url/a.git 2>&1 | grep -o 'not valid'
            ssh -p $PORT a.localhost 2>&1 | grep -o -m 1 'kex_exchange'
            """);

    assertThat(outcome.out())
        .as(outcome.err())
        .isEqualTo("served\n".repeat(5) + "not valid\nkex_exchange\n");
    assertThat(server.requests()).isEqualTo(6);
    assertThat(outcome.err()).doesNotContain("blocked a.");
  }

  @Test
  void whatAnalysisCannotSeeIsBlockedNotedAndLogged() throws Exception {
    String target = "b.localhost:" + caller.environment.get("PORT");

    Outcome outcome =
        run(
            """
            curl -s "$(python3 -c 'print("b.local" + "host")'):$PORT" || echo cut
            ssh -p $OTHER "$(python3 -c 'print("local" + "host")')" 2>/dev/null || echo closed
            """);

    assertThat(outcome.out()).isEqualTo("cut\nclosed\n");
    assertThat(outcome.err())
        .contains(
            "hostgate net allow " + target,
            "blocked localhost:" + caller.environment.get("OTHER") + " (ssh)",
            "policy");
    assertThat(server.requests()).isZero();
    assertThat(other.requests()).isZero();
    assertThat(caller.hostgate("net", "log").out())
        .contains("not predicted; to allow: hostgate net allow " + target);
  }

  @Test
  void thePreflightRefusalComesFirst() throws Exception {
    Outcome outcome = caller.hostgate("run", "--deny", "b.localhost", "touch x; curl b.localhost");

    assertThat(outcome.status()).isEqualTo(126);
    assertThat(caller.project).isEmptyDirectory();
  }

  @Test
  void anAllowedLocalPortIsTheMachinesAndTheCommandsOwnServerStaysItsOwn() throws Exception {
    String command =
        SERVE
            + """
            for port in $PORT $OTHER $OWN; do curl -sf localhost:$port || echo no; done
            """;

    Outcome outcome =
        caller.hostgate("run", "--allow", "localhost:" + caller.environment.get("PORT"), command);

    assertThat(outcome.out()).isEqualTo("served\nno\nown\n");
    assertThat(other.requests()).isZero();
  }

  @Test
  void aPortDeniedUnderOneNameIsNotForwardedAndOneThatClosesIsFreed() throws Exception {
    String command =
        """
        host=$(python3 -c 'print("localhost")')
        curl -sf $host:$OTHER || echo no; curl -sf $host:$PORT
        echo >&3; read -r <&4
        while curl -s $host:$PORT; (($? != 7)); do sleep 0.1; done >/dev/null
        echo own >index.html; python3 -m http.server -b 127.0.0.2 $PORT &>/dev/null &
        until curl -sf "$(python3 -c 'print("127.0.0.2")'):$PORT"; do sleep 0.1; done
        """;
    String denied = "localhost:" + caller.environment.get("OTHER");
    String person = "\"$HOSTGATE\" net deny localhost:$PORT >/dev/null; echo >&4; wait $!";

    Outcome outcome =
        caller.script(
            START + person,
            "--allow",
            "localhost",
            "--allow",
            "127.0.0.1",
            "--deny",
            denied,
            command);

    assertThat(outcome.out()).isEqualTo("no\nserved\nown\n");
    assertThat(other.requests()).isZero();
  }

  @Test
  void grantsAndDeniesReachARunningCommandAndCtrlCDoesNotEndItsNetwork() throws Exception {
    String command =
        """
        trap : INT; name=$(python3 -c 'print("localhost")')
        for turn in 1 2 3 4; do
          curl -sf "$name:$OTHER" || echo no; echo >&3; until read -r <&4; do :; done
        done
        """;
    String person =
        """
        next() { "$HOSTGATE" net "$@" >/dev/null; echo >&4; read -r <&3; }
        kill -INT -$!
        next open; next deny localhost; "$HOSTGATE" net reset >/dev/null; next allow localhost
        echo >&4; wait $!
        """;

    assertThat(caller.script(START + person, command).out()).isEqualTo("no\nserved\nno\nserved\n");
  }

  @Test
  void aConnectionWaitsForAPersonAndTheQuestionGoesWithTheCommand() throws Exception {
    String terminal =
        """
        mkfifo keys; exec 3<>keys; echo f >&3; export COMMAND=$1
        SHELL=/bin/bash script -qfec '"$HOSTGATE" run "$COMMAND"' /dev/null <keys >screen &
        until grep -qs 'd]eny' screen; do sleep 0.05; done
        eval "$2"; wait $!; cat screen; rm keys screen
        """;

    assertThat(
            given(
                terminal,
                "curl -sS localhost:$OTHER & until [ -e end ]; do sleep 0.05; done",
                "touch end"))
        .contains("allow localhost:", "[d]eny: \r\033[Khostgate: the command ended while");
    assertThat(other.requests()).isZero();
    assertThat(given(terminal, "curl -sS localhost:$OTHER{,}", "echo s >&3"))
        .containsOnlyOnce("[d]eny")
        .contains("a person decided: Allowed localhost", "served\r\nserved");
    given("\"$HOSTGATE\" net reset");
    assertThat(given(terminal, "! curl -sS localhost:$OTHER", "echo d >&3"))
        .contains("a person decided: Denied localhost", "denied by the entry");
    given("\"$HOSTGATE\" net reset");
    assertThat(given(terminal, "curl -sS localhost:$OTHER", "\"$HOSTGATE\" net allow localhost"))
        .contains("the settings have changed", "served");
    assertThat(other.requests()).isEqualTo(3);
  }

  @Test
  void aDatagramReachesAnAllowedPortOfTheMachine() throws Exception {
    try (DatagramSocket machine = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      machine.setSoTimeout(60_000);
      String port = Integer.toString(machine.getLocalPort());
      caller.hostgate(
          "run", "--allow", "127.0.0.1:" + port, "printf hi >/dev/udp/127.0.0.1/" + port);
      DatagramPacket packet = new DatagramPacket(new byte[2], 2);
      machine.receive(packet);

      assertThat(packet.getData()).asString().isEqualTo("hi");
    }
  }

  @Test
  void aCommandThatIsOffReachesAnAllowedPortUnlessStrictIsSet() throws Exception {
    String command =
        "python3 -c 'import os, socket; print(socket.socket().connect_ex((\"127.0.0.1\", int(os.environ[\"PORT\"]))))'";
    settings(network("'strict': false"));
    assertThat(run(command)).isEqualTo(new Outcome(0, "0\n", ""));

    settings(network("'strict': true"));
    assertThat(run(command).out()).isEqualTo("111\n");
  }

  @Test
  void strictStillForbidsUnixSocketsAndSignalsStillArrive() throws Exception {
    settings(network("'mode': 'filter', 'strict': true"));
    String command =
        """
        curl -sS a.localhost:$PORT
        python3 -c 'import socket; socket.socket(socket.AF_UNIX)' 2>/dev/null || echo forbidden
        trap 'echo TERM; exit' TERM; echo >&3; while :; do read -r -t 0.05 <&4; done
        """;

    assertThat(caller.script(START + "kill -TERM $!; wait $!", command).out())
        .isEqualTo("served\nforbidden\nTERM\n");
  }

  @Test
  void monitorLetsThroughAndItsLogBecomesSettingsForFilter() throws Exception {
    String command = "curl -sS \"$(python3 -c 'print(\"localhost\")'):$OTHER\"";

    assertThat(caller.hostgate("run", "--mode", "monitor", command))
        .isEqualTo(new Outcome(0, "served\n", ""));
    assertThat(caller.hostgate("net", "log").out())
        .contains("filter would block it; not predicted");
    given("\"$HOSTGATE\" net suggest >~/suggested.json");
    assertThat(caller.hostgate("run", "--settings", home + "/suggested.json", command).out())
        .isEqualTo("served\n");
    assertThat(caller.hostgate("status", "--verbose").out()).containsPattern("Mode +filter");
  }

  @Test
  void anExposedPortIsReachedFromTheMachineInEveryModeAndOpensNothingElse() throws Exception {
    String command = SERVE + "curl -sf 127.0.0.1:$OTHER || echo none; echo >&3; read -r <&4";
    String visit = "curl -sS 127.0.0.1:$OWN; echo >&4; wait $!; rm ready go";

    for (String mode : new String[] {"preflight", "filter", "monitor"}) {
      Outcome outcome =
          caller.script(
              START + visit, "--mode", mode, "--expose", caller.environment.get("OWN"), command);
      assertThat(outcome.out())
          .as(outcome.err())
          .isEqualTo(mode.equals("monitor") ? "served\nown\n" : "none\nown\n");
    }
    assertThat(caller.hostgate("run", "--expose", caller.environment.get("PORT"), "true").err())
        .contains("is not exposed", "in use");
  }
}
