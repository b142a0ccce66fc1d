package dev.hostgate.tool.filters;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The plain part of POSIX regular expressions. Only single characters may be repeated: then Java's
 * greedy match is also the longest, which POSIX asks for, and matching needs no deep stack.
 */
final class PosixPattern {
  private static final int MAX_LENGTH = 400;
  private static final int MAX_READS = 2_000_000;
  private static final Pattern BRACKET =
      Pattern.compile(
          "\\[(\\^?+)((?:a-z|A-Z|0-9|a-f|\\[:(?:alpha|digit|alnum|upper|lower|space|blank):\\]"
              + "|[^\\]\\[\\\\-](?!-[^\\]])|-(?=\\]))++)\\]");

  /** Thrown when matching takes too long. */
  static final class TooCostlyException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Pattern pattern;
  private int reads;

  private PosixPattern(Pattern pattern) {
    this.pattern = pattern;
  }

  /**
   * Returns null for an expression that is not mirrored. Alternatives are mirrored only if {@code
   * wholeLine}, when all that matters is whether a line matches.
   */
  static @Nullable String translate(String posix, boolean extended, boolean wholeLine) {
    if (posix.isEmpty() || posix.length() > MAX_LENGTH) {
      return null;
    }
    StringBuilder java = new StringBuilder();
    String previous = "(";
    int next = 0;
    while (next < posix.length()) {
      Matcher bracket = BRACKET.matcher(posix).region(next, posix.length());
      int end = bracket.lookingAt() ? bracket.end() : next + (posix.charAt(next) == '\\' ? 2 : 1);
      String token = end > posix.length() ? null : token(posix.substring(next, end), extended);
      if (token == null || !mayFollow(previous, token) || (token.equals("|") && !wholeLine)) {
        return null;
      }
      java.append(token);
      previous = token;
      next = end;
    }
    return mayFollow(previous, ")") ? java.toString() : null;
  }

  private static boolean mayFollow(String previous, String token) {
    boolean starts = previous.equals("(") || previous.equals("|");
    return switch (token) {
      case "*", "+", "?" -> !"()|^$*+?".contains(previous);
      case "^" -> starts;
      case ")", "|" -> !starts;
      default -> !previous.equals("$");
    };
  }

  private static @Nullable String token(String posix, boolean extended) {
    if (posix.length() > 2) {
      return bracket(posix);
    }
    boolean escaped = posix.length() == 2;
    char c = posix.charAt(posix.length() - 1);
    if ("()|+?{}".indexOf(c) >= 0 && escaped != extended) {
      return c == '{' || c == '}' ? null : String.valueOf(c);
    }
    if (!escaped) {
      return c == '[' ? null : ".*^$".indexOf(c) >= 0 ? posix : literal(c);
    }
    return "sSwW".indexOf(c) >= 0 ? posix : ".*^$[]\\/()|+?{}".indexOf(c) >= 0 ? literal(c) : null;
  }

  private static @Nullable String bracket(String posix) {
    // grep refuses [:space:] outside brackets.
    if (posix.matches("\\[\\^?:.+:\\]")) {
      return null;
    }
    String members = posix.substring(1, posix.length() - 1).replace("&", "\\&");
    for (String name : List.of("Alpha", "Digit", "Alnum", "Upper", "Lower", "Space", "Blank")) {
      members = members.replace("[:" + Ascii.toLowerCase(name) + ":]", "\\p{" + name + "}");
    }
    return "[" + members.replaceFirst("-$", "\\\\-") + "]";
  }

  private static String literal(char c) {
    return Character.isLetterOrDigit(c) ? String.valueOf(c) : "\\" + c;
  }

  /** Compiles the result of {@link #translate}; null if it is null, or its groups do not pair. */
  static @Nullable PosixPattern compile(@Nullable String java, boolean ignoreCase) {
    int flags = Pattern.UNIX_LINES | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
    try {
      return java == null ? null : new PosixPattern(Pattern.compile(java, flags));
    } catch (PatternSyntaxException unbalanced) {
      return null;
    }
  }

  /** Returns a matcher that counts its work against this pattern's limit. */
  Matcher matcher(String line) {
    return pattern.matcher(
        new CharSequence() {
          @Override
          public char charAt(int index) {
            if (++reads > MAX_READS) {
              throw new TooCostlyException();
            }
            return line.charAt(index);
          }

          @Override
          public int length() {
            return line.length();
          }

          @Override
          public CharSequence subSequence(int start, int end) {
            return line.subSequence(start, end);
          }

          @Override
          public String toString() {
            return line;
          }
        });
  }
}
