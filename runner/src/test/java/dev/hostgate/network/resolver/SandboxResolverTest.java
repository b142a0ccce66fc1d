package dev.hostgate.network.resolver;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import dev.hostgate.network.ByteMutations;
import dev.hostgate.network.ConnectionFilter;
import dev.hostgate.network.ConnectionLog;
import dev.hostgate.network.ConnectionRouter;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.settings.SettingsFlags;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.ReverseMap;
import org.xbill.DNS.Section;
import org.xbill.DNS.TXTRecord;
import org.xbill.DNS.Type;

/** No name is really looked up. */
class SandboxResolverTest {
  private final List<String> askedOutside = new ArrayList<>();
  private final FakeAddresses addresses = new FakeAddresses();
  private SandboxResolver resolver;
  private ConnectionLog log;
  private Path home;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    home = scratch.toRealPath();
    open(true);
  }

  private void open(boolean held) throws Exception {
    SettingsFlags flags =
        SettingsFlags.NONE
            .allowing(List.of("ok.test:443", "gone.test"))
            .denying(List.of("_x.ok.test"));
    PolicyContext policyContext = PolicyContext.open(home, Map.of("HOME", home.toString()), flags);
    RunPolicy run =
        new RunPolicy(
            policyContext, flags, CommandVerdicts.check(policyContext, "true"), false, held, false);
    log = new ConnectionLog(run);
    ConnectionFilter filter =
        new ConnectionFilter(
            run,
            name -> {
              askedOutside.add(name);
              return name.equals("ok.test")
                  ? List.of(InetAddresses.forString("203.0.113.1"))
                  : List.of();
            });
    resolver =
        new SandboxResolver(new ConnectionRouter(filter, log, null), addresses, this::serve, "box");
  }

  private Message serve(Message query) {
    Name name = query.getQuestion().getName();
    askedOutside.add(name.toString(true));
    Message response = new Message();
    response.addRecord(new TXTRecord(name, DClass.IN, 1, "text"), Section.ANSWER);
    return response;
  }

  private static byte[] query(String name, int type) throws IOException {
    return Message.newQuery(Record.newRecord(Name.fromString(name, Name.root), type, DClass.IN))
        .toWire();
  }

  private Message ask(String name, int type) throws IOException {
    return new Message(resolver.answer(query(name, type), true));
  }

  private InetAddress addressOf(String name) throws IOException {
    return ((ARecord) ask(name, Type.A).getSection(Section.ANSWER).get(0)).getAddress();
  }

  @Test
  void eachNameKeepsAnAddressOfItsOwnAndOnlyAnAllowedOneIsLookedUp() throws Exception {
    InetAddress other = addressOf("secret.other.test");

    assertThat(addressOf("OK.test")).isEqualTo(addressOf("ok.test")).isNotEqualTo(other);
    assertThat(addresses.destinationOf(new InetSocketAddress(other, 1)))
        .hasToString("secret.other.test:1");
    assertThat(ask(ReverseMap.fromAddress(other).toString(), Type.PTR).toString())
        .contains("secret.other.test");
    assertThat(askedOutside).containsOnly("ok.test");
    log.recordHints(false);
    assertThat(log.blocks())
        .extracting(block -> block.target().host())
        .containsExactly("secret.other.test");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gone.test", "a.invalid", "x%2eok.test", "ok.test\\000.x", "1.2.3.4"})
  void aNameThatCannotExistIsNotFound(String name) throws Exception {
    assertThat(ask(name, Type.A).getRcode()).isEqualTo(Rcode.NXDOMAIN);
  }

  @Test
  void localNamesAreLoopback() throws Exception {
    assertThat(List.of(addressOf("a.localhost"), addressOf("box")))
        .allMatch(InetAddress::isLoopbackAddress);
    assertThat(askedOutside).isEmpty();
  }

  @Test
  void otherRecordsAreAskedOutsideOnlyForAllowedNames() throws Exception {
    for (String name : List.of("ok.test", "_a._tcp.ok.test")) {
      assertThat(ask(name, Type.TXT).getSection(Section.ANSWER)).hasSize(1);
    }
    for (String name : List.of("other.test", "a.ok.test", "_a._b._c.ok.test", "_x.ok.test")) {
      assertThat(ask(name, Type.SRV).getRcode()).isEqualTo(Rcode.REFUSED);
    }
    assertThat(ask("ok.test", Type.HTTPS).getSection(Section.ANSWER)).isEmpty();
    assertThat(askedOutside).containsExactly("ok.test", "_a._tcp.ok.test");
  }

  @Test
  void withTheNetworkOffNothingIsAskedOutside() throws Exception {
    open(false);
    addressOf("ok.test");

    assertThat(ask("ok.test", Type.TXT).getRcode()).isEqualTo(Rcode.REFUSED);
    assertThat(askedOutside).isEmpty();
  }

  @Test
  void aDamagedQueryIsDroppedOrAnsweredAndLeaksNoOtherName() throws Exception {
    List<byte[]> seeds =
        List.of(
            query("ok.test", Type.A),
            query("_a._tcp.ok.test", Type.SRV),
            query("2.0.18.198.in-addr.arpa", Type.PTR));
    ByteMutations.feed(
        seeds,
        input -> {
          byte[] response = resolver.answer(input, true);
          assertThat(
                  response == null
                      || new Message(response).getHeader().getID()
                          == ByteBuffer.wrap(input).getChar())
              .isTrue();
        });

    assertThat(askedOutside)
        .isNotEmpty()
        .allMatch(name -> name.matches("(_[^.]+\\.){0,2}ok\\.test"));
  }

  @Test
  void theHostsFileKeepsOnlyWhatIsLocal() {
    String local = "127.0.0.1 localhost app.test\n# 192.0.2.1 a\nff02::1 ip6-allnodes";

    assertThat(ResolverFiles.localLines(local)).isNull();
    assertThat(ResolverFiles.localLines(" 192.0.2.1\tdb\r\n" + local)).isEqualTo(local + "\n");
  }
}
