package dev.hostgate.network;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Brings what a client asks for into the form that entries are matched in. */
public final class Destinations {
  public static final InetAddress LOOPBACK_4 = InetAddresses.forString("127.0.0.1");
  public static final InetAddress LOOPBACK_6 = InetAddresses.forString("::1");

  private static final CharMatcher NAME =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9')).or(CharMatcher.anyOf("-_."));
  private static final int MAX_NAME = 253;
  private static final int MAX_PORT = 65_535;

  private Destinations() {}

  /** Returns null if the host or the port is malformed. */
  public static @Nullable Endpoint parse(String host, int port) {
    String normal = host(host);
    return normal != null && port > 0 && port <= MAX_PORT ? new Endpoint(normal, port) : null;
  }

  /** Returns null if it is neither a name nor an address. */
  public static @Nullable String host(String host) {
    String normal = host.length() > 4 * MAX_NAME ? null : HostNames.normalise(host);
    boolean sound =
        normal != null
            && normal.length() <= MAX_NAME
            && (InetAddresses.isInetAddress(normal)
                || (NAME.matchesAllOf(normal) && !HostNames.hasEmptyLabel(normal)));
    return sound ? normal : null;
  }
}
