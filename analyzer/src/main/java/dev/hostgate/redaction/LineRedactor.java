package dev.hostgate.redaction;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.IniReader;
import java.util.regex.Pattern;

/**
 * Makes the redacted copy of a file that has a setting on each line. Comments go too, since old
 * tokens end up in them. What is left out leaves an empty line, so that reports give the real
 * numbers.
 */
final class LineRedactor {
  private static final CharMatcher BLANK_OR_QUOTE = CharMatcher.anyOf(" \t\"'");
  private static final Pattern COMMENT = Pattern.compile("\\s[#;].*");
  private static final Pattern NPM_COMMENT = Pattern.compile("(?<!\\\\)[#;].*");

  private LineRedactor() {}

  /** Redacts an .npmrc, where a key may have colons and a comment needs no space before it. */
  static String npmrc(String text, SafeKeyFilter filter) {
    StringBuilder kept = new StringBuilder();
    for (IniReader.Line line : IniReader.NPM.lines(text)) {
      if (line.section() != null) {
        break; // Keys in a section are not settings.
      }
      if (line.delimiter() >= 0) {
        boolean quoted = line.value().matches("\\s*([\"']).*\\1");
        kept.append(setting(line.text(), line.delimiter(), quoted ? COMMENT : NPM_COMMENT, filter));
      } else if (line.kind() == IniReader.Kind.ENTRY && filter.keeps(line.text())) {
        kept.append(line.text());
      }
      kept.append('\n');
    }
    return kept.toString();
  }

  /** Redacts lines of {@code key value} and {@code key: value}, as in .yarnrc and gpg.conf. */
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

  /** Redacts a file with {@code key = value} in sections. */
  static String ini(String text, SafeKeyFilter filter, IniReader dialect) {
    StringBuilder kept = new StringBuilder();
    boolean keyKept = false;
    for (IniReader.Line entry : dialect.lines(text)) {
      String line = entry.text();
      if (entry.kind() == IniReader.Kind.HEADER) {
        kept.append(line, 0, line.indexOf(']') + 1);
      } else if (entry.kind() == IniReader.Kind.CONTINUATION && keyKept) {
        kept.append("  ")
            .append(SafeKeyFilter.withoutLogin(COMMENT.matcher(line).replaceFirst("")));
      } else if (entry.kind() == IniReader.Kind.ENTRY) {
        String bare = filter.keeps(line) && line.indexOf(' ') < 0 ? line : "";
        String setting =
            entry.delimiter() < 0 ? bare : setting(line, entry.delimiter(), COMMENT, filter);
        kept.append(setting);
        keyKept = entry.delimiter() >= 0 && !setting.isEmpty() && filter.keeps(entry.key().strip());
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
