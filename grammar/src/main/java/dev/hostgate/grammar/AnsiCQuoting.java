package dev.hostgate.grammar;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** Decodes the backslash escapes of {@code $'…'}, as bash does in a UTF-8 locale. */
final class AnsiCQuoting {
  private static final String LETTERS = "abeEfnrtv\\'\"?";
  private static final String MEANINGS = "\007\b\033\033\f\n\r\t\013\\'\"?";

  private final String text;
  private final int end;
  private final StringBuilder decoded = new StringBuilder();

  /** Escapes give bytes, and it may take several to make a character. */
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  private int at;

  private AnsiCQuoting(String text, int start, int end) {
    this.text = text;
    this.at = start;
    this.end = end;
  }

  /** Decodes the {@code $'…'} from {@code start} up to {@code end}. A NUL ends the result. */
  static String decode(String text, int start, int end) {
    String decoded = new AnsiCQuoting(text, text.indexOf('\'', start) + 1, end - 1).decodeAll();
    int nul = decoded.indexOf('\0');
    return nul < 0 ? decoded : decoded.substring(0, nul);
  }

  private String decodeAll() {
    while (at < end) {
      char character = text.charAt(at++);
      if (character == '\\' && at < end) {
        escape(text.charAt(at++));
      } else {
        flushed().append(character);
      }
    }
    return flushed().toString();
  }

  private void escape(char letter) {
    if (LETTERS.indexOf(letter) >= 0) {
      flushed().append(MEANINGS.charAt(LETTERS.indexOf(letter)));
    } else if (letter >= '0' && letter <= '7') {
      at--;
      bytes.write(number(8, 3));
    } else if (letter == 'x' && skip('{')) {
      bytes.write(number(16, Integer.MAX_VALUE));
      skip('}');
    } else if (letter == 'x' && digit(16) >= 0) {
      bytes.write(number(16, 2));
    } else if ((letter == 'u' || letter == 'U') && digit(16) >= 0) {
      codePoint(number(16, letter == 'u' ? 4 : 8));
    } else if (letter == 'c' && at < end) {
      control(text.charAt(at++));
    } else {
      flushed().append('\\').append(letter);
    }
  }

  private void codePoint(int value) {
    // Bash writes nothing for a value past 31 bits.
    if (value >= 0) {
      flushed().appendCodePoint(Character.isValidCodePoint(value) ? value : 0xFFFD);
    }
  }

  private void control(char character) {
    if (character == '\\') {
      skip('\\');
    }
    byte[] encoded = String.valueOf(character).getBytes(StandardCharsets.UTF_8);
    bytes.write(character == '?' ? 0x7f : encoded[0] & 0x1f);
    bytes.write(encoded, 1, encoded.length - 1);
  }

  private int number(int radix, int maxDigits) {
    int value = 0;
    for (int count = 0; count < maxDigits && digit(radix) >= 0; count++) {
      value = value * radix + digit(radix);
      at++;
    }
    return value;
  }

  private int digit(int radix) {
    return at < end && text.charAt(at) < 0x80 ? Character.digit(text.charAt(at), radix) : -1;
  }

  private boolean skip(char wanted) {
    boolean found = at < end && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private StringBuilder flushed() {
    if (bytes.size() > 0) {
      decoded.append(bytes.toString(StandardCharsets.UTF_8));
      bytes.reset();
    }
    return decoded;
  }
}
