package dev.hostgate.network.tunnel;

import com.google.common.primitives.Bytes;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Makes the few packets that hostgate itself sends into the sandbox. */
final class PacketBuilder {
  private static final byte HOPS = 64;
  private static final int MAX_IPV4_BYTES = 65_535;

  /** What an ICMP error says, with its codes in IPv4 and in IPv6. */
  enum Unreachable {
    HOST(1, 3),
    PORT(3, 4),
    PROHIBITED(13, 1);

    private final int code4;
    private final int code6;

    Unreachable(int code4, int code6) {
      this.code4 = code4;
      this.code6 = code6;
    }
  }

  private PacketBuilder() {}

  /** Refuses or ends the connection that a TCP packet belongs to. */
  static ByteBuffer reset(Packet packet) {
    boolean established = packet.hasFlag(Packet.ACK);
    ByteBuffer segment = ByteBuffer.allocate(Packet.TCP_HEADER_BYTES);
    segment
        .putChar((char) packet.destination().getPort())
        .putChar((char) packet.source().getPort());
    segment.putInt(established ? packet.acknowledgement() : 0);
    segment.putInt(established ? 0 : packet.sequence() + 1);
    segment.put((byte) ((Packet.TCP_HEADER_BYTES / 4) << 4));
    segment.put((byte) (established ? Packet.RST : Packet.RST | Packet.ACK));
    return wrap(packet.destination(), packet.source(), Packet.TCP, segment, 16);
  }

  static ByteBuffer unreachable(
      InetSocketAddress from, InetSocketAddress to, byte[] quotation, Unreachable kind) {
    boolean six = to.getAddress() instanceof Inet6Address;
    ByteBuffer message = ByteBuffer.allocate(8 + quotation.length);
    message.put((byte) (six ? 1 : 3)).put((byte) (six ? kind.code6 : kind.code4)).put(8, quotation);
    return wrap(from, to, six ? Packet.ICMP_6 : Packet.ICMP, message, 2);
  }

  static ByteBuffer unreachable(Packet packet, Unreachable kind) {
    return unreachable(packet.destination(), packet.source(), packet.quotation(), kind);
  }

  /** Returns null if the payload does not fit in a packet. */
  static @Nullable ByteBuffer datagram(
      InetSocketAddress from, InetSocketAddress to, byte[] payload) {
    int size = Packet.UDP_HEADER_BYTES + payload.length;
    if (Packet.IPV4_HEADER_BYTES + size > MAX_IPV4_BYTES) {
      return null;
    }
    ByteBuffer datagram = ByteBuffer.allocate(size);
    datagram.putChar((char) from.getPort()).putChar((char) to.getPort()).putChar((char) size);
    return wrap(from, to, Packet.UDP, datagram.put(Packet.UDP_HEADER_BYTES, payload), 6);
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each body has been allocated in this class.
  private static ByteBuffer wrap(
      InetSocketAddress from, InetSocketAddress to, int protocol, ByteBuffer body, int checksumAt) {
    byte[] addresses = Bytes.concat(from.getAddress().getAddress(), to.getAddress().getAddress());
    int size = body.capacity();
    long pseudoHeader = protocol == Packet.ICMP ? 0 : sum(addresses) + protocol + size;
    char checksum = complement(pseudoHeader + sum(body.array()));
    // To UDP, zero means that there is none.
    body.putChar(
        checksumAt, checksum == 0 && protocol == Packet.UDP ? Character.MAX_VALUE : checksum);
    ByteBuffer header;
    if (to.getAddress() instanceof Inet6Address) {
      header = ByteBuffer.allocate(Packet.IPV6_HEADER_BYTES);
      header.putInt(6 << 28).putChar((char) size).put((byte) protocol).put(HOPS).put(addresses);
    } else {
      header = ByteBuffer.allocate(Packet.IPV4_HEADER_BYTES);
      header.putChar((char) 0x4500).putChar((char) (Packet.IPV4_HEADER_BYTES + size)).putInt(0);
      header.put(HOPS).put((byte) protocol).putChar((char) 0).put(addresses);
      header.putChar(10, complement(sum(header.array())));
    }
    return ByteBuffer.wrap(
        Bytes.concat(new byte[Packet.PREFIX_BYTES], header.array(), body.array()));
  }

  private static long sum(byte[] bytes) {
    long sum = 0;
    for (int at = 0; at < bytes.length; at++) {
      sum += (long) Byte.toUnsignedInt(bytes[at]) << (at % 2 == 0 ? Byte.SIZE : 0);
    }
    return sum;
  }

  /** Returns the Internet checksum for a sum of 16-bit words. */
  static char complement(long sum) {
    long folded = sum;
    while (folded > Character.MAX_VALUE) {
      folded = (folded & Character.MAX_VALUE) + (folded >> Character.SIZE);
    }
    return (char) ~folded;
  }
}
