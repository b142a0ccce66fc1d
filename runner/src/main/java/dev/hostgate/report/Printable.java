package dev.hostgate.report;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import dev.hostgate.value.ShellQuoting;
import java.util.Locale;

/** Makes text from a command or a file safe to show on a terminal. */
public final class Printable {

  private Printable() {}

  /** Spells out control, bidirectional and invisible characters, line ends included. */
  public static String escape(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      out.append(escape(text.codePointAt(i)));
    }
    return out.toString();
  }

  static String escape(int c) {
    if (!isHidden(c)) {
      return Character.toString(c);
    }
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default ->
          String.format(Locale.ROOT, c < 0x80 ? "\\x%02x" : c <= 0xFFFF ? "\\u%04x" : "\\U%08x", c);
    };
  }

  /** Returns one shell word that stands for the text and is itself safe to show. */
  public static String shellQuote(String text) {
    if (ShellQuoting.isPlain(text, "_-.:/@%+,=")) {
      return text;
    }
    return escape(text).equals(text)
        ? ShellQuoting.quote(text)
        : "$'" + escape(text.replace("\\", "\\\\").replace("'", "\\'")) + "'";
  }

  /** Returns how many columns a terminal gives to escaped text. */
  static int width(String shown) {
    int width = 0;
    for (int i = 0; i < shown.length(); i = shown.offsetByCodePoints(i, 1)) {
      int c = shown.codePointAt(i);
      width += c < 0x300 ? 1 : Unicode.width(c);
    }
    return width;
  }

  private static boolean isHidden(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.SURROGATE,
          Character.PRIVATE_USE,
          Character.UNASSIGNED ->
          true;
      // To bash a no-break space is part of a word, so it must not pass for a blank.
      case Character.SPACE_SEPARATOR -> c != ' ';
      default -> false;
    };
  }

  /** A separate class, so that ICU is loaded only for text that needs it. */
  private static final class Unicode {
    static int width(int c) {
      int type = Character.getType(c);
      if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK) {
        return 0;
      }
      int width = UCharacter.getIntPropertyValue(c, UProperty.EAST_ASIAN_WIDTH);
      return width == UCharacter.EastAsianWidth.WIDE || width == UCharacter.EastAsianWidth.FULLWIDTH
          ? 2
          : 1;
    }
  }
}
