package dev.hostgate.policy.entry;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.Url;
import dev.hostgate.value.PartialString;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says what is wrong with a malformed entry, and what was probably meant. */
final class EntryAdvice {
  private static final Pattern STARRED_ADDRESS =
      Pattern.compile("(\\d{1,3}(?:\\.\\d{1,3}){0,2})(?:(?:\\.\\*){1,3}|/(\\d{1,2}))(:\\d+)?");

  private EntryAdvice() {}

  /** Returns the rest of a sentence that starts with the quoted entry. */
  static String on(String text) {
    if (text.isEmpty()) {
      return "is empty; remove it";
    }
    if (CharMatcher.whitespace().or(CharMatcher.anyOf(",;")).matchesAnyOf(text)) {
      return "holds a blank or a separator; write each host as an entry of its own, with no blanks";
    }
    Matcher partial = STARRED_ADDRESS.matcher(text);
    if (partial.matches()) {
      return "is not a whole address range" + fix(asRange(partial), "10.0.0.0/8");
    }
    if (text.matches("[\\[\\]0-9a-fA-F:.]*[0-9:\\]]/[0-9.:\\]]*")) {
      return "is not a valid range; write an address and a prefix length, as in \"10.0.0.0/8\"";
    }
    if (CharMatcher.anyOf("/@?#").matchesAnyOf(text)) {
      return "is a URL, but an entry has no scheme, user or path"
          + fix(authorityOf(text), "example.com");
    }
    int colon = EntrySyntax.portColon(text);
    if (colon >= 0 && EntrySyntax.read(text.substring(0, colon), "") != null) {
      return "has a port that is not a number from 1 to 65535; for any port write \""
          + text.substring(0, colon)
          + "\"";
    }
    if (text.startsWith(".") || text.contains("*")) {
      String below = CharMatcher.anyOf("*.").trimLeadingFrom(afterLastStar(text));
      return "is not a valid wildcard, which is \"*.\" and then a name"
          + fix(below.contains(".") ? "*." + below : "", "*.example.com");
    }
    return "is not a host name, an IP address or a range"
        + fix(CharMatcher.anyOf("\"'`<>“”‘’").trimFrom(text), "example.com:443");
  }

  private static String fix(String candidate, String example) {
    Entry entry = EntrySyntax.read(candidate, "");
    return entry == null ? "; write it like \"" + example + "\"" : "; write \"" + entry + "\"";
  }

  private static String asRange(Matcher partial) {
    int parts = CharMatcher.is('.').countIn(partial.group(1)) + 1;
    String prefix = partial.group(2) == null ? String.valueOf(8 * parts) : partial.group(2);
    String port = partial.group(3) == null ? "" : partial.group(3);
    return partial.group(1) + ".0".repeat(4 - parts) + "/" + prefix + port;
  }

  private static String authorityOf(String text) {
    Url url = Url.parse(PartialString.of(text), "https");
    String port = url.writtenPort().chars();
    return url.host().chars() + (port.matches("\\d+") ? ":" + port : "");
  }

  private static String afterLastStar(String text) {
    return text.substring(text.lastIndexOf('*') + 1);
  }
}
