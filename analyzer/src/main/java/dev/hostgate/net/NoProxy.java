package dev.hostgate.net;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import dev.hostgate.value.PartialString;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One dialect of the {@code no_proxy} list. All of them exempt a host that an entry names exactly,
 * and the hosts below an entry that starts with a dot; they disagree on everything else.
 */
public final class NoProxy {
  /** What a dialect understands beyond that. */
  public enum Rule {
    /** A list that is just {@code *} exempts every host. */
    STAR_ALONE,
    /** A {@code *} among other entries also exempts every host. */
    STAR_ENTRY,
    /** {@code a.test} also exempts {@code www.a.test}. */
    NAME_COVERS_SUBDOMAINS,
    /** {@code .a.test} also exempts {@code a.test}. */
    DOT_COVERS_NAME,
    /** {@code *.a.test} means {@code .a.test}. */
    STAR_DOT,
    /** {@code a.test:8080} exempts that port. */
    PORTS,
    IPV4_RANGES,
    IPV6_RANGES
  }

  private static final Splitter ENTRIES = Splitter.on(',').trimResults().omitEmptyStrings();

  private final Set<Rule> rules;

  public NoProxy(Rule first, Rule... rest) {
    rules = EnumSet.of(first, rest);
  }

  /** Tells whether {@code list} certainly exempts the URL. */
  public boolean exempts(PartialString list, Url url) {
    if (!list.isKnown()) {
      return false;
    }
    if (list.is("*") && rules.contains(Rule.STAR_ALONE)) {
      return true;
    }
    // Clients compare the host as it is written: 0x7f.1 is not exempt as 127.0.0.1.
    String host = withoutBrackets(Ascii.toLowerCase(url.host().chars()));
    for (String entry : ENTRIES.split(Ascii.toLowerCase(list.chars()))) {
      if (matches(entry, host, url.port())) {
        return true;
      }
    }
    return false;
  }

  private boolean matches(String entry, String host, @Nullable Integer port) {
    if (entry.equals("*")) {
      return rules.contains(Rule.STAR_ENTRY);
    }
    if (entry.contains("/")) {
      return rules.contains(host.contains(":") ? Rule.IPV6_RANGES : Rule.IPV4_RANGES)
          && inRange(entry, host);
    }
    HostPort parts = HostPort.parse(PartialString.of(entry));
    if (!parts.writtenPort().isEmpty()
        && !(rules.contains(Rule.PORTS) && parts.writtenPort().is(String.valueOf(port)))) {
      return false;
    }
    String name = parts.host().chars();
    if (rules.contains(Rule.PORTS) && !parts.writtenPort().isEmpty()) {
      name = withoutBrackets(name);
    }
    return name.equals(host) || (!HostNames.isAddress(host) && covers(name, host));
  }

  private boolean covers(String entry, String host) {
    String name =
        entry.startsWith("*.") && rules.contains(Rule.STAR_DOT) ? entry.substring(1) : entry;
    if (!name.startsWith(".")) {
      return rules.contains(Rule.NAME_COVERS_SUBDOMAINS) && host.endsWith("." + name);
    }
    return name.length() > 1
        && (host.endsWith(name)
            || (rules.contains(Rule.DOT_COVERS_NAME) && name.equals("." + host)));
  }

  private static boolean inRange(String range, String host) {
    String base = StringUtils.substringBefore(range, '/');
    Integer bits = Ints.tryParse(StringUtils.substringAfter(range, '/'));
    if (bits == null || bits <= 0 || !isPlainAddress(base) || !isPlainAddress(host)) {
      return false;
    }
    byte[] network = InetAddresses.forString(base).getAddress();
    byte[] address = InetAddresses.forString(host).getAddress();
    BigInteger difference = new BigInteger(1, network).xor(new BigInteger(1, address));
    return network.length == address.length && difference.bitLength() <= network.length * 8 - bits;
  }

  /** Guava would look a zone up among this machine's interfaces. */
  private static boolean isPlainAddress(String text) {
    return !text.contains("%") && InetAddresses.isInetAddress(text);
  }

  private static String withoutBrackets(String host) {
    return host.startsWith("[") && host.endsWith("]") ? host.substring(1, host.length() - 1) : host;
  }
}
