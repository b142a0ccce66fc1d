package dev.hostgate.net;

import com.google.common.base.CharMatcher;
import dev.hostgate.value.Hole;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the credentials, paths and queries of URLs from verdicts and messages, in case a model
 * has put them into its text.
 */
public final class UrlRedaction {
  private static final int MAX_LENGTH = 500;
  private static final CharMatcher CLOSING = CharMatcher.anyOf("\"'`),;.:");
  private static final CharMatcher AUTHORITY_END = CharMatcher.anyOf("/?#\\");

  private UrlRedaction() {}

  public static List<String> clean(List<String> texts) {
    List<String> cleaned = new ArrayList<>(texts.size());
    for (String text : texts) {
      cleaned.add(clean(text));
    }
    return List.copyOf(cleaned);
  }

  /** Cuts each URL in the text down to its scheme, host and port, and bounds the length. */
  public static String clean(String text) {
    StringBuilder out = new StringBuilder();
    int start = 0;
    while (start < text.length() && out.length() <= MAX_LENGTH) {
      int space = text.indexOf(' ', start);
      int end = space < 0 ? text.length() : space;
      String word = text.substring(start, end);
      String bare = CLOSING.trimTrailingFrom(word);
      out.append(cleanWord(bare)).append(word, bare.length(), word.length());
      out.append(space < 0 ? "" : " ");
      start = end + 1;
    }
    if (out.length() > MAX_LENGTH) {
      out.setLength(MAX_LENGTH - (Character.isLowSurrogate(out.charAt(MAX_LENGTH)) ? 1 : 0));
      out.append('…');
    }
    for (int i = 0; i < out.length(); i++) {
      if (Hole.isMark(out.charAt(i))) {
        out.setCharAt(i, '…');
      }
    }
    return out.toString();
  }

  private static String cleanWord(String word) {
    int scheme = word.indexOf("://");
    if (scheme >= 0) {
      // What comes before may be a URL without a scheme that has this one in its query.
      return cleanWord(word.substring(0, scheme)) + "://" + hostOf(word.substring(scheme + 3));
    }
    int at = word.indexOf('@');
    int colon = word.indexOf(':');
    // user:password@host or user@host:path, but not npm's @scope:registry.
    if (at > 0 && colon > 0 && (colon < at || Character.isLetterOrDigit(word.charAt(at - 1)))) {
      String opening = word.substring(0, "\"'`(".indexOf(word.charAt(0)) < 0 ? 0 : 1);
      return opening + hostOf(word.substring(at + 1));
    }
    int query = word.indexOf('?');
    return query > 0 && word.indexOf('=', query) > 0 ? hostOf(word) : word;
  }

  /** Returns the host and port of {@code [user[:password]@]host[:port][/path]}. */
  private static String hostOf(String url) {
    int end = AUTHORITY_END.indexIn(url);
    String authority = end < 0 ? url : url.substring(0, end);
    String host = authority.substring(authority.lastIndexOf('@') + 1);
    int colon = host.indexOf(':', Math.max(0, host.indexOf(']')));
    if (colon < 0 || CharMatcher.inRange('0', '9').matchesAllOf(host.substring(colon + 1))) {
      return host;
    }
    // This is no port, so it is a path in scp's style or a password that holds a slash.
    return end >= 0 && url.indexOf('@', end) >= 0 ? "…" : host.substring(0, colon);
  }
}
