package dev.hostgate.net;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A URL cut into its parts, which may hold holes. Every text is accepted.
 *
 * @param scheme in lower case
 * @param userInfo what stands before the last {@code @} of the authority
 * @param host as written, with an IPv6 address's brackets
 * @param writtenPort empty if there is none
 * @param rest the path, query and fragment
 */
public record Url(
    String scheme,
    PartialString userInfo,
    PartialString host,
    PartialString writtenPort,
    PartialString rest) {
  /** Clients of these schemes forgive a wrong number of slashes. */
  private static final Set<String> WEB = Set.of("http", "https", "ftp", "ftps", "ws", "wss");

  /** Parses a URL, or {@code host[:port][/path]} as one of {@code defaultScheme}. */
  public static Url parse(PartialString text, String defaultScheme) {
    String chars = text.chars();
    String written = schemeOf(text);
    String scheme = written == null ? defaultScheme : written;
    int start = written == null ? 0 : written.length() + 1;
    if (written != null && WEB.contains(scheme)) {
      while (chars.startsWith("/", start) || chars.startsWith("\\", start)) {
        start++;
      }
    } else if (written != null) {
      start += chars.startsWith("//", start) ? 2 : 0;
    }
    int end = start;
    while (end < chars.length() && "/?#".indexOf(chars.charAt(end)) < 0) {
      end++;
    }
    int at = chars.lastIndexOf('@', end - 1);
    int hostStart = Math.max(start, at + 1);
    int colon = portColon(chars, hostStart, end);
    return new Url(
        scheme,
        text.substring(start, Math.max(start, at)),
        text.substring(hostStart, colon),
        text.substring(Math.min(colon + 1, end), end),
        text.substring(end));
  }

  /** Returns the scheme in lower case, or null if there is none, as in {@code localhost:80}. */
  public static @Nullable String schemeOf(PartialString text) {
    String chars = text.chars();
    int colon = 0;
    while (colon < chars.length() && isSchemeCharacter(chars.charAt(colon), colon == 0)) {
      colon++;
    }
    if (colon == 0 || !chars.startsWith(":", colon)) {
      return null;
    }
    String scheme = Ascii.toLowerCase(chars.substring(0, colon));
    boolean slash = chars.startsWith(":/", colon);
    boolean known = scheme.equals("file") || Ports.isNetworkScheme(scheme);
    return chars.startsWith("://", colon) || (slash && known) ? scheme : null;
  }

  /** Tells whether the text starts like {@code https://}, with a scheme that names a host. */
  public static boolean isNetworkUrl(PartialString text) {
    String scheme = schemeOf(text);
    return scheme != null && Ports.isNetworkScheme(scheme);
  }

  /** Returns the written port, else the scheme's; null if neither is known. */
  public @Nullable Integer port() {
    return writtenPort.isEmpty() ? Ports.ofScheme(scheme) : Ports.parse(writtenPort.chars());
  }

  /** Returns this URL with another scheme, and so with that scheme's default port. */
  public Url withScheme(String other) {
    return new Url(other, userInfo, host, writtenPort, rest);
  }

  /** Returns this URL with {@code port} in place of its scheme's default. */
  public Url withDefaultPort(int port) {
    return writtenPort.isEmpty()
        ? new Url(scheme, userInfo, host, PartialString.of(Integer.toString(port)), rest)
        : this;
  }

  /** Returns this URL as curl and wget see it: a backslash in the user's name ends nothing. */
  public Url withLiteralBackslashes() {
    PartialString user = userInfo.derive(userInfo.chars().replace("\\", "%5C"));
    return new Url(scheme, user, host, writtenPort, rest);
  }

  /** Returns the last part of the path, which is the name that a download gets. */
  public PartialString fileName() {
    int end = CharMatcher.anyOf("?#").indexIn(rest.chars());
    PartialString path = end < 0 ? rest : rest.substring(0, end);
    return path.substring(path.chars().lastIndexOf('/') + 1);
  }

  /** Tells whether the URL names a file or a Unix socket on this machine. */
  public boolean isLocal() {
    String transport = scheme.substring(scheme.lastIndexOf('+') + 1);
    return transport.equals("file") || transport.equals("unix");
  }

  /** Says why a client may take another host from this URL than {@link #host}, or returns null. */
  public @Nullable String doubt() {
    if (!host.isKnown()) {
      return null;
    }
    if (!userInfo.isKnown()) {
      return userInfo.explain("the part of the URL before its host");
    }
    if (Hole.indexIn(writtenPort.chars().replace(Hole.NUMBER.mark(), '0')) >= 0) {
      return writtenPort.explain("the port of the URL");
    }
    return userInfo.contains("\\") || writtenPort.contains("\\")
        ? "clients disagree on the host of a URL with a backslash before its path"
        : null;
  }

  private static int portColon(String chars, int start, int end) {
    int bracket = chars.startsWith("[", start) ? chars.indexOf(']', start) : start;
    int colon = chars.indexOf(':', Math.max(start, bracket));
    return colon < 0 || colon > end ? end : colon;
  }

  private static boolean isSchemeCharacter(char c, boolean first) {
    return Ascii.isLowerCase(c)
        || Ascii.isUpperCase(c)
        || (!first && ((c >= '0' && c <= '9') || c == '+' || c == '-' || c == '.'));
  }

  /** Returns the scheme and host only: the other parts may hold secrets. */
  @Override
  public String toString() {
    return scheme + "://" + host;
  }
}
