package dev.hostgate.shell.words;

import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.ShellQuoting;

/** Backslash escapes, as {@code echo -e} and {@code printf} decode them, and their reverse. */
public final class BackslashEscapes {
  /** The builtin that decodes. They differ in octal escapes, quotes and {@code \c}. */
  public enum Dialect {
    ECHO,
    /** An argument of printf's {@code %b}. */
    ARGUMENT,
    FORMAT
  }

  /** Decoded text; {@code stopped} if a {@code \c} cut it short and ends all output. */
  public record Decoded(PartialString text, boolean stopped) {}

  private static final String LETTERS = "abeEfnrtv\\";
  private static final String CONTROLS = "\u0007\b\u001b\u001b\f\n\r\t\u000b\\";

  private BackslashEscapes() {}

  public static Decoded decode(PartialString text, Dialect dialect) {
    String chars = text.chars();
    StringBuilder out = new StringBuilder();
    int i = 0;
    while (i < chars.length()) {
      char c = chars.charAt(i++);
      if (c != '\\' || i == chars.length()) {
        out.append(c);
      } else if (chars.charAt(i) == 'c' && dialect != Dialect.FORMAT) {
        return new Decoded(text.derive(out.toString()), true);
      } else {
        i = escape(chars, i, dialect, out);
      }
    }
    return new Decoded(text.derive(out.toString()), false);
  }

  /** Quotes as {@code printf %q} does, with backslashes and only where they are needed. */
  public static PartialString quoteSparingly(PartialString text) {
    if (text.isEmpty() || !text.isKnown() || text.chars().chars().anyMatch(c -> c < ' ')) {
      return ShellQuoting.quote(text);
    }
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.chars().charAt(i);
      boolean special =
          " !\"$&'()*,;<>?[\\]^`{|}".indexOf(c) >= 0 || (i == 0 && "#~".indexOf(c) >= 0);
      out.append(special ? "\\" : "").append(c);
    }
    return text.derive(out.toString());
  }

  /** Decodes the escape whose letter is at {@code at}, and returns where it ends. */
  private static int escape(String chars, int at, Dialect dialect, StringBuilder out) {
    char c = chars.charAt(at);
    if (LETTERS.indexOf(c) >= 0) {
      out.append(CONTROLS.charAt(LETTERS.indexOf(c)));
      return at + 1;
    }
    if (c == 'x' || c == 'u' || c == 'U') {
      int end = number(chars, at + 1, 16, c == 'x' ? 2 : c == 'u' ? 4 : 8, out);
      if (end > at + 1) {
        return end;
      }
    } else if (c == '0' && dialect != Dialect.FORMAT) {
      return number(chars, at, 8, 4, out);
    } else if (c >= '0' && c <= '7' && dialect != Dialect.ECHO) {
      return number(chars, at, 8, 3, out);
    } else if (dialect == Dialect.FORMAT && "\"'?".indexOf(c) >= 0) {
      return at;
    }
    out.append('\\');
    return at;
  }

  private static int number(String chars, int start, int radix, int maxDigits, StringBuilder out) {
    int end = start;
    while (end < Math.min(chars.length(), start + maxDigits)
        && chars.charAt(end) < 128
        && Character.digit(chars.charAt(end), radix) >= 0) {
      end++;
    }
    if (end > start) {
      long value = Long.parseLong(chars, start, end, radix);
      boolean isByte = radix == 8 || maxDigits == 2;
      value = isByte ? value & 0xff : value;
      // What a byte beyond ASCII spells depends on its neighbours and on the locale.
      boolean known = isByte ? value < 128 : value <= Character.MAX_CODE_POINT;
      out.appendCodePoint(known ? (int) value : Hole.WORD.mark());
    }
    return end;
  }
}
