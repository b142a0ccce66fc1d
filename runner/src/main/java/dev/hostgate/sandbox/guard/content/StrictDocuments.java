package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonReader;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.document.MalformedJsonException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON and TOML only where every program would read the same. Each method returns null for
 * anything else, and empty text is {@link DocumentNode#MISSING}.
 */
final class StrictDocuments {

  /** A program may ignore a file that has been padded beyond a limit of its own. */
  private static final int MAX_BYTES = 512 << 10;

  /** The TOML library is slow on broken input. */
  private static final int MAX_TOML_CHARS = 64 << 10;

  /** Parsers differ on a byte order mark, and on whether a lone CR ends a comment. */
  private static final Pattern DISPUTED = Pattern.compile("^\\uFEFF|\\r(?!\\n)");

  private static final Pattern DATE_OR_TIME =
      Pattern.compile("[=\\[,\\n][ \\t]*+(?:\\d{4}-\\d\\d-\\d\\d|\\d\\d:\\d\\d)");

  private StrictDocuments() {}

  static @Nullable String decode(byte[] bytes) {
    return decode(bytes, MAX_BYTES);
  }

  static @Nullable String decode(byte[] bytes, int maxBytes) {
    if (bytes.length > maxBytes || !Utf8.isWellFormed(bytes)) {
      return null;
    }
    String text = new String(bytes, UTF_8);
    return DISPUTED.matcher(text).find() ? null : text;
  }

  static @Nullable DocumentNode json(String text, JsonReader dialect) {
    try {
      DocumentNode root = dialect.read(text, "");
      boolean isObject = text.isEmpty() || root.type() == DocumentNode.Type.MAP;
      return isObject && !root.fileHasDuplicateKeys() ? root : null;
    } catch (MalformedJsonException malformed) {
      return null;
    }
  }

  /** For comparisons: {@link DocumentNode} does not tell a date from the string that spells it. */
  static @Nullable DocumentNode tomlWithoutDates(String text) {
    return DATE_OR_TIME.matcher(text).find() ? null : toml(text);
  }

  static @Nullable DocumentNode toml(String text) {
    if (text.length() > MAX_TOML_CHARS) {
      return null;
    }
    try {
      return text.isEmpty() ? DocumentNode.MISSING : DocumentFormat.TOML.parse(text, "");
    } catch (MalformedDocumentException | RuntimeException malformed) {
      // The library's recovery from broken input throws unchecked exceptions as well.
      return null;
    }
  }
}
