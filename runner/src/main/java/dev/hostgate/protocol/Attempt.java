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
 * A program in the sandbox that is about to connect, or to send a datagram.
 *
 * @param program what it calls itself, which is any text that it likes
 * @param stream whether the socket is TCP's
 * @param sends whether the call carries data, and does not just connect
 */
public record Attempt(String program, InetSocketAddress address, boolean stream, boolean sends) {
  private static final int AF_INET = 2;
  private static final int PORT_OFFSET = 2;
  private static final int IPV4_OFFSET = 4;
  private static final int IPV6_OFFSET = 8;

  /** Returns null if the address is cut short, which the kernel will reject too. */
  static @Nullable Attempt of(Message message) throws UnknownHostException {
    byte[] raw = message.bytes(3);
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
    return new Attempt(
        nameIn(message.text(2)),
        new InetSocketAddress(host, port),
        message.text(1).contains("TCP"),
        message.flag(4));
  }

  /** The first argument is a path, or a title such as {@code npm install}. */
  static String nameIn(String argument) {
    boolean path = argument.startsWith("/") || argument.startsWith(".");
    String word = path ? argument : StringUtils.substringBefore(argument, ' ');
    return StringUtils.substringBefore(word.substring(word.lastIndexOf('/') + 1), ' ');
  }
}
