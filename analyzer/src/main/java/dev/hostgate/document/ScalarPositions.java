package dev.hostgate.document;

import dev.hostgate.value.Snippet;

/** Finds each character of a parsed string in the file, through escapes, indents and folding. */
public final class ScalarPositions {
  /** How the file spells a string. */
  public enum Spelling {
    LITERAL,
    BACKSLASHES,
    DOUBLED_QUOTES
  }

  private ScalarPositions() {}

  /**
   * Parsers add, drop and change only white space and escapes, so all else is in the same order.
   *
   * @param start where the string's text starts, after any quote or header
   */
  public static Snippet locate(String file, int start, String value, Spelling spelling) {
    if (file.startsWith(value, start) && value.indexOf('\\') < 0 && value.indexOf('\'') < 0) {
      return Snippet.of(file, start, start + value.length());
    }
    Snippet.Builder located = new Snippet.Builder(start);
    int at = start;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (isBlank(c)) {
        located.add(c, Math.min(at, file.length()));
        at += blankLength(file, at, spelling);
        continue;
      }
      for (int blank; (blank = blankLength(file, at, spelling)) > 0; ) {
        at += blank;
      }
      located.add(c, Math.min(at, file.length()));
      if (spelling == Spelling.BACKSLASHES && file.startsWith("\\", at)) {
        if (file.startsWith("\\U", at) && Character.isHighSurrogate(c)) {
          continue;
        }
        at += escapeLength(file, at);
      } else {
        at += spelling == Spelling.DOUBLED_QUOTES && c == '\'' ? 2 : 1;
      }
    }
    return located.build();
  }

  private static boolean isBlank(int c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
  }

  /** Returns the length of one blank, which may be escaped; 0 if something else is there. */
  private static int blankLength(String file, int at, Spelling spelling) {
    if (at >= file.length() || isBlank(file.charAt(at))) {
      return at >= file.length() ? 0 : 1;
    }
    if (spelling != Spelling.BACKSLASHES || file.charAt(at) != '\\' || at + 1 >= file.length()) {
      return 0;
    }
    int length = escapeLength(file, at);
    boolean blank =
        length == 2
            ? "ntr \t\n".indexOf(file.charAt(at + 1)) >= 0
            : isBlank(Integer.parseUnsignedInt(file, at + 2, at + length, 16));
    return blank ? length : 0;
  }

  private static int escapeLength(String file, int at) {
    return switch (file.charAt(at + 1)) {
      case 'x' -> 4;
      case 'u' -> 6;
      case 'U' -> 10;
      default -> 2;
    };
  }
}
