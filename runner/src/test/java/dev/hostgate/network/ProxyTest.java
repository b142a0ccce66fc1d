package dev.hostgate.network;

import static dev.hostgate.network.ProxyFixture.connect;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.LogEntry;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The proxy by itself. No name is really looked up, and no address but loopback is dialled. */
@Timeout(120)
class ProxyTest {
  private static final String LISTS =
      "'allowedDomains': ['*.ok.test', 'localhost:3000', 'a.localhost:81'],"
          + " 'deniedDomains': ['bad.ok.test', '198.51.100.0/24']";
  private static final String THROUGH = "HTTP/1.1 200 Connected\r\n\r\n";

  private ProxyFixture proxy;

  @BeforeEach
  void setUp(@TempDir Path home) throws Exception {
    proxy = new ProxyFixture(home.toRealPath());
    proxy.names.put("a.ok.test", "203.0.113.1");
    proxy.names.put("other.test", "203.0.113.2");
    proxy.names.put("foreseen.test", "203.0.113.3");
  }

  @AfterEach
  void tearDown() throws Exception {
    proxy.close();
  }

  /** Sends the text, has the server answer when the client has finished, and returns it all. */
  private String converse(String text) throws Exception {
    try (SocketChannel client = proxy.send(text).shutdownOutput()) {
      try (Socket far = proxy.server.accept()) {
        String heard = new String(far.getInputStream().readAllBytes(), ISO_8859_1);
        far.getOutputStream().write(("heard " + heard).getBytes(ISO_8859_1));
      }
      return ProxyFixture.rest(client);
    }
  }

  @Test
  void aTunnelResolvesOnceDialsThatAddressAndSurvivesAHalfClose() throws Exception {
    proxy.open("filter", LISTS);

    assertThat(converse(connect("A.OK.test.:443") + "early")).isEqualTo(THROUGH + "heard early");
    assertThat(proxy.resolved).containsExactly("a.ok.test");
    assertThat(proxy.dialled).containsExactly("203.0.113.1:443");
  }

  @Test
  void socksIsJudgedAlike() throws Exception {
    proxy.open("filter", LISTS);
    String reply = "\5\0\5%c\0\1\0\0\0\0\0\0";

    assertThat(converse("\5\1\0\5\1\0\3\11a.ok.test\0\26early"))
        .isEqualTo(reply.formatted(0) + "heard early");
    assertThat(proxy.ask("\5\1\0\5\1\0\3\12other.test\0\26")).isEqualTo(reply.formatted(2));
    assertThat(proxy.ask("\5\1\0\5\1\0\1\313\0\161\1\0\26")).isEqualTo(reply.formatted(2));
    assertThat(proxy.ask("\5\1\0\5\1\0\3\13x\0a.ok.test\0\26")).isEqualTo(reply.formatted(8));
    assertThat(proxy.ask("\5\1\0\5\3\0\3\11a.ok.test\0\26")).isEqualTo(reply.formatted(7));
    assertThat(proxy.ask("\5\1\2")).isEqualTo("\5\377");
    assertThat(proxy.dialled).containsExactly("203.0.113.1:22");
  }

  @Test
  void socksTellsThatAServerRefusedTheConnection() throws Exception {
    proxy.open("filter", LISTS);
    proxy.server.close();

    assertThat(proxy.ask("\5\1\0\5\1\0\3\11a.ok.test\0\26")).isEqualTo("\5\0\5\5\0\1\0\0\0\0\0\0");
  }

  @Test
  void aPlainRequestGoesAloneToTheHostThatWasJudged() throws Exception {
    proxy.open("filter", LISTS);

    String heard =
        converse(
            "POST http://a.ok.test/p?q HTTP/1.1\r\nHost: other.test\r\nProxy-Authorization: x\r\n"
                + "Content-Length: 4\r\n\r\nbodyGET http://other.test/ HTTP/1.1\r\n\r\n");

    assertThat(heard)
        .isEqualTo(
            "heard POST /p?q HTTP/1.1\r\nContent-Length: 4\r\nhost: a.ok.test\r\nconnection: close\r\n\r\nbody");
  }

  @ParameterizedTest
  @CsvSource({
    "other.test:443, not on the allowlist",
    "ok.test:443, not on the allowlist",
    "bad.ok.test:443, denied by the entry bad.ok.test",
    "203.0.113.1:443, not on the allowlist",
    "localhost:3001, not on the allowlist",
    "[::1]:3001, not on the allowlist"
  })
  void anythingElseGetsA403AndIsNeitherLookedUpNorDialled(String target, String why)
      throws Exception {
    proxy.open("filter", LISTS);

    for (String request : List.of(connect(target), "GET http://" + target + "/ HTTP/1.1\r\n\r\n")) {
      assertThat(proxy.ask(request)).startsWith("HTTP/1.1 403 ").contains(target, why);
    }
    assertThat(proxy.resolved).isEmpty();
    assertThat(proxy.dialled).isEmpty();
    assertThat(proxy.log().blocks())
        .extracting(block -> block.target().toString())
        .containsExactly(target);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "127.0.0.1",
        "127.9.9.9",
        "::1",
        "0.0.0.0",
        "::",
        "::ffff:127.0.0.1",
        "169.254.169.254",
        "fe80::1",
        "fd00:ec2::254",
        "100.100.100.200",
        "168.63.129.16",
        "64:ff9b::a9fe:a9fe",
        "2002:7f00:1::",
        "127.0.0.1 ::1",
        "198.51.100.7",
        "203.0.113.1 198.51.100.7"
      })
  void anAllowedNameMustNotLeadToThisMachineItsMetadataOrADeniedAddress(String addresses)
      throws Exception {
    proxy.open("filter", LISTS).names.put("a.ok.test", addresses);

    assertThat(proxy.ask(connect("a.ok.test:80"))).startsWith("HTTP/1.1 403 ").contains("address");
    assertThat(proxy.dialled).isEmpty();
  }

  @Test
  void norToAnyAddressOfItsInterfaces() throws Exception {
    proxy.open("filter", LISTS);
    List<InetAddress> own =
        NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses).toList();

    assertThat(own).isNotEmpty();
    for (InetAddress address : own) {
      proxy.names.put("a.ok.test", address.getHostAddress().replaceFirst("%.*", ""));
      assertThat(proxy.ask(connect("a.ok.test:80"))).startsWith("HTTP/1.1 403 ");
    }
    assertThat(proxy.dialled).isEmpty();
  }

  @Test
  void onlyTheSafeAddressesOfANameAreDialledAndLocalhostIsNotLookedUp() throws Exception {
    proxy.open("filter", LISTS).names.put("a.ok.test", "127.0.0.1 10.9.8.7");

    for (String target : List.of("a.ok.test:80", "localhost:3000", "a.localhost:81")) {
      assertThat(converse(connect(target))).startsWith(THROUGH);
    }
    assertThat(proxy.dialled).containsExactly("10.9.8.7:80", "127.0.0.1:3000", "127.0.0.1:81");
    assertThat(proxy.resolved).containsExactly("a.ok.test");
  }

  @Test
  void changedSettingsCountAtOnceAndADenyCutsWhatIsOpen() throws Exception {
    proxy.open("filter", LISTS).settings("'allowedDomains': ['other.test']");

    try (SocketChannel client = proxy.send(connect("other.test:443"));
        Socket far = proxy.server.accept()) {
      client.read(ByteBuffer.allocate(100));
      proxy.settings("'allowedDomains': ['*'], 'deniedDomains': ['other.test']");
      assertThatThrownBy(() -> ProxyFixture.rest(client)).hasMessageContaining("reset");
      assertThatThrownBy(far.getInputStream()::read).hasMessageContaining("reset");
    }
    proxy.settings("'allowedDomains': [");
    assertThat(proxy.ask(connect("a.ok.test:443")))
        .contains(" 502 ", "the settings cannot be read");
    assertThat(proxy.dialled).hasSize(1);
  }

  @Test
  void aDeniedAddressHoldsUnderEveryNameAndForWhatIsOpen() throws Exception {
    proxy.open("monitor", "");

    try (SocketChannel client = proxy.send(connect("other.test:443"));
        Socket far = proxy.server.accept()) {
      client.read(ByteBuffer.allocate(100));
      proxy.settings("'deniedDomains': ['203.0.113.0/24', '127.0.0.0/8', '::1']");
      assertThatThrownBy(far.getInputStream()::read).hasMessageContaining("reset");
    }
    for (String host :
        List.of(
            "0.0.0.0",
            "[::]",
            "a.localhost",
            "0x7f.1",
            "[::ffff:127.0.0.1]",
            "[::ffff:0.0.0.0]",
            "0")) {
      assertThat(proxy.ask(connect(host + ":80"))).startsWith("HTTP/1.1 403 ");
    }
    assertThat(proxy.dialled).hasSize(1);
  }

  @Test
  void aPlainAnswerTellsTheClientNotToAskAgainAndAUrlKeepsItsBytes() throws Exception {
    proxy.open("filter", LISTS);
    String interim = "HTTP/1.1 100 Continue\r\n\r\n";

    try (SocketChannel client = proxy.send("GET http://a.ok.test/\303\251 HTTP/1.1\r\n\r\n")) {
      try (Socket far = proxy.server.accept()) {
        assertThat(ProxyFixture.head(far)).startsWith("GET /\303\251 ");
        for (String part :
            List.of(
                interim + "HT",
                "TP/1.1 200 OK\r\nConnection: keep-alive\r\n",
                "A: b\r\n\r\nbody\r\n\r\n")) {
          far.getOutputStream().write(part.getBytes(ISO_8859_1));
        }
      }
      assertThat(ProxyFixture.rest(client))
          .isEqualTo(interim + "HTTP/1.1 200 OK\r\nA: b\r\nConnection: close\r\n\r\nbody\r\n\r\n");
    }
  }

  @Test
  void monitorBlocksOnlyWhatIsDeniedAndMarksTheRest() throws Exception {
    proxy.open("monitor", LISTS);

    for (String host : List.of("a.ok.test", "other.test", "foreseen.test", "other.test")) {
      assertThat(converse(connect(host + ":443"))).startsWith(THROUGH);
    }
    assertThat(proxy.ask(connect("bad.ok.test:443"))).startsWith("HTTP/1.1 403 ");

    assertThat(DecisionLog.recent(proxy.policyContext.hostgatePaths(), entry -> true, 10))
        .extracting(
            entry -> entry.host() + " " + entry.decision() + " " + marks(entry.connection()))
        .containsExactly(
            "a.ok.test on unforeseen",
            "other.test on unforeseen blocked",
            "foreseen.test on foreseen blocked",
            "bad.ok.test off unforeseen blocked");
  }

  private static String marks(LogEntry.Connection seen) {
    return (seen.predicted() ? "foreseen" : "unforeseen") + (seen.filterBlocks() ? " blocked" : "");
  }

  @Test
  void aCompanyProxyIsChainedWithItsLoginForAllowedHostsAlone() throws Exception {
    int port = proxy.server.getLocalPort();
    proxy.environment.put("HTTPS_PROXY", "http://me:p%40ss@127.0.0.1:" + port);
    proxy.environment.put("no_proxy", "x.test, .direct.ok.test");
    proxy.open("filter", LISTS).names.put("a.direct.ok.test", "203.0.113.9");
    String login = "Basic bWU6cEBzcw==";

    try (SocketChannel client = proxy.send(connect("a.ok.test:443"))) {
      try (Socket company = proxy.server.accept()) {
        assertThat(ProxyFixture.head(company)).startsWith("CONNECT a.ok.test:443 ").contains(login);
        company.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\nbanner".getBytes(ISO_8859_1));
      }
      assertThat(ProxyFixture.rest(client)).isEqualTo(THROUGH + "banner");
    }
    try (SocketChannel client = proxy.send(connect("a.ok.test:443"));
        Socket company = proxy.server.accept()) {
      ProxyFixture.head(company);
      company
          .getOutputStream()
          .write("HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n".getBytes(ISO_8859_1));
      assertThat(ProxyFixture.rest(client))
          .startsWith("HTTP/1.1 502 ")
          .contains("407")
          .doesNotContain("ss@");
    }
    assertThat(converse("GET http://a.ok.test/ HTTP/1.1\r\n\r\n"))
        .startsWith("heard GET http://a.ok.test/ ")
        .contains(login);
    assertThat(proxy.ask(connect("other.test:443"))).startsWith("HTTP/1.1 403 ");
    assertThat(converse(connect("a.direct.ok.test:443"))).startsWith(THROUGH);
    assertThat(proxy.resolved).containsExactly("a.direct.ok.test");
    assertThat(proxy.log().faults())
        .singleElement()
        .asString()
        .contains("cannot reach a.ok.test:443", "407");
  }

  @Test
  void badAndStalledClientsGetACleanEndAndDisturbNobody() throws Exception {
    proxy.open("filter", LISTS);
    try (SocketChannel good = proxy.send(connect("a.ok.test:443"));
        Socket far = proxy.server.accept();
        SocketChannel silent = proxy.send("");
        SocketChannel slow = proxy.send("CONNECT a.ok")) {
      String big = "x".repeat(70_000);
      assertThat(proxy.ask("GET http://a.ok.test/ HTTP/1.1\r\nA: " + big + "\r\n\r\n"))
          .contains(" 431 ");
      assertThat(proxy.ask("GET http://a.ok.test/" + big + " HTTP/1.1\r\n\r\n")).contains(" 414 ");
      for (String request :
          List.of(
              "nonsense\r\n\r\n",
              "GET / HTTP/1.1\r\nHost: a.ok.test\r\n\r\n",
              "GET ftp://a.ok.test/ HTTP/1.1\r\n\r\n",
              connect("a.ok.test"),
              connect("a.ok.test:0"),
              connect("a.ok.test:99999"),
              connect("x%00.ok.test:443"),
              connect("other.test@a.ok.test:443"))) {
        assertThat(proxy.ask(request)).as(request).startsWith("HTTP/1.1 400 ");
      }
      assertThat(proxy.ask(connect("missing.ok.test:443"))).contains(" 502 ", "not found");
      assertThat(ProxyFixture.rest(proxy.send("\5\1").shutdownOutput())).isEmpty();
      assertThat(ProxyFixture.rest(silent) + ProxyFixture.rest(slow)).isEmpty();

      far.getOutputStream().write('!');
      far.shutdownOutput();
      assertThat(ProxyFixture.rest(good)).isEqualTo(THROUGH + "!");
    }
    assertThat(proxy.dialled).hasSize(1);
  }

  @Test
  void aClientThatDoesNotReadStopsTheServerAndLosesNothing() throws Exception {
    proxy.open("filter", LISTS);
    int size = 64 << 20;
    try (SocketChannel client = proxy.send(connect("a.ok.test:443"))) {
      Thread sender =
          new Thread(
              () -> {
                try (Socket far = proxy.server.accept()) {
                  for (int sent = 0; sent < size; sent += 1 << 20) {
                    far.getOutputStream().write(new byte[1 << 20]);
                  }
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      sender.start();
      sender.join(1000);
      assertThat(sender.isAlive()).isTrue();
      assertThat(Channels.newInputStream(client).transferTo(OutputStream.nullOutputStream()))
          .isEqualTo(THROUGH.length() + size);
    }
  }

  @Test
  void everyConnectionEndsWithTheSandbox() throws Exception {
    proxy.open("filter", LISTS);
    try (SocketChannel client = proxy.send(connect("a.ok.test:443"));
        Socket far = proxy.server.accept()) {
      client.read(ByteBuffer.allocate(100));
      proxy.endSandbox();
      assertThatThrownBy(() -> far.getInputStream().read()).hasMessageContaining("reset");
    }
  }
}
