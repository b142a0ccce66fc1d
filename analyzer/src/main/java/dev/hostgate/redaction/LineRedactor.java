package dev.hostgate.redaction;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/**
 * Makes the stand-in of a file that has a setting on each line. Comments go too, since old tokens
 * end up in them. What is left out leaves an empty line, so that reports give the real numbers.
 */
final class LineRedactor {
  private static final CharMatcher BLANK_OR_QUOTE = CharMatcher.anyOf(" \t\"'");
  private static final Pattern COMMENT = Pattern.compile("\\s[#;].*");
  private static final Pattern NPM_COMMENT = Pattern.compile("(?<!\\\\)[#;].*");

  private LineRedactor() {}

  /** For .npmrc, where a key may have colons and a comment needs no space before it. */
  static String npmrc(String text, SafeKeyFilter filter) {
    StringBuilder kept = new StringBuilder();
    for (String raw : text.lines().toList()) {
      String line = raw.strip();
      if (line.startsWith("[") && line.endsWith("]")) {
        break; // Keys in a section are not settings.
      }
      int equals = line.indexOf('=');
      if (equals < 0) {
        kept.append(filter.keeps(line) && !isComment(line) ? line : "");
      } else {
        boolean quoted = line.substring(equals + 1).matches("\\s*([\"']).*\\1");
        kept.append(setting(line, equals, quoted ? COMMENT : NPM_COMMENT, filter));
      }
      kept.append('\n');
    }
    return kept.toString();
  }

  /** For {@code key value} and {@code key: value}, as in .yarnrc and gpg.conf. */
  static String words(String text, SafeKeyFilter filter) {
    StringBuilder kept = new StringBuilder();
    for (String raw : text.lines().toList()) {
      String line = raw.strip();
      int blank = CharMatcher.whitespace().indexIn(line);
      if (blank >= 0) {
        kept.append(setting(line, blank, COMMENT, filter));
      } else if (line.equals("---") || (filter.keeps(line) && !isComment(line))) {
        kept.append(line);
      }
      kept.append('\n');
    }
    return kept.toString();
  }

  /**
   * For {@code key = value} in sections.
   *
   * @param byIndent whether a line that is indented further continues a value, as in Python's
   *     configparser. Otherwise only one after a backslash does.
   */
  static String ini(String text, SafeKeyFilter filter, boolean byIndent) {
    StringBuilder kept = new StringBuilder();
    int keyIndent = Integer.MAX_VALUE;
    boolean keyKept = false;
    boolean afterBackslash = false;
    for (String raw : text.lines().toList()) {
      String line = raw.strip();
      int indent = raw.length() - raw.stripLeading().length();
      int delimiter = CharMatcher.anyOf("=:").indexIn(line);
      boolean continues = byIndent ? indent > keyIndent : afterBackslash;
      afterBackslash = line.endsWith("\\") && !isComment(line);
      if (line.isEmpty() || isComment(line)) {
        kept.append('\n');
        continue;
      }
      if (continues) {
        kept.append(
            keyKept
                ? "  " + SafeKeyFilter.withoutLogin(COMMENT.matcher(line).replaceFirst(""))
                : "");
      } else if (line.startsWith("[") && line.contains("]")) {
        kept.append(line, 0, line.indexOf(']') + 1);
        keyIndent = Integer.MAX_VALUE;
      } else {
        String bare = filter.keeps(line) && line.indexOf(' ') < 0 ? line : "";
        String setting = delimiter < 0 ? bare : setting(line, delimiter, COMMENT, filter);
        kept.append(setting);
        keyKept =
            delimiter >= 0
                && !setting.isEmpty()
                && filter.keeps(line.substring(0, delimiter).strip());
        keyIndent = indent;
      }
      kept.append('\n');
    }
    return kept.toString();
  }

  private static String setting(String line, int delimiter, Pattern comment, SafeKeyFilter filter) {
    String key = BLANK_OR_QUOTE.or(CharMatcher.is(':')).trimFrom(line.substring(0, delimiter));
    if (isComment(line) || CharMatcher.whitespace().matchesAnyOf(key)) {
      return "";
    }
    // The login goes first: a password may have a comment's mark in it.
    String value = filter.value(key, line.substring(delimiter + 1));
    return value == null
        ? ""
        : line.substring(0, delimiter + 1) + comment.matcher(value).replaceFirst("");
  }

  private static boolean isComment(String line) {
    return line.startsWith("#") || line.startsWith(";");
  }
}
