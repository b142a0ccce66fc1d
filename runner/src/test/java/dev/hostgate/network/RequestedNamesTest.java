package dev.hostgate.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestedNamesTest {
  private static final String GET = "GET / HTTP/1.1\r\nHost: %s\r\n\r\n";

  private static byte[] hello(String name) throws Exception {
    SSLEngine engine = SSLContext.getDefault().createSSLEngine(name, 443);
    engine.setUseClientMode(true);
    ByteBuffer records = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
    engine.wrap(ByteBuffer.allocate(0), records);
    return Arrays.copyOf(records.array(), records.position());
  }

  /** Spreads a handshake message over records of one size. */
  private static byte[] inRecords(byte[] hello, int size) {
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    for (int at = 5; at < hello.length; at += size) {
      int length = Math.min(size, hello.length - at);
      records.writeBytes(new byte[] {22, 3, 1, 0, (byte) length});
      records.write(hello, at, length);
    }
    return records.toByteArray();
  }

  private static List<String> names(byte[] sent, int step) throws ProtocolException {
    RequestedNames reader = new RequestedNames(8000);
    List<String> names = new ArrayList<>();
    for (int at = 0; at < sent.length; at += step) {
      ByteBuf part = Unpooled.wrappedBuffer(sent, at, Math.min(step, sent.length - at));
      int size = part.readableBytes();
      reader.read(part).forEach(name -> names.add(name.toString()));
      assertThat(part.readableBytes()).isEqualTo(size);
      assertThat(part.refCnt()).isOne();
    }
    return names;
  }

  private static void assertNames(byte[] sent, String... expected) throws ProtocolException {
    for (int step : new int[] {1, 2, 7, 100, sent.length}) {
      assertThat(names(sent, step)).as("in steps of " + step).containsExactly(expected);
    }
  }

  private static void assertNames(String sent, String... expected) throws ProtocolException {
    assertNames(sent.getBytes(ISO_8859_1), expected);
  }

  @Test
  void findsAServerNameHoweverItIsSplit() throws Exception {
    assertNames(hello("A.test"), "a.test:8000");
    assertNames(inRecords(hello("a.test"), 3), "a.test:8000");
    assertNames(hello("192.0.2.1"));
  }

  @Test
  void findsTheHostOfEveryRequestOnAConnection() throws Exception {
    String decoy = GET.formatted("body.test");
    assertNames(
        GET.formatted("a.test:81")
            + ("POST / HTTP/1.1\r\nhost: b.test\r\nContent-Length: "
                + decoy.length()
                + "\r\n\r\n"
                + decoy)
            + "\r\nPUT / HTTP/1.1\r\nHost: [::1]:9\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n"
            + "get / HTTP/1.0\nHost: c.test\n\n",
        "a.test:8000",
        "b.test:8000",
        "[::1]:8000",
        "c.test:8000");
  }

  @Test
  void aRequestToAProxyNamesItsOwnDestination() throws Exception {
    assertNames("GET http://a.test/ HTTP/1.1\r\n\r\n", "a.test:80");
    byte[] connect = "CONNECT a.test:443 HTTP/1.1\r\n\r\n".getBytes(ISO_8859_1);
    assertNames(Bytes.concat(connect, hello("b.test")), "a.test:443", "b.test:8000");
  }

  @Test
  void askingForAnUpgradeHidesNoLaterRequest() throws Exception {
    String upgrade =
        "GET / HTTP/1.1\r\nHost: a.test\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n";
    assertNames(upgrade + GET.formatted("b.test"), "a.test:8000", "b.test:8000");
    assertNames(upgrade + "\u0081\u0085" + GET.formatted("b.test"), "a.test:8000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SSH-2.0-x\r\n",
        "GET key\r\n",
        "*1\r\n$4\r\nPING\r\n",
        "\0\0\0\10",
        "EHLO a\r\n",
        "\26\3\0\0\7\0\0\0",
        "\26\1"
      })
  void otherProtocolsAreLeftAlone(String start) throws Exception {
    assertNames(start + GET.formatted("a.test"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET / HTTP/1.1\r\nHost: a.test@b.test\r\n\r\n",
        "GET / HTTP/1.1\r\nHost : a.test\r\n\r\n",
        "POST / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n",
        "\26\3\1\0\4\1\0\0\0",
        "\26\3\1\0\0\27\3\3\0\1\0",
        "\26\3\1\0\1\1\27\3\3\0\1\0"
      })
  void whatHidesItsNameIsAnError(String sent) {
    assertThatThrownBy(() -> names(sent.getBytes(ISO_8859_1), 1000))
        .isInstanceOf(ProtocolException.class);
  }

  @Test
  void damagedInputGivesNamesOrThatErrorAndNothingElse() throws Exception {
    String chunked =
        "POST http://a.test/ HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n";
    List<byte[]> seeds =
        List.of(
            hello("a.test"),
            inRecords(hello("a.test"), 90),
            (chunked + GET.formatted("b.test")).getBytes(ISO_8859_1));
    Set<Boolean> outcomes = new HashSet<>();
    ByteMutations.feed(
        seeds,
        input -> {
          try {
            names(input, 1 + input.length / 3);
            outcomes.add(true);
          } catch (ProtocolException cut) {
            outcomes.add(false);
          }
        });

    assertThat(outcomes).hasSize(2);
  }
}
