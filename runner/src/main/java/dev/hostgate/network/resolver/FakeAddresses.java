package dev.hostgate.network.resolver;

import com.google.common.net.InetAddresses;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each name that a run looks up a fixed, made-up address in each family, so that a packet's
 * address tells which name it is for. The addresses come from ranges that the Internet does not
 * route: the benchmarking range (RFC 2544), and a unique local prefix.
 */
public final class FakeAddresses {
  private static final int BASE_4 =
      InetAddresses.coerceToInteger(InetAddresses.forString("198.18.0.0"));
  private static final byte[] BASE_6 = InetAddresses.forString("fd68:6f73:7467::").getAddress();
  private static final int PREFIX_6_BYTES = 12;

  /** The number of the sandbox's own address. Names follow it. */
  private static final int OWN = 1;

  private static final int MAX_NAMES = 50_000;

  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> names = new ArrayList<>();

  public static InetAddress own(boolean six) {
    return address(OWN, six);
  }

  /** Returns null if too many names have been looked up. */
  synchronized @Nullable InetAddress addressOf(String name, boolean six) {
    Integer number = numbers.get(name);
    if (number == null) {
      if (names.size() == MAX_NAMES) {
        return null;
      }
      names.add(name);
      number = OWN + names.size();
      numbers.put(name, number);
    }
    return address(number, six);
  }

  private static InetAddress address(int number, boolean six) {
    return six
        ? InetAddresses.fromIPv6BigInteger(
            new BigInteger(1, BASE_6).add(BigInteger.valueOf(number)))
        : InetAddresses.fromInteger(BASE_4 + number);
  }

  synchronized @Nullable String nameOf(InetAddress address) {
    byte[] bytes = address.getAddress();
    long last = Integer.toUnsignedLong(ByteBuffer.wrap(bytes).getInt(bytes.length - Integer.BYTES));
    if (bytes.length == Integer.BYTES) {
      last -= Integer.toUnsignedLong(BASE_4);
    } else if (!Arrays.equals(bytes, 0, PREFIX_6_BYTES, BASE_6, 0, PREFIX_6_BYTES)) {
      return null;
    }
    long index = last - OWN - 1;
    return index >= 0 && index < names.size() ? names.get((int) index) : null;
  }

  /** Returns the name that an address stands for, and any other host as it is. */
  public String realName(String host) {
    String name = InetAddresses.isInetAddress(host) ? nameOf(InetAddresses.forString(host)) : null;
    return name == null ? host : name;
  }

  /**
   * Returns the destination for an address. One that was not given to a name is its own
   * destination.
   */
  public Endpoint destinationOf(InetSocketAddress address) {
    String name = nameOf(address.getAddress());
    String bare = InetAddresses.toAddrString(address.getAddress());
    return new Endpoint(
        name == null ? Objects.requireNonNullElse(HostNames.normalise(bare), bare) : name,
        address.getPort());
  }
}
