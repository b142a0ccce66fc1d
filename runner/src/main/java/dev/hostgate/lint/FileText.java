package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DecodedText;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;

/** The text of a linted file, with the same line ends however an editor saved it. */
final class FileText {
  /** As far as git looks for a NUL. */
  private static final int BINARY_PROBE = 8000;

  private static final CharMatcher NOT_TEXT =
      CharMatcher.javaIsoControl()
          .and(CharMatcher.noneOf("\t\n\f\r\033"))
          .or(CharMatcher.is('\uFFFD'));

  private FileText() {}

  /**
   * Returns the text with line feeds. Invalid UTF-8 is accepted, as a shell accepts it.
   *
   * @throws IOException with a message that completes "the file …"
   */
  static String decode(byte[] bytes) throws IOException {
    DecodedText decoded = new DecodedText(bytes);
    if (decoded.isGarbled()) {
      // No text starts with a control character. The ._* files of macOS do, and are just binary.
      if (bytes[0] == 0 && NOT_TEXT.matches(decoded.text().charAt(0))) {
        return new String(bytes, UTF_8);
      }
      throw new IOException(
          "is binary, or is not valid " + decoded.charset() + "; save it as UTF-8");
    }
    return withLineFeeds(decoded.text());
  }

  private static String withLineFeeds(String text) {
    return text.indexOf('\n') < 0 ? text.replace('\r', '\n') : text.replace("\r\n", "\n");
  }

  /** Returns the first line of a file's first bytes, which may end within a character. */
  static String firstLine(byte[] head) {
    return StringUtils.substringBefore(withLineFeeds(new DecodedText(head).text()), '\n');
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
}
