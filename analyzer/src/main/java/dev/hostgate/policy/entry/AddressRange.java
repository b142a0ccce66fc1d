package dev.hostgate.policy.entry;

import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.net.InetAddress;

/**
 * The IP addresses that share a prefix. One address is a range with a prefix of full length.
 *
 * @param width the bits of an address, 32 or 128. A range holds addresses of its own family only /
 */
record AddressRange(BigInteger first, int prefix, int width) {
  /** Returns the range that holds just this normalised address. */
  static AddressRange of(String address) {
    byte[] bytes = InetAddresses.forString(address).getAddress();
    return new AddressRange(new BigInteger(1, bytes), bytes.length * 8, bytes.length * 8);
  }

  /** Returns the range with a shorter prefix that holds this one. */
  AddressRange widenedTo(int shorter) {
    int free = width - shorter;
    return new AddressRange(first.shiftRight(free).shiftLeft(free), shorter, width);
  }

  boolean contains(AddressRange other) {
    return width == other.width && first.xor(other.first).bitLength() <= width - prefix;
  }

  @Override
  public String toString() {
    InetAddress address =
        width == 32
            ? InetAddresses.fromIPv4BigInteger(first)
            : InetAddresses.fromIPv6BigInteger(first);
    return InetAddresses.toAddrString(address) + (prefix == width ? "" : "/" + prefix);
  }
}
