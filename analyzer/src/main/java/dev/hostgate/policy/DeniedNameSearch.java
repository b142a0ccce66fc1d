package dev.hostgate.policy;

import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Ports;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.EntryList;
import org.jspecify.annotations.Nullable;

/**
 * Searches shell text that was not analysed for a denied name or address, in linear time. With no
 * syntax to go by, every word counts, as written and as it reads without its quoting.
 */
final class DeniedNameSearch {
  /** How many letters of a word like {@code -sxproxy.test} may be options. */
  private static final int MAX_OPTION_LETTERS = 8;

  private static final int MAX_IPV6_LENGTH = 45;

  /** A denied host and the entry that denies it. */
  record Match(Endpoint endpoint, Entry entry) {}

  private final EntryList denied;
  private final String text;

  private DeniedNameSearch(EntryList denied, String text) {
    this.denied = denied;
    this.text = text;
  }

  /** Returns a denied host that the text names, or null. */
  static @Nullable Match find(String text, EntryList denied) {
    if (denied.isEmpty()) {
      return null;
    }
    Match match = new DeniedNameSearch(denied, text).search();
    if (match == null) {
      String unquoted = unquoted(text, false);
      match = unquoted.equals(text) ? null : new DeniedNameSearch(denied, unquoted).search();
    }
    if (match == null && text.indexOf('\\') >= 0) {
      match = new DeniedNameSearch(denied, unquoted(text, true)).search();
    }
    return match;
  }

  private @Nullable Match search() {
    Match match = names();
    return match != null ? match : ipv6Addresses();
  }

  private @Nullable Match names() {
    int start = 0;
    while (start < text.length()) {
      int end = start;
      while (end < text.length() && isNameCharacter(text.charAt(end))) {
        end++;
      }
      int skippable = text.charAt(start) == '-' ? MAX_OPTION_LETTERS : 0;
      for (int from = start; from < end && from <= start + skippable; from++) {
        Match match = name(from, end);
        if (match != null) {
          return match;
        }
      }
      start = end + 1;
    }
    return null;
  }

  private @Nullable Match name(int start, int end) {
    String word = text.substring(start, end);
    // A leading dot follows an expansion, as in $(region).deny.test.
    boolean ending = word.startsWith(".");
    String host = HostNames.normalise(ending ? word.substring(1) : word);
    if (host == null) {
      return null;
    }
    boolean inUrl = text.startsWith("://", start - 3);
    // "sleep 5" does not name 0.0.0.5.
    if (!inUrl && host.startsWith("0.") && !host.equals(word)) {
      return null;
    }
    Endpoint endpoint = new Endpoint(host, portAt(end));
    Entry entry =
        ending ? denied.matchEnding(new Endpoint(word, endpoint.port())) : denied.match(endpoint);
    // Any word at all would match the entry "*", so that entry counts only inside a URL.
    return entry == null || (entry.kind() == Entry.Kind.ANY && !inUrl)
        ? null
        : new Match(endpoint, entry);
  }

  private @Nullable Match ipv6Addresses() {
    int start = 0;
    while (start < text.length()) {
      int end = start;
      int colons = 0;
      while (end < text.length() && isIpv6Character(text.charAt(end))) {
        colons += text.charAt(end++) == ':' ? 1 : 0;
      }
      // std::cout and Data::Dumper are no addresses.
      boolean alone =
          (start == 0 || !Character.isLetter(text.charAt(start - 1)))
              && (end == text.length() || !Character.isLetter(text.charAt(end)));
      if (colons >= 2 && alone && end - start <= MAX_IPV6_LENGTH) {
        String host = HostNames.normalise(text.substring(start, end));
        if (host != null) {
          Endpoint endpoint =
              new Endpoint(host, text.startsWith("]", end) ? portAt(end + 1) : null);
          Entry entry = denied.match(endpoint);
          if (entry != null) {
            return new Match(endpoint, entry);
          }
        }
      }
      start = end + 1;
    }
    return null;
  }

  /** Returns the port written at an index, if what follows cannot add digits to it. */
  private @Nullable Integer portAt(int colon) {
    if (!text.startsWith(":", colon)) {
      return null;
    }
    int end = colon + 1;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    boolean ended = end == text.length() || "/ \t\n;&|)\"'".indexOf(text.charAt(end)) >= 0;
    return ended ? Ports.parse(text.substring(colon + 1, end)) : null;
  }

  private static boolean isNameCharacter(char c) {
    return c < 0x80
        ? Character.isLetterOrDigit(c) || c == '.' || c == '-' || c == '_' || c == '%'
        : !Character.isSpaceChar(c);
  }

  private static boolean isIpv6Character(char c) {
    return c == ':' || c == '.' || (c < 0x80 && Character.digit(c, 16) >= 0);
  }

  /** Removes quoting. Escapes count inside {@code $'…'}, or everywhere, as they do for printf. */
  private static String unquoted(String text, boolean escapesEverywhere) {
    boolean inDollarQuotes = false;
    StringBuilder out = new StringBuilder(text.length());
    int i = 0;
    while (i < text.length()) {
      char c = text.charAt(i++);
      char next = i < text.length() ? text.charAt(i) : ' ';
      if (c == '\\' && next == '\n') {
        i++;
      } else if (c == '\\' && (escapesEverywhere || inDollarQuotes)) {
        i = appendEscape(text, i, out);
      } else if (c == '$' && isQuote(next)) {
        inDollarQuotes = next == '\'';
        i++;
      } else if (c == '\'') {
        inDollarQuotes = false;
      } else if (c != '\\' && c != '"') {
        out.append(c);
      }
    }
    return out.toString();
  }

  private static boolean isQuote(char c) {
    return c == '"' || c == '\'';
  }

  /** Decodes the escape whose backslash is just before {@code at}, and returns where it ends. */
  private static int appendEscape(String text, int at, StringBuilder out) {
    char kind = at < text.length() ? text.charAt(at) : ' ';
    if ("abefnrtv".indexOf(kind) >= 0) {
      out.append(' ');
      return at + 1;
    }
    int hexDigits = kind == 'x' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
    int radix = hexDigits > 0 ? 16 : 8;
    int start = hexDigits > 0 ? at + 1 : at;
    int limit = Math.min(text.length(), start + (hexDigits > 0 ? hexDigits : 3));
    int end = start;
    int value = 0;
    while (end < limit && Character.digit(text.charAt(end), radix) >= 0) {
      value = value * radix + Character.digit(text.charAt(end++), radix);
    }
    if (end == start || !Character.isValidCodePoint(value)) {
      return at;
    }
    out.appendCodePoint(value);
    return end;
  }
}
