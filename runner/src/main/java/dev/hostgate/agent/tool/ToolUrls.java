package dev.hostgate.agent.tool;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.Url;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads URLs as agents' tools do, most of which follow the rules of browsers. */
final class ToolUrls {
  private static final String WEB = "(?:https?|wss?|ftp):";

  /** A URL ends at any character that JavaScript counts as white space. */
  private static final Pattern IN_TEXT =
      Pattern.compile("(?i)(?:\\b" + WEB + "|\\bfile:/)[^\\s\\p{Z}\\uFEFF]++");

  private static final Pattern SLASHES = Pattern.compile("(?i)^(" + WEB + ")[/\\\\]*+");
  private static final CharMatcher PUNCTUATION = CharMatcher.anyOf(".,;:!?)>\"'`*");

  private ToolUrls() {}

  /** Returns the URLs in a sentence. */
  static List<String> in(String text) {
    return IN_TEXT
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(word -> word.contains("/"))
        .map(PUNCTUATION::trimTrailingFrom)
        .toList();
  }

  /** Returns the text after the clean-up that a browser does before it parses a URL. */
  static String normalised(String url) {
    return SLASHES.matcher(CharMatcher.anyOf("\t\r\n").removeFrom(url).trim()).replaceFirst("$1//");
  }

  /** Returns how a URL may be read. To some clients a backslash ends the host, and to some not. */
  static List<Url> readings(String url) {
    String tidy = normalised(url);
    return Stream.of(tidy.replace('\\', '/'), tidy)
        .distinct()
        .map(text -> Url.parse(PartialString.of(text), "https"))
        .toList();
  }
}
