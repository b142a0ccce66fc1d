package dev.hostgate.e2e.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.NetworkFixture;
import dev.hostgate.e2e.support.Outcome;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the held network lets through, what it stops, and what it says. */
class HeldNetworkIT extends NetworkFixture {
  private static final String DECLARED = "HOSTGATE_HOSTS=allowed.test ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          curl -sS allowed.test && python3 load.py denied        | denied.test:80 (python3): it is denied
          false && curl allowed.test; python3 load.py unlisted   | unlisted.test:80 (python3): it is not on
          curl -sSL allowed.test/redirect?http://denied.test/    | denied.test:80 (curl): it is denied
          """)
  void whatAnalysisCannotSeeIsBlockedNotedAndLogged(String command, String note) throws Exception {
    Outcome outcome = run(command);

    assertThat(outcome.err())
        .containsOnlyOnce("hostgate: blocked " + note)
        .contains("This is policy");
    assertThat(NETWORK.log()).noneMatch(line -> line.matches("\\w+ (denied|unlisted).*"));
    assertThat(caller.hostgate("net", "log").out())
        .containsPattern(
            "off +(denied|unlisted).test:80 +\\w+ +(python3|curl) +not predicted; to allow");
  }

  @Test
  void withTheNetworkOffANoteGivesStepsThatWork() throws Exception {
    Outcome undeclared = run("python3 load.py allowed");
    Outcome unlisted = run("python3 load.py unlisted");
    assertThat(NETWORK.log()).isEmpty();
    given("\"$HOSTGATE\" net allow unlisted.test:80");

    assertThat(undeclared.err())
        .contains("blocked allowed.test:80 (python3)", "HOSTGATE_HOSTS=allowed.test:80");
    assertThat(unlisted.err())
        .contains("net allow unlisted.test:80, then put HOSTGATE_HOSTS=unlisted.test:80");
    assertThat(quietly("HOSTGATE_HOSTS=allowed.test:80 python3 load.py allowed"))
        .isEqualTo("served\n");
    assertThat(quietly("HOSTGATE_HOSTS=unlisted.test:80 python3 load.py unlisted"))
        .isEqualTo("served\n");
  }

  @Test
  void aScriptThatIsReadNeedsNoDeclarationAndIsStillHeld() throws Exception {
    write(
        "get.py",
        """
        import sys, urllib.request
        print(urllib.request.urlopen(f"http://{sys.argv[1]}.test").read().decode(), end="", flush=True)
        sys.argv[1] = "unlisted"
        exec(open("load.py").read())
        """);
    Outcome outcome = run("python3 get.py allowed");

    assertThat(outcome.out()).isEqualTo("served\nfailed\n");
    assertThat(outcome.err()).contains("blocked unlisted.test:80 (python3)");
    assertThat(run("python3 get.py denied").err()).contains("denied.test is denied");
  }

  @Test
  @Tag("full")
  void withTheNetworkOffBareAddressesAndLookupsAreNotedToo() throws Exception {
    writeUnread(
        "try.py",
        """
        import contextlib, socket
        socket.gethostbyname("secret.unlisted.test")
        with contextlib.suppress(OSError): socket.create_connection(("2001:db8::10", 7))
        with contextlib.suppress(OSError): socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("203.0.113.20", 7))
        socket.socket(type=socket.SOCK_DGRAM).connect(("203.0.113.10", 7))
        """);

    assertThat(run("python3 try.py").err())
        .contains(
            "a lookup of secret.unlisted.test (python3)",
            "[2001:db8::10]:7 (python3)",
            "203.0.113.20:7 (python3)",
            "203.0.113.10:7 (python3)");
    assertThat(NETWORK.log()).isEmpty();
  }

  @Test
  void aDeclarationSettlesAnUnknownDestinationAndWidensNothing() throws Exception {
    String unknown = "curl -sS \"$(rev <<<\"$(rev %s)\" | python3 -c 'print(input())')\"";

    assertThat(run(unknown.formatted("allowed")).err())
        .contains("the network was off", "HOSTGATE_HOSTS=");
    assertThat(quietly(DECLARED + unknown.formatted("allowed"))).isEqualTo("served\n");
    assertThat(run(DECLARED + unknown.formatted("unlisted")).err())
        .contains("blocked unlisted.test:80 (curl)");
    assertThat(run("HOSTGATE_HOSTS=unlisted.test python3 load.py unlisted").out())
        .isEqualTo("failed\n");
    assertThat(NETWORK.log()).noneMatch(line -> line.contains("unlisted"));
  }

  @Test
  void connectTellsTheTruthInBothFamilies() throws Exception {
    assertThat(
            quietly(
                """
                for family in 4 6; do
                  nc -z -$family allowed.test 80; echo $?; nc -z -$family allowed.test 81; echo $?
                done
                curl -sS https://six.test in-hosts-file.test; nc allowed.test 25 </dev/null
                curl -s allowed.test/reset >/dev/null; echo $?
                """))
        .isEqualTo("0\n1\n0\n1\nserved\nserved\n220 ready\r\n56\n");
  }

  @Test
  @Tag("full")
  void aSlowDialStallsNoOther() throws Exception {
    write(
        "dial.py",
        """
        import select, socket, urllib.request
        slow = [socket.socket() for _ in range(200)]
        for each in slow:
            each.setblocking(False)
            each.connect_ex(("silent.test", 80))
        print(urllib.request.urlopen("http://allowed.test").read().decode(), select.select([], slow, [], 0)[1])
        """);

    assertThat(quietly(DECLARED + "python3 dial.py")).isEqualTo("served\n []\n");
  }

  @Test
  void anAddressNeedsItsOwnEntry() throws Exception {
    write("four", "203.0.113.10");
    write("bare6", "[2001:db8::10]");
    String command = DECLARED + "python3 load.py four; python3 load.py bare6";

    assertThat(run(command).err()).contains("blocked 203.0.113.10:80", "blocked [2001:db8::10]:80");
    assertThat(NETWORK.log()).isEmpty();
    assertThat(
            caller.hostgate("run", "--allow", "203.0.113.10", "--allow", "2001:db8::/64", command))
        .isEqualTo(new Outcome(0, "served\nserved\n", ""));
  }

  @Test
  void anotherSiteOnAnAllowedAddressIsCut() throws Exception {
    write(
        "front.py",
        """
        import contextlib, http.client, socket, ssl
        with contextlib.suppress(OSError):
            ssl._create_unverified_context().wrap_socket(
                socket.create_connection(("allowed.test", 443)), server_hostname="neighbour.test")
        kept = http.client.HTTPConnection("allowed.test")
        for host in "allowed.test", "six.test", "neighbour.test":
            with contextlib.suppress(OSError):
                kept.request("GET", "/", headers={"Host": host})
                print(kept.getresponse().read().decode(), end="")
        """);
    Outcome outcome = run(DECLARED + "python3 front.py");

    assertThat(outcome.out()).isEqualTo("served\nserved\n");
    assertThat(outcome.err())
        .contains("blocked neighbour.test:443 (python3)", "blocked neighbour.test:80");
    assertThat(NETWORK.log()).noneMatch(line -> line.contains("neighbour"));
  }

  @Test
  void aMalformedHandshakeEndsThatConnectionAlone() throws Exception {
    Outcome outcome =
        run("printf '\\26\\3\\1\\0\\4\\1\\0\\0\\0' | nc -N allowed.test 7; curl -sS allowed.test");

    assertThat(outcome.out()).isEqualTo("served\n");
    assertThat(outcome.err()).contains("cut a connection to allowed.test:7", "TLS");
  }

  @Test
  void aMessageThatOnlyBeginsLikeAHandshakePasses() throws Exception {
    assertThat(quietly("printf '\\26\\3\\0\\0\\7\\0\\0\\0' | nc -N allowed.test 7 | wc -c"))
        .isEqualTo("8\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"curl -sSL rebound.test", "curl -sS http://rebound.test"})
  void anAllowedNameDoesNotLeadToTheMachine(String command) throws Exception {
    assertThat(run(command).err()).contains("it resolves to 127.0.0.1, a loopback address");
  }

  @Test
  void onlyAllowedNamesAreLookedUpAndTheyAnswerSrvAndTxt() throws Exception {
    caller.install("dig");
    write(
        "look.py",
        "import os; os.system('dig +short allowed.test TXT; dig +short +tcp _x._tcp.allowed.test SRV; dig +short secret.unlisted.test TXT')");
    Outcome outcome = run(DECLARED + "python3 look.py");

    assertThat(outcome.out()).isEqualTo("\"hello\"\n1 2 7 allowed.test.\n");
    assertThat(outcome.err()).contains("a lookup of secret.unlisted.test (dig)");
    assertThat(NETWORK.log()).containsOnly("dns allowed.test", "dns _x._tcp.allowed.test");
  }

  @Test
  void udpReachesAllowedHostsButQuicIsRefused() throws Exception {
    write(
        "udp.py",
        """
        import socket
        for host, port, data in (
            ("allowed.test", 7, bytes(9000)), ("six.test", 7, b"six"), ("unlisted.test", 7, b"x"),
            ("allowed.test", 8, b"x"), ("allowed.test", 443, b"\\xc0\\0\\0\\0\\1" + bytes(1200)),
        ):
            udp = socket.socket(socket.AF_INET6 if host == "six.test" else socket.AF_INET, socket.SOCK_DGRAM)
            udp.connect((host, port))
            udp.send(data)
            try:
                print(udp.recv(10000) == data)
            except ConnectionRefusedError:
                print("refused")
        """);
    Outcome outcome = run(DECLARED + "python3 udp.py");

    assertThat(outcome.out()).isEqualTo("True\nTrue\nrefused\nrefused\nrefused\n");
    assertThat(outcome.err()).containsOnlyOnce("blocked").contains("unlisted.test:7 (python3)");
    assertThat(NETWORK.log())
        .filteredOn(line -> line.startsWith("udp"))
        .containsExactly("udp 203.0.113.10 9000", "udp 2001:db8::10 3");
  }

  @Test
  @Tag("full")
  void aThousandConnectionsAtOnceAllComplete() throws Exception {
    String quarter =
        "curl -sS -Z --parallel-immediate --parallel-max 250 --no-progress-meter 'allowed.test/crowd/1000?[1-250]'";

    assertThat(quietly("for i in 1 2 3 4; do " + quarter + " & done | wc -c"))
        .isEqualTo((1000 << 20) + "\n");
  }

  @Test
  void theMachinesAbstractSocketsAndUnlistedPortsAreOutOfReach() throws Exception {
    write(
        "outside.py",
        """
        import socket, subprocess, sys
        unix, tcp = socket.socket(socket.AF_UNIX), socket.create_server(("", 8123))
        unix.bind("\\0outside")
        unix.listen()
        sys.exit(subprocess.call(sys.argv[1:]))
        """);
    write(
        "inside.py",
        """
        import socket
        print(socket.socket(socket.AF_UNIX).connect_ex("\\0outside") != 0,
              *(socket.socket().connect_ex((host, 8123)) != 0 for host in ("127.0.0.1", "203.0.113.2")))
        """);
    Outcome outcome =
        caller.script(
            "python3 outside.py \"$HOSTGATE\" run \"$1\"", DECLARED + "python3 inside.py");

    assertThat(outcome.out()).isEqualTo("True True True\n");
    assertThat(outcome.err()).contains("net allow localhost:8123", "blocked 203.0.113.2:8123");
  }

  @Test
  void denyEntriesHoldWhileTheNetworkIsOpen() throws Exception {
    caller.environment.put("HOSTGATE_NET", "1");
    String command =
        "python3 load.py unlisted; python3 load.py denied; ip -o link | grep -o 'machine0\\|hostgate0'";

    assertThat(run(command).out()).isEqualTo("served\nfailed\nhostgate0\n");
    settings("");
    assertThat(run(command).out()).isEqualTo("served\nserved\nmachine0\n");
  }

  @Test
  void onlyAnAuditedCommandOrHoldFalseGetsTheMachinesNetwork() throws Exception {
    String address = "curl -sS -o /dev/null -w '%{remote_ip}' ";
    assertThat(quietly(address + "http://allowed.test")).isEqualTo("203.0.113.10");
    assertThat(quietly(address + "-4L http://allowed.test")).startsWith("198.18.");
    assertThat(caller.hostgate("run", "--deny", "192.0.2.1", address + "http://allowed.test").out())
        .isNotEmpty()
        .isNotEqualTo("203.0.113.10");

    network("'hold': false");
    assertThat(quietly("curl -sS allowed.test; python3 load.py unlisted"))
        .isEqualTo("served\nserved\n");
    assertThat(caller.hostgate("status", "--verbose").out()).containsPattern("Holding +off");
  }

  @Test
  void aPingBesideOtherProgramsIsRefusedWithANote() throws Exception {
    caller.install("ping");
    // An ordinary user may not ping in a new network namespace at all.
    Outcome outcome = run("ping -c1 -W5 allowed.test; ls >/dev/null; exit ${PIPESTATUS[0]}");

    assertThat(outcome.out()).doesNotContain("bytes from");
    assertThat(outcome.err()).contains(user.equals("root") ? "only TCP and UDP" : "ping: ");
  }

  @Test
  void exactHoldsACommandToItsOwnHosts() throws Exception {
    network("'mode': 'exact'");
    Outcome outcome = run("curl -sS allowed.test; python3 load.py allowed; python3 load.py six");

    assertThat(outcome.out()).isEqualTo("served\nserved\nfailed\n");
    assertThat(outcome.err())
        .contains("blocked six.test:80", "exact", "HOSTGATE_HOSTS=six.test:80");
    assertThat(NETWORK.log()).noneMatch(line -> line.contains("six"));
    assertThat(quietly("HOSTGATE_HOSTS=six.test:80 python3 load.py six")).isEqualTo("served\n");
  }

  @Test
  void underStrictTheAdviceWorks() throws Exception {
    network("'strict': true");
    String command = "curl -sS allowed.test && python3 load.py allowed";

    assertThat(run(command).err()).contains("--mode filter").doesNotContain("of its own");
    assertThat(caller.hostgate("run", "--no-ask", command).err()).contains("net request --command");
    assertThat(caller.hostgate("run", "--mode", "filter", command))
        .isEqualTo(new Outcome(0, "served\nserved\n", ""));
  }

  @Test
  void aCompanysProxyIsChainedAndStillHeldToTheLists() throws Exception {
    caller.environment.put("http_proxy", "http://proxy.test:3128");
    caller.environment.put("https_proxy", "http://proxy.test:3128");
    write(
        "raw.py",
        "import socket; print(socket.create_connection(('allowed.test', 25)).recv(3).decode())");
    Outcome outcome =
        caller.hostgate(
            "run",
            "--allow",
            "proxy.test",
            """
            curl -sS allowed.test https://allowed.test; python3 raw.py; python3 load.py unlisted
            http_proxy=$(rev <<<8213:tset.yxorp) python3 load.py unlisted
            """);

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("served\nserved\n220\nfailed\nfailed\n");
    assertThat(NETWORK.log())
        .contains(
            "proxy GET http://allowed.test/",
            "proxy CONNECT allowed.test:443",
            "proxy CONNECT allowed.test:25")
        .noneMatch(line -> line.contains("unlisted"));
  }

  @Test
  @Tag("full")
  void ifTheServerDiesTheCommandLosesTheNetworkAndIsStillGuarded() throws Exception {
    Outcome outcome =
        caller.script(
            START + "\"$HOSTGATE\" server stop >/dev/null; echo >&4; wait $!",
            "git init -q; curl -sS allowed.test; echo >&3; read -r <&4; touch .git/hooks/pre-commit;"
                + " curl -s allowed.test || exit 9");

    assertThat(outcome.out()).isEqualTo("served\n");
    assertThat(outcome.err()).contains("the server ended", "no network", "pre-commit': Read-only");
    assertThat(outcome.status()).isEqualTo(9);
    assertThat(caller.project.resolve(".git/hooks/pre-commit")).doesNotExist();
  }

  @Test
  @Tag("full")
  void aJvmOfTheCallsOwnHoldsItAlike() throws Exception {
    caller.environment.put("HOSTGATE_SERVER", "off");
    Outcome outcome = run("curl -sS allowed.test; python3 load.py denied");

    assertThat(outcome.out()).isEqualTo("served\nfailed\n");
    assertThat(outcome.err()).contains("blocked denied.test:80 (python3)");
  }

  @Test
  void statusSaysHowCommandsAreHeld() throws Exception {
    assertThat(caller.hostgate("status", "--verbose").out())
        .containsPattern("Holding +a tun device");
    assertThat(caller.hostgate("status", "--json").out())
        .contains("\"holding\":{\"way\":\"tunnel\",\"cause\":null}");
  }
}
