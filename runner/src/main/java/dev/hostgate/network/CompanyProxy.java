package dev.hostgate.network;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Url;
import dev.hostgate.policy.HostMatch;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.EntryList;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.value.PartialString;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A company's proxy, as the caller's environment names it.
 *
 * @param user empty if it takes no login
 */
public record CompanyProxy(boolean socks, InetSocketAddress address, String user, String password) {
  private static final int USUAL_PORT = 1080;
  private static final Splitter ITEMS = Splitter.on(CharMatcher.anyOf(", ")).omitEmptyStrings();

  /** The variable names a proxy that cannot be used. hostgate does not bypass it. */
  static final class UnusableException extends Exception {
    private static final long serialVersionUID = 1L;

    UnusableException(String message) {
      super(message);
    }
  }

  /** Returns the proxy for a destination, or null if it is to be reached directly. */
  static @Nullable CompanyProxy of(
      Endpoint target, boolean plainHttp, Map<String, String> environment)
      throws UnusableException {
    List<String> names =
        !plainHttp
            ? List.of("https_proxy", "all_proxy", "http_proxy")
            : List.of("http_proxy", "all_proxy", "https_proxy");
    for (String name : names) {
      String value = value(name, environment);
      if (!value.isEmpty()) {
        return isExempt(target, value("no_proxy", environment)) ? null : parse(name, value);
      }
    }
    return null;
  }

  public static boolean isNamedIn(Map<String, String> environment) {
    return Stream.of("https_proxy", "all_proxy", "http_proxy")
        .anyMatch(name -> !value(name, environment).isEmpty());
  }

  private static String value(String name, Map<String, String> environment) {
    String lower = environment.getOrDefault(name, "").strip();
    return lower.isEmpty() ? environment.getOrDefault(Ascii.toUpperCase(name), "").strip() : lower;
  }

  private static CompanyProxy parse(String name, String value) throws UnusableException {
    Url url = Url.parse(PartialString.of(value), "http");
    boolean socks = url.scheme().startsWith("socks5");
    if (!socks && !url.scheme().equals("http")) {
      throw new UnusableException(name + " names a proxy that is neither HTTP nor SOCKS5");
    }
    Endpoint proxy =
        Destinations.parse(url.host().chars(), Objects.requireNonNullElse(url.port(), USUAL_PORT));
    if (proxy == null) {
      throw new UnusableException(name + " has no valid host and port");
    }
    InetSocketAddress address =
        new InetSocketAddress(proxy.host(), Objects.requireNonNull(proxy.port()));
    if (address.isUnresolved()) {
      throw new UnusableException("the proxy in " + name + ", " + proxy + ", was not found");
    }
    String login = url.userInfo().chars();
    return new CompanyProxy(
        socks,
        address,
        HostNames.percentDecoded(StringUtils.substringBefore(login, ':')),
        HostNames.percentDecoded(StringUtils.substringAfter(login, ':')));
  }

  /** Tells whether no_proxy exempts the host. Each item also covers the names below it. */
  private static boolean isExempt(Endpoint target, String list) {
    for (String item : ITEMS.split(list)) {
      String bare = item.equals("*") ? item : StringUtils.stripStart(item, "*.");
      if (matches(bare, target) || matches("*." + bare, target)) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(String entry, Endpoint target) {
    try {
      EntryList list = EntryList.denying(List.of(EntrySyntax.parse(entry, "")));
      return HostMatch.of(target, new NetworkPolicy(list, list, null, null)).entry() != null;
    } catch (BadEntryException notAHost) {
      return false;
    }
  }

  /** Leaves the login out, so that it cannot reach a log. */
  @Override
  public String toString() {
    return address.getHostString() + ":" + address.getPort();
  }
}
