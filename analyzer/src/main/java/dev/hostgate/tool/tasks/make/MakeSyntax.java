package dev.hostgate.tool.tasks.make;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The smallest pieces of a Makefile's text: references, words and patterns. */
public final class MakeSyntax {
  private MakeSyntax() {}

  /** Returns the index of the bracket that closes the one at {@code open}; else the length. */
  public static int closing(String text, int open) {
    char opener = text.charAt(open);
    char closer = opener == '(' ? ')' : '}';
    int nesting = 0;
    for (int i = open; i < text.length(); i++) {
      nesting += text.charAt(i) == opener ? 1 : text.charAt(i) == closer ? -1 : 0;
      if (nesting == 0) {
        return i;
      }
    }
    return text.length();
  }

  /** Returns the index after the reference whose dollar sign is at {@code start}. */
  static int endOfReference(String text, int start) {
    boolean bracketed = text.startsWith("(", start + 1) || text.startsWith("{", start + 1);
    return Math.min(text.length(), (bracketed ? closing(text, start + 1) : start + 1) + 1);
  }

  /** Finds a character that is neither in a reference nor after a backslash; -1 if none is. */
  static int find(String text, char sought) {
    if (text.indexOf(sought) < 0) {
      return -1;
    }
    int at = 0;
    while (at < text.length() && text.charAt(at) != sought) {
      char c = text.charAt(at);
      boolean escapes = c == '\\' && !text.startsWith("$", at + 1);
      at =
          c == '$' && !text.startsWith("$", at + 1)
              ? endOfReference(text, at)
              : at + (escapes || c == '$' ? 2 : 1);
    }
    return at < text.length() ? at : -1;
  }

  static int skipBlanks(String text, int from) {
    int at = from;
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  /** Tells whether a line ends with a backslash that joins the next one to it. */
  static boolean isContinued(String line) {
    return line.endsWith("\\")
        && (line.length() - StringUtils.stripEnd(line, "\\").length()) % 2 == 1;
  }

  static List<String> words(String text) {
    return Arrays.asList(StringUtils.split(text));
  }

  /** Splits at commas outside brackets of one kind, into at most {@code limit} arguments. */
  static List<String> arguments(String text, char opener, int limit) {
    List<String> arguments = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < text.length() && arguments.size() + 1 < limit; i++) {
      char c = text.charAt(i);
      if (c == opener) {
        i = closing(text, i);
      } else if (c == ',') {
        arguments.add(text.substring(start, i));
        start = i + 1;
      }
    }
    arguments.add(text.substring(start));
    return arguments;
  }

  /** Returns what the {@code %} of a pattern stands for in a word, or null if it does not match. */
  static @Nullable String stem(String pattern, String word) {
    int percent = pattern.indexOf('%');
    if (percent < 0) {
      return pattern.equals(word) ? "" : null;
    }
    int suffix = pattern.length() - percent - 1;
    return word.length() >= percent + suffix
            && word.regionMatches(0, pattern, 0, percent)
            && word.regionMatches(word.length() - suffix, pattern, percent + 1, suffix)
        ? word.substring(percent, word.length() - suffix)
        : null;
  }

  /** Puts a stem in the place of a pattern's {@code %}. */
  static String fill(String pattern, String stem) {
    int percent = pattern.indexOf('%');
    return percent < 0
        ? pattern
        : pattern.substring(0, percent) + stem + pattern.substring(percent + 1);
  }

  /** Returns a file's name as make knows it, without a leading {@code ./}. */
  static String fileName(String word) {
    int start = 0;
    while (word.startsWith("./", start) && word.length() > start + 2) {
      start += 2;
    }
    return word.substring(start);
  }
}
