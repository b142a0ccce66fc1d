package dev.hostgate.e2e.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.NetworkFixture;
import dev.hostgate.e2e.support.Outcome;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Machines that lack the best way of holding. None falls back to the whole network. */
@Tag("full")
class FallbackIT extends NetworkFixture {
  /**
   * Installs a filter that reports calls, and runs its arguments under it. A second cannot be
   * installed.
   */
  private static final String UNDER_A_LISTENER =
      """
      import ctypes, os, platform, struct, subprocess, sys
      libc = ctypes.CDLL(None)
      allow = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0x7FFF0000))
      libc.prctl(38, 1, 0, 0, 0)
      seccomp = {"x86_64": 317, "aarch64": 277}[platform.machine()]
      assert libc.syscall(seccomp, 1, 8, struct.pack("HP", 1, ctypes.addressof(allow))) > 0
      sys.exit(subprocess.call(sys.argv[1:]))
      """;

  /** Runs a script where /dev/net/tun is missing, with a server of its own. */
  private Outcome withoutTun(String script) throws Exception {
    return caller.script(
        "bwrap --dev-bind / / --tmpfs /dev/net bash -c \"$1\"'; \"$HOSTGATE\" server stop >/dev/null'",
        script);
  }

  @Test
  void withoutATunDeviceTheProxyHoldsAndCarriesUpgrades() throws Exception {
    write(
        "upgrade.py",
        """
        import os, socket
        proxy = socket.create_connection(("127.0.0.1", int(os.environ["http_proxy"].split(":")[2])))
        proxy.sendall(b"GET http://allowed.test/ HTTP/1.1\\r\\nConnection: Upgrade\\r\\nUpgrade: websocket\\r\\n"
                      b"Sec-WebSocket-Key: a2V5\\r\\n\\r\\n")
        stream = proxy.makefile("rb")
        head = b"".join(iter(stream.readline, b"\\r\\n"))
        proxy.sendall(b"\\x81\\x82\\0\\0\\0\\0hi")
        print(head.split()[1].decode(), b"Connection: Upgrade" in head, stream.read(4)[2:].decode())
        """);
    write(
        "command",
        """
        curl -sSL allowed.test https://six.test; python3 upgrade.py; python3 load.py denied
        nc -z allowed.test 25 || echo ignored
        """);
    Outcome outcome =
        withoutTun(
            "\"$HOSTGATE\" run - <command; \"$HOSTGATE\" status --verbose | grep -A2 Holding");

    assertThat(outcome.out())
        .as(outcome.err())
        .startsWith("served\nserved\n101 True hi\nfailed\nignored\n")
        .contains("a proxy holds", "Cause: a tun device cannot be made", "Remedy: ");
    assertThat(outcome.err())
        .contains(
            "blocked denied.test:80 (python3)",
            "blocked allowed.test:25 (nc): only a program that uses the proxy");
    assertThat(NETWORK.log()).noneMatch(line -> line.contains("denied"));
  }

  @Test
  void underUnshareTheProxyHolds() throws Exception {
    caller.mock(caller.bin.resolve("bwrap"), "exit 1");
    Outcome outcome =
        run("curl -sSL allowed.test; python3 load.py denied; nc -z allowed.test 25 || echo none");

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("served\nfailed\nnone\n");
    assertThat(outcome.err()).contains("using unshare", "blocked denied.test:80");
  }

  @Test
  void withNoSandboxOnlyWhatWouldBeFullyOnRuns() throws Exception {
    caller.mock(caller.bin.resolve("bwrap"), "exit 1");
    caller.mock(caller.bin.resolve("unshare"), "exit 1");
    Outcome held = run("curl -sSL allowed.test");
    assertThat(NETWORK.log()).isEmpty();
    Outcome audited = run("curl -sS http://allowed.test");

    assertThat(held.status()).isEqualTo(125);
    assertThat(held.err()).contains("must be held to the lists, but no sandbox works");
    assertThat(audited.out()).isEqualTo("served\n");
    assertThat(audited.err()).contains("without the sandbox");
    assertThat(caller.hostgate("status", "--verbose").out())
        .containsPattern("Holding +unavailable");
  }

  @Test
  void whereAttemptsCannotBeWatchedTheListsHoldAllTheSame() throws Exception {
    write("listener.py", UNDER_A_LISTENER);
    write(
        "calls",
        """
        python3 -m http.server -b 127.0.0.1 8124 &>/dev/null & until nc -z 127.0.0.1 8124; do sleep 0.05; done
        "$HOSTGATE" run --allow localhost:8124 'curl -sS allowed.test localhost:8124/six; python3 load.py denied'
        "$HOSTGATE" run 'python3 load.py unlisted'
        kill $!; "$HOSTGATE" server stop >/dev/null
        """);
    Outcome outcome = caller.script("python3 listener.py bash calls");

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("served\nsix.testfailed\nfailed\n");
    assertThat(outcome.err()).contains("blocked denied.test:80: ", "a lookup of unlisted.test: ");
  }
}
