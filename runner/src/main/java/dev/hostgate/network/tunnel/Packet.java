package dev.hostgate.network.tunnel;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * An IP packet from the sandbox, behind the virtio header of the tun device. It is a view of a
 * buffer, and lasts only until that is read into again.
 */
final class Packet {
  static final int PREFIX_BYTES = 10;
  static final int ICMP = 1;
  static final int TCP = 6;
  static final int UDP = 17;
  static final int ICMP_6 = 58;
  static final int IPV4_HEADER_BYTES = 20;
  static final int IPV6_HEADER_BYTES = 40;
  static final int TCP_HEADER_BYTES = 20;
  static final int UDP_HEADER_BYTES = 8;
  static final int SYN = 0x02;
  static final int RST = 0x04;
  static final int ACK = 0x10;

  private static final int NEEDS_CHECKSUM = 1;
  private static final int FRAGMENT_BITS = 0x3FFF;
  private static final int TCP_CHECKSUM = 16;

  private final ByteBuffer bytes;
  private final int protocol;
  private final int addresses;
  private final int addressBytes;
  private final int transport;

  private Packet(ByteBuffer bytes, int protocol, int addresses, int addressBytes, int transport) {
    this.bytes = bytes;
    this.protocol = protocol;
    this.addresses = addresses;
    this.addressBytes = addressBytes;
    this.transport = transport;
  }

  /**
   * Takes a buffer from its start to its limit. Returns null for what is malformed, and for a
   * fragment, which only a datagram of nearly 64 KiB needs here.
   */
  static @Nullable Packet parse(ByteBuffer bytes) {
    int ip = PREFIX_BYTES;
    int size = bytes.limit() - ip;
    int version = size < IPV4_HEADER_BYTES ? 0 : bytes.get(ip) >> 4;
    Packet packet;
    if (version == 4) {
      int header = (bytes.get(ip) & 0xF) * 4;
      if (header < IPV4_HEADER_BYTES
          || bytes.getChar(ip + 2) != size
          || (bytes.getChar(ip + 6) & FRAGMENT_BITS) != 0) {
        return null;
      }
      packet = new Packet(bytes, Byte.toUnsignedInt(bytes.get(ip + 9)), ip + 12, 4, ip + header);
    } else if (version == 6 && bytes.getChar(ip + 4) + IPV6_HEADER_BYTES == size) {
      int next = Byte.toUnsignedInt(bytes.get(ip + 6));
      packet = new Packet(bytes, next, ip + 8, 16, ip + IPV6_HEADER_BYTES);
    } else {
      return null;
    }
    int needed = packet.protocol == TCP ? TCP_HEADER_BYTES : UDP_HEADER_BYTES;
    return packet.transport + needed <= bytes.limit() ? packet : null;
  }

  /** Returns a packet with a buffer of its own. */
  Packet copy() {
    ByteBuffer own = ByteBuffer.wrap(slice(0, bytes.limit()));
    return new Packet(own, protocol, addresses, addressBytes, transport);
  }

  ByteBuffer bytes() {
    return bytes;
  }

  int protocol() {
    return protocol;
  }

  InetSocketAddress source() {
    return new InetSocketAddress(address(addresses), bytes.getChar(transport));
  }

  InetSocketAddress destination() {
    return new InetSocketAddress(address(addresses + addressBytes), bytes.getChar(transport + 2));
  }

  /** An IPv6 address stays one, even if it has the form of a mapped IPv4 address. */
  private InetAddress address(int at) {
    byte[] raw = slice(at, at + addressBytes);
    try {
      return addressBytes == 4
          ? InetAddress.getByAddress(raw)
          : Inet6Address.getByAddress(null, raw, (NetworkInterface) null);
    } catch (UnknownHostException e) {
      throw new AssertionError("an address has 4 or 16 bytes", e);
    }
  }

  boolean hasFlag(int flag) {
    return (bytes.get(transport + 13) & flag) != 0;
  }

  int sequence() {
    return bytes.getInt(transport + 4);
  }

  int acknowledgement() {
    return bytes.getInt(transport + 8);
  }

  boolean isEchoRequest() {
    int type = Byte.toUnsignedInt(bytes.get(transport));
    return (protocol == ICMP && type == 8) || (protocol == ICMP_6 && type == 128);
  }

  byte[] udpPayload() {
    return slice(transport + UDP_HEADER_BYTES, bytes.limit());
  }

  /**
   * Returns the part of the packet that an ICMP error must quote, so that the kernel finds the
   * socket.
   */
  byte[] quotation() {
    return slice(PREFIX_BYTES, transport + UDP_HEADER_BYTES);
  }

  private byte[] slice(int from, int to) {
    byte[] part = new byte[to - from];
    bytes.get(from, part);
    return part;
  }

  /**
   * Turns a TCP packet round, so that it goes back into the sandbox with these ports. Swapping the
   * addresses changes no checksum, and the ports count only in one that is already complete.
   */
  void reflect(int sourcePort, int destinationPort) {
    for (int at = addresses; at < addresses + addressBytes; at += Integer.BYTES) {
      int source = bytes.getInt(at);
      bytes.putInt(at, bytes.getInt(at + addressBytes)).putInt(at + addressBytes, source);
    }
    if ((bytes.get(0) & NEEDS_CHECKSUM) == 0) {
      // RFC 1624: the complement of a word takes it out of the sum.
      int sum = (char) ~bytes.getChar(transport + TCP_CHECKSUM) + sourcePort + destinationPort;
      sum += (char) ~bytes.getChar(transport) + (char) ~bytes.getChar(transport + 2);
      bytes.putChar(transport + TCP_CHECKSUM, PacketBuilder.complement(sum));
    }
    bytes.putChar(transport, (char) sourcePort).putChar(transport + 2, (char) destinationPort);
  }
}
