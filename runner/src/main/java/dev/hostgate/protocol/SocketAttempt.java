package dev.hostgate.protocol;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A program in the sandbox that is about to connect, to send a datagram, or to bind a specific
 * port.
 *
 * @param program the name that it gives itself, which can be any text
 * @param stream whether it is a TCP socket
 */
public record SocketAttempt(String program, InetSocketAddress address, boolean stream, Kind kind) {
  /** The launcher's platform.h has the same order. */
  public enum Kind {
    CONNECT,
    SEND,
    BIND
  }

  private static final int AF_INET = 2;
  private static final int PORT_OFFSET = 2;
  private static final int IPV4_OFFSET = 4;
  private static final int IPV6_OFFSET = 8;

  /** Returns null if the address is cut short, which the kernel will reject too. */
  static @Nullable SocketAttempt of(Message message) throws UnknownHostException {
    InetSocketAddress address = addressIn(message.bytes(3));
    Kind[] kinds = Kind.values();
    return address == null || Integer.compareUnsigned(message.number(4), kinds.length) >= 0
        ? null
        : new SocketAttempt(
            nameIn(message.text(2)),
            address,
            message.text(1).contains("TCP"),
            kinds[message.number(4)]);
  }

  static @Nullable InetSocketAddress addressIn(byte[] raw) throws UnknownHostException {
    if (raw.length < IPV6_OFFSET) {
      return null;
    }
    boolean four = ByteBuffer.wrap(raw).order(ByteOrder.nativeOrder()).getShort() == AF_INET;
    int start = four ? IPV4_OFFSET : IPV6_OFFSET;
    int end = start + (four ? 4 : 16);
    if (raw.length < end) {
      return null;
    }
    InetAddress host = InetAddress.getByAddress(Arrays.copyOfRange(raw, start, end));
    int port = Short.toUnsignedInt(ByteBuffer.wrap(raw).getShort(PORT_OFFSET));
    return new InetSocketAddress(host, port);
  }

  /**
   * Extracts the program's name from its first argument, which is a path or a title such as {@code
   * npm install}.
   */
  static String nameIn(String argument) {
    boolean path = argument.startsWith("/") || argument.startsWith(".");
    String word = path ? argument : StringUtils.substringBefore(argument, ' ');
    return StringUtils.substringBefore(word.substring(word.lastIndexOf('/') + 1), ' ');
  }
}
