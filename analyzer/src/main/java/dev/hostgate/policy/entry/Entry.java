package dev.hostgate.policy.entry;

import dev.hostgate.net.Endpoint;
import org.jspecify.annotations.Nullable;

/** One item of an allow or deny list, in its normal form. {@link EntrySyntax} makes them. */
public final class Entry {
  /** What an entry matches. */
  public enum Kind {
    /** Every host. */
    ANY,
    /** One name. */
    NAME,
    /** The names below one name, at any depth. */
    SUBDOMAINS,
    /** One IP address. */
    ADDRESS,
    /** A CIDR range. */
    RANGE
  }

  private final Kind kind;
  private final String host;
  private final @Nullable AddressRange range;
  private final @Nullable Integer port;
  private final String origin;

  public Entry(
      Kind kind, String host, @Nullable AddressRange range, @Nullable Integer port, String origin) {
    this.kind = kind;
    this.host = host;
    this.range = range;
    this.port = port;
    this.origin = origin;
  }

  public Kind kind() {
    return kind;
  }

  /** Returns the name, without a leading {@code *.}, or the address or range. */
  public String host() {
    return host;
  }

  @Nullable AddressRange range() {
    return range;
  }

  @Nullable Integer port() {
    return port;
  }

  /** Returns where the entry was written, to show to a person. */
  public String origin() {
    return origin;
  }

  /** Returns the one destination that the entry names; null for a wildcard or a range. */
  public @Nullable Endpoint endpoint() {
    return kind == Kind.NAME || kind == Kind.ADDRESS ? new Endpoint(host, port) : null;
  }

  @Override
  public String toString() {
    String pattern = kind == Kind.SUBDOMAINS ? "*." + host : host;
    return port == null ? pattern : new Endpoint(pattern, port).toString();
  }
}
