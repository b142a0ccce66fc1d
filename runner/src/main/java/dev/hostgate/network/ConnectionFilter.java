package dev.hostgate.network;

import static java.util.Objects.requireNonNull;

import com.google.common.net.InetAddresses;
import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.policy.HostMatch;
import dev.hostgate.policy.PredictedHosts;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.settings.SandboxSettings;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges destinations by the allowlist and the deny list. It changes nothing, and records nothing.
 */
public final class ConnectionFilter {
  /** Looks a name up on the machine. */
  public interface Resolver {
    Resolver SYSTEM = name -> List.of(InetAddress.getAllByName(name));

    List<InetAddress> resolve(String name) throws UnknownHostException;
  }

  private static final String UNLISTED = "it is not on the allowlist";

  private final RunPolicy run;
  private final Resolver resolver;
  private final Map<String, String> environment;
  private final boolean monitors;
  private final @Nullable PredictedHosts predicted;
  private volatile NetworkPolicy latest;

  public ConnectionFilter(RunPolicy run, Resolver resolver) {
    this.run = run;
    this.resolver = resolver;
    environment = run.policyContext().workspace().ownEnvironment();
    monitors = run.mode() == SandboxSettings.Mode.MONITOR;
    predicted = run.mode() == SandboxSettings.Mode.EXACT ? PredictedHosts.of(run.verdict()) : null;
    latest = run.initial();
  }

  /**
   * Reads the settings again, so it must not run on an event loop. The checks use what it last
   * read.
   */
  public void refresh() throws SettingsException {
    latest = run.read();
  }

  /** Returns why the lists keep the command from a destination, or null. It looks nothing up. */
  public ConnectionRoute.@Nullable Blocked check(Endpoint target) {
    ConnectionRoute.Blocked objection = whyBlocked(target);
    return monitors && objection != null && objection.cause() != ConnectionRoute.Cause.DENIED
        ? null
        : objection;
  }

  public HostMatch hostMatch(Endpoint target) {
    NetworkPolicy policy = latest;
    String host = target.host();
    if (HostNames.leadsToLoopback(host) && !host.endsWith(".localhost")) {
      return HostMatch.ofLoopback(target, policy);
    }
    if (target.port() != null || policy.denied().coversOnEveryPort(host)) {
      return HostMatch.of(target, policy);
    }
    // Without a port this is a DNS lookup, which is allowed if any port of the host is.
    boolean allowed = policy.allowed().coversOnSomePort(host);
    return new HostMatch(allowed ? Verdict.Status.ALLOWED : Verdict.Status.UNLISTED, null);
  }

  /** Tells whether an allow entry is for just this port of the machine's loopback. */
  public boolean namesLoopbackPort(int port) {
    return Stream.of("localhost", "127.0.0.1", "::1")
        .anyMatch(host -> latest.allowed().namesPort(host, port));
  }

  private ConnectionRoute.@Nullable Blocked whyBlocked(Endpoint target) {
    HostMatch hostMatch = hostMatch(target);
    boolean open = latest.isOpen();
    if (hostMatch.status() == Verdict.Status.DENIED) {
      return new ConnectionRoute.Blocked(
          hostMatch, ConnectionRoute.Cause.DENIED, "it is " + deniedBy(hostMatch));
    } else if (hostMatch.status() == Verdict.Status.UNLISTED && !open) {
      return new ConnectionRoute.Blocked(hostMatch, ConnectionRoute.Cause.UNLISTED, UNLISTED);
    }
    boolean loopback = HostNames.leadsToLoopback(target.host());
    if (!run.held() && (!loopback || run.policyContext().isStrict())) {
      String why = "the network was off (" + run.verdict().message() + ")";
      return new ConnectionRoute.Blocked(hostMatch, ConnectionRoute.Cause.UNDECLARED, why);
    } else if (predicted != null && !open && !loopback && !predicted.covers(target)) {
      String why = "the mode is exact, and the command does not name it";
      return new ConnectionRoute.Blocked(hostMatch, ConnectionRoute.Cause.UNDECLARED, why);
    }
    return null;
  }

  /** Also checks the addresses that a connection has been given. */
  ConnectionRoute.@Nullable Blocked check(Endpoint target, List<InetAddress> addresses) {
    ConnectionRoute.Blocked blocked = check(target);
    for (InetAddress address : blocked == null ? addresses : List.<InetAddress>of()) {
      Endpoint bare = new Endpoint(InetAddresses.toAddrString(address), target.port());
      HostMatch own = hostMatch(bare);
      if (own.status() == Verdict.Status.DENIED) {
        return new ConnectionRoute.Blocked(
            own, ConnectionRoute.Cause.DENIED, "its address is " + deniedBy(own));
      }
    }
    return blocked;
  }

  /** Tells whether an allowed name is known not to exist. A company's proxy may know better. */
  public boolean isMissing(String name) {
    try {
      return !CompanyProxy.isNamedIn(environment) && resolver.resolve(name).isEmpty();
    } catch (UnknownHostException e) {
      return true;
    }
  }

  /**
   * Reads the settings and resolves the name, but only once it is allowed, since a lookup can leak
   * data too.
   */
  ConnectionRoute route(Endpoint target, ConnectRequest.Style style) {
    try {
      refresh();
    } catch (SettingsException e) {
      return new ConnectionRoute.Failed("the settings cannot be read: " + e.getMessage(), false);
    }
    ConnectionRoute.Blocked blocked = check(target);
    if (blocked != null) {
      return blocked;
    }
    CompanyProxy proxy;
    try {
      boolean local = HostNames.leadsToLoopback(target.host());
      proxy =
          local || style == ConnectRequest.Style.DATAGRAM
              ? null
              : CompanyProxy.of(target, style == ConnectRequest.Style.PROXY_HTTP, environment);
    } catch (CompanyProxy.UnusableException e) {
      if (style != ConnectRequest.Style.DIRECT) {
        return new ConnectionRoute.Failed(String.valueOf(e.getMessage()), false);
      }
      proxy = null;
    }
    ConnectionRoute direct =
        proxy == null || style == ConnectRequest.Style.DIRECT ? direct(target) : null;
    if (direct != null && (proxy == null || direct instanceof ConnectionRoute.Blocked)) {
      return direct;
    }
    List<InetAddress> fallback =
        direct instanceof ConnectionRoute.Allowed way ? way.addresses() : List.of();
    return new ConnectionRoute.Allowed(
        hostMatch(target), proxy, fallback, whyBlocked(target) != null);
  }

  private ConnectionRoute direct(Endpoint target) {
    String host = target.host();
    List<InetAddress> addresses;
    try {
      addresses = addressesOf(host);
    } catch (UnknownHostException e) {
      return new ConnectionRoute.Failed("the name was not found", true);
    }
    ConnectionRoute.Blocked denied = check(target, addresses);
    if (denied != null) {
      return denied;
    }
    HostMatch hostMatch = hostMatch(target);
    boolean named = !HostNames.leadsToLoopback(host) && !InetAddresses.isInetAddress(host);
    List<InetAddress> safe = new ArrayList<>();
    ConnectionRoute.Blocked local = null;
    for (InetAddress address : addresses) {
      String kind = named ? LocalAddresses.kind(address) : null;
      if (kind == null) {
        safe.add(address);
      } else {
        String text = InetAddresses.toAddrString(address);
        String why = "it resolves to " + text + ", " + kind;
        local =
            new ConnectionRoute.Blocked(hostMatch, ConnectionRoute.Cause.LOCAL_ADDRESS, why, text);
      }
    }
    if (local == null || !safe.isEmpty()) {
      return new ConnectionRoute.Allowed(hostMatch, null, safe, whyBlocked(target) != null);
    }
    return monitors ? new ConnectionRoute.Allowed(hostMatch, null, addresses, true) : local;
  }

  /**
   * Returns the addresses to judge. The kernel treats the wildcard address as loopback, so this
   * does too.
   */
  private List<InetAddress> addressesOf(String host) throws UnknownHostException {
    if (!InetAddresses.isInetAddress(host)) {
      return HostNames.leadsToLoopback(host)
          ? List.of(Destinations.LOOPBACK_4, Destinations.LOOPBACK_6)
          : resolver.resolve(host);
    }
    InetAddress address = InetAddresses.forString(host);
    if (address.isAnyLocalAddress()) {
      return List.of(host.contains(":") ? Destinations.LOOPBACK_6 : Destinations.LOOPBACK_4);
    }
    return List.of(address);
  }

  private static String deniedBy(HostMatch hostMatch) {
    Entry entry = requireNonNull(hostMatch.entry());
    return "denied by the entry " + entry + " (" + entry.origin() + ")";
  }
}
