package dev.hostgate.network;

import dev.hostgate.policy.HostMatch;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is to become of one connection. */
public sealed interface ConnectionRoute {
  /**
   * Is made: through the company's proxy, which looks the name up, or else to the first of the
   * addresses that answers. The name is not looked up again.
   *
   * @param addresses with a proxy, those to try if that fails
   * @param filterBlocks whether only the mode monitor lets it through
   */
  record Allowed(
      HostMatch hostMatch,
      @Nullable CompanyProxy proxy,
      List<InetAddress> addresses,
      boolean filterBlocks)
      implements ConnectionRoute {}

  /**
   * Is never made.
   *
   * @param why completes "blocked HOST: …"
   * @param address the one that an allowed name must not lead to, if that is the cause
   */
  record Blocked(HostMatch hostMatch, Cause cause, String why, @Nullable String address)
      implements ConnectionRoute {
    public Blocked(HostMatch hostMatch, Cause cause, String why) {
      this(hostMatch, cause, why, null);
    }
  }

  /**
   * Cannot be made.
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
