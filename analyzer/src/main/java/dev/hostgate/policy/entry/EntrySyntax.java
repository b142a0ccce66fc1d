package dev.hostgate.policy.entry;

import com.google.common.base.CharMatcher;
import com.google.common.net.InternetDomainName;
import dev.hostgate.net.HostNames;
import dev.hostgate.policy.entry.Entry.Kind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses entries. An entry is {@code host}, {@code *.host}, an IP address, a CIDR range or {@code
 * *}, with an optional port.
 */
public final class EntrySyntax {
  /** Blanks of any kind, and the invisible characters that come along with pasted text. */
  private static final CharMatcher PADDING =
      CharMatcher.whitespace().or(CharMatcher.anyOf("\u200B\u200E\u200F\u2060\uFEFF"));

  /**
   * No public suffix lies below these top-level domains, so the list of suffixes need not be loaded
   * for them.
   */
  private static final Set<String> FLAT_TOP_LEVELS =
      Set.of("com", "net", "org", "dev", "test", "example", "internal", "local", "localhost");

  private EntrySyntax() {}

  /** Parses an entry for the deny list, which accepts any wildcard. */
  public static Entry parse(String written, String origin) throws BadEntryException {
    String text = trim(written);
    Entry entry = read(text, origin);
    if (entry == null) {
      throw new BadEntryException(text, EntryAdvice.on(text));
    }
    return entry;
  }

  /**
   * Parses an entry for the allowlist, which accepts no wildcard over names that anyone can
   * register.
   */
  public static Entry parseAllowed(String written, String origin) throws BadEntryException {
    Entry entry = parse(written, origin);
    if (entry.kind() == Kind.ANY && entry.port() != null) {
      throw new BadEntryException(
          entry.toString(),
          "covers every host; name the hosts, or write \"*\" to open the whole network");
    }
    if (entry.kind() == Kind.SUBDOMAINS && isSharedSuffix(entry.host())) {
      String narrower = "*.example." + entry.toString().substring(2);
      throw new BadEntryException(
          entry.toString(),
          "covers every domain under ." + entry.host() + "; name one, as in \"" + narrower + "\"");
    }
    return entry;
  }

  /** Makes the entry for a name or {@code *.name} that is known to be in normal form. */
  public static Entry ofNormalName(String name, String origin) {
    return name.startsWith("*.")
        ? new Entry(Kind.SUBDOMAINS, name.substring(2), null, null, origin)
        : new Entry(Kind.NAME, name, null, null, origin);
  }

  /** Returns the text without the blanks around it. */
  public static String trim(String written) {
    return PADDING.trimFrom(written);
  }

  /** Returns null if the text is no entry. */
  static @Nullable Entry read(String text, String origin) {
    int colon = portColon(text);
    Integer port = null;
    if (colon >= 0) {
      port = decimal(text.substring(colon + 1), 65_535);
      if (port == null || port == 0) {
        return null;
      }
    }
    String host = colon < 0 ? text : text.substring(0, colon);
    if (host.equals("*")) {
      return new Entry(Kind.ANY, host, null, port, origin);
    }
    if (host.indexOf('/') >= 0) {
      AddressRange range = range(host);
      return range == null ? null : new Entry(Kind.RANGE, range.toString(), range, port, origin);
    }
    boolean wildcard = host.startsWith("*.");
    String name = HostNames.normalise(wildcard ? host.substring(2) : host);
    if (name == null) {
      return null;
    }
    if (HostNames.isAddress(name)) {
      return wildcard ? null : new Entry(Kind.ADDRESS, name, null, port, origin);
    }
    return isMistypedAddress(name)
        ? null
        : new Entry(wildcard ? Kind.SUBDOMAINS : Kind.NAME, name, null, port, origin);
  }

  /** Returns the index of the colon before the port, or -1. A bare IPv6 address has no port. */
  static int portColon(String text) {
    int colon = text.lastIndexOf(':');
    int closed = Math.max(text.lastIndexOf(']'), text.lastIndexOf('/'));
    boolean only = colon == text.indexOf(':');
    return colon > closed && (only || closed >= 0) ? colon : -1;
  }

  private static @Nullable AddressRange range(String written) {
    boolean bracketed = written.startsWith("[") && written.endsWith("]");
    String text = bracketed ? written.substring(1, written.length() - 1) : written;
    int slash = text.lastIndexOf('/');
    String base = text.substring(0, slash);
    String address = HostNames.normalise(base);
    Integer length = decimal(text.substring(slash + 1), 128);
    if (address == null || length == null || !HostNames.isAddress(address)) {
      return null;
    }
    AddressRange single = AddressRange.of(address);
    boolean ipv6 = base.indexOf(':') >= 0;
    // ::ffff:10.0.0.0/104 has become an IPv4 address, with 96 bits fewer.
    int prefix = ipv6 && single.width() == 32 ? length - 96 : length;
    if (prefix < 0 || prefix > single.width()) {
      return null;
    }
    AddressRange range = single.widenedTo(prefix);
    // To inet_aton 192.168 is 192.0.0.168, which nobody means by 192.168/16.
    boolean abbreviated = !ipv6 && CharMatcher.is('.').countIn(base) < 3;
    return abbreviated && !range.first().equals(single.first()) ? null : range;
  }

  /** No top-level domain is a number, so 10.0.0.256 is a typing mistake and not a name. */
  private static boolean isMistypedAddress(String name) {
    return CharMatcher.inRange('0', '9').matchesAllOf(name.substring(name.lastIndexOf('.') + 1));
  }

  private static @Nullable Integer decimal(String digits, int max) {
    if (digits.isEmpty()
        || digits.length() > 5
        || !CharMatcher.inRange('0', '9').matchesAllOf(digits)) {
      return null;
    }
    int number = Integer.parseInt(digits);
    return number <= max ? number : null;
  }

  private static boolean isSharedSuffix(String name) {
    int dot = name.lastIndexOf('.');
    if (dot < 0) {
      return !name.equals("localhost");
    }
    // Some registries hand out only names two levels down: every x.sch.uk is itself a suffix.
    return !FLAT_TOP_LEVELS.contains(name.substring(dot + 1))
        && (isRegistrySuffix(name) || isRegistrySuffix("any-label." + name));
  }

  private static boolean isRegistrySuffix(String name) {
    return InternetDomainName.isValid(name) && InternetDomainName.from(name).isRegistrySuffix();
  }
}
