package dev.hostgate.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * One assignment in a git configuration file. In its strings each character is one byte, unless
 * they come from {@link GitConfigText#ofDecoded}.
 *
 * @param key as {@code git config --list} prints it
 * @param value null for a name without {@code =}, which git takes for true
 * @param olderValue as git before 2.45 reads it, with a space for each unquoted tab or CR
 * @param header the section's header as it is written; empty before the first one
 * @param start where the name starts
 * @param end where the value ends, before any blanks and comment
 */
public record GitConfigEntry(
    String key, @Nullable String value, String olderValue, String header, int start, int end) {

  /** Returns the key up to and including its last dot. */
  public String prefix() {
    return key.substring(0, key.lastIndexOf('.') + 1);
  }

  /** Returns a text that two entries share only if every version of git reads them alike. */
  public String meaning() {
    return value == null ? key : key + '\0' + value + '\0' + olderValue;
  }

  /** Returns the key as text. */
  public String decodedKey() {
    return decode(key);
  }

  /** Returns the value as text; "true" if there is none. */
  public String decodedValue() {
    return value == null ? "true" : decode(value);
  }

  private static String decode(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }
}
