package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/** Turns a file's bytes into text that does not depend on how an editor saved it. */
final class Encoding {
  /** As far as git looks for a NUL. */
  private static final int BINARY_PROBE = 8000;

  private static final int FIRST_LINE_BYTES = 256;

  private static final CharMatcher NOT_TEXT =
      CharMatcher.javaIsoControl()
          .and(CharMatcher.noneOf("\t\n\f\r\033"))
          .or(CharMatcher.is('\uFFFD'));

  private Encoding() {}

  /** Returns the text, with line feeds and without a byte order mark. */
  static String decode(byte[] bytes) {
    String text = new String(bytes, charset(bytes));
    text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    return text.indexOf('\n') < 0 ? text.replace('\r', '\n') : text.replace("\r\n", "\n");
  }

  /** Returns as much of a file's first line as tells its kind. */
  static String firstLine(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return StringUtils.substringBefore(decode(in.readNBytes(FIRST_LINE_BYTES)), '\n');
    }
  }

  /** A shell runs the lines of text before a NUL, which may be the start of an archive. */
  static boolean isBinary(String text) {
    int nul = text.indexOf('\0');
    if (nul < 0 || nul >= BINARY_PROBE) {
      return false;
    }
    int firstEnd = text.indexOf('\n');
    return firstEnd < 0
        || firstEnd > nul
        || (!text.startsWith("#!") && NOT_TEXT.matchesAnyOf(text.substring(0, nul)));
  }

  private static Charset charset(byte[] bytes) {
    if (bytes.length < 4) {
      return UTF_8;
    }
    // Without a mark, UTF-16 shows in the zero half of the first two characters.
    if ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] > 0 && bytes[1] == 0 && bytes[3] == 0)) {
      return UTF_16LE;
    }
    if ((bytes[0] == -2 && bytes[1] == -1) || (bytes[1] > 0 && bytes[0] == 0 && bytes[2] == 0)) {
      return UTF_16BE;
    }
    return UTF_8;
  }
}
