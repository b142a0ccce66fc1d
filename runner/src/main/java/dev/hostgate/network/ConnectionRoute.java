package dev.hostgate.network;

import dev.hostgate.policy.HostMatch;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The decision on one connection. */
public sealed interface ConnectionRoute {
  /**
   * The connection is made, either through the company's proxy, which resolves the name, or to the
   * first address that answers. The name is not resolved again.
   *
   * @param addresses the addresses to try; with a proxy, only if that fails
   * @param filterBlocks whether it is let through only because of the mode monitor
   */
  record Allowed(
      HostMatch hostMatch,
      @Nullable CompanyProxy proxy,
      List<InetAddress> addresses,
      boolean filterBlocks)
      implements ConnectionRoute {}

  /**
   * The connection is blocked.
   *
   * @param why completes "blocked HOST: …"
   * @param address the forbidden address that an allowed name resolves to, if that is the cause
   */
  record Blocked(HostMatch hostMatch, Cause cause, String why, @Nullable String address)
      implements ConnectionRoute {
    public Blocked(HostMatch hostMatch, Cause cause, String why) {
      this(hostMatch, cause, why, null);
    }
  }

  /**
   * The connection cannot be made.
   *
   * @param ordinary whether it would have failed without hostgate too, and so needs no note
   */
  record Failed(String why, boolean ordinary) implements ConnectionRoute {}

  /** Why a connection is blocked, which decides the remedy. */
  enum Cause {
    DENIED,
    UNLISTED,
    /** The host is allowed, but the command has no network or is held to the hosts it names. */
    UNDECLARED,
    LOCAL_ADDRESS,
    /** The host is allowed, but this kind of traffic cannot be carried. */
    UNSUPPORTED
  }
}
