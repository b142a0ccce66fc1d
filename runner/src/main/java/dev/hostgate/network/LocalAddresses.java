package dev.hostgate.network;

import com.google.common.net.InetAddresses;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the local and metadata addresses that an allowed name must not resolve to. Whoever
 * controls the name's DNS records could otherwise reach them.
 */
public final class LocalAddresses {
  /**
   * The metadata addresses of Amazon, Google, Alibaba, Azure and Oracle that are not link-local.
   */
  private static final Set<String> METADATA =
      Set.of("fd00:ec2::254", "fd20:ce::254", "100.100.100.200", "168.63.129.16", "192.0.0.192");

  private static final byte[] NAT64 = InetAddresses.forString("64:ff9b::").getAddress();
  private static final int NAT64_PREFIX_BYTES = 12;

  private LocalAddresses() {}

  /** Returns what is special about the address, or null if nothing is. */
  public static @Nullable String kind(InetAddress address) {
    byte[] bytes = address.getAddress();
    if (address.isLoopbackAddress() || address.isAnyLocalAddress()) {
      return "a loopback address";
    } else if (address.isLinkLocalAddress()) {
      return "a link-local address";
    } else if (METADATA.contains(InetAddresses.toAddrString(address))) {
      return "a cloud metadata address";
    } else if (isOwn(address)) {
      return "an address of this machine";
    } else if (address instanceof Inet6Address six) {
      if (Arrays.equals(bytes, 0, NAT64_PREFIX_BYTES, NAT64, 0, NAT64_PREFIX_BYTES)) {
        int last = ByteBuffer.wrap(bytes).getInt(NAT64_PREFIX_BYTES);
        return kind(InetAddresses.fromInteger(last));
      } else if (InetAddresses.hasEmbeddedIPv4ClientAddress(six)) {
        return kind(InetAddresses.getEmbeddedIPv4ClientAddress(six));
      }
    }
    return null;
  }

  private static boolean isOwn(InetAddress address) {
    try {
      return NetworkInterface.getByInetAddress(address) != null;
    } catch (SocketException unknown) {
      return true;
    }
  }
}
