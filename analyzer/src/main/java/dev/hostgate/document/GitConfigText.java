package dev.hostgate.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads a git configuration file by git's own grammar, and keeps the place of each entry. JGit
 * reads some files differently, and a difference would let a key pass unseen. Includes are not
 * followed.
 */
public final class GitConfigText {
  private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";
  private static final int END = -1;

  /** Each key repeats its header, so a long header above many names would take quadratic space. */
  private static final int MAX_REPEATED_BYTES = 16 << 20;

  private final String text;
  private final List<GitConfigEntry> entries = new ArrayList<>();
  private final Map<String, Integer> sectionEnds = new HashMap<>();
  private final boolean readable;
  private String prefix = "";
  private String header = "";
  private long repeatedBytes;
  private boolean endsInsideEntry;
  private int statementStart;
  private int at;

  /** Each character of {@code text} is one byte. */
  public GitConfigText(String text) {
    this(text, text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0, Integer.MAX_VALUE);
  }

  private GitConfigText(String text, int start, int maxEntries) {
    this.text = text;
    at = start;
    sectionEnds.put("", at);
    readable = readLines(maxEntries);
  }

  /** Takes text that is already decoded. One entry beyond {@code maxEntries} is a fault. */
  public static GitConfigText ofDecoded(String text, int maxEntries) {
    return new GitConfigText(
        text, text.length() - DecodedText.withoutMark(text).length(), maxEntries);
  }

  public static GitConfigText of(byte[] bytes) {
    return new GitConfigText(new String(bytes, ISO_8859_1));
  }

  /**
   * Returns the values of the keys that match as a whole, in the order of the file. Keys are spelt
   * as {@code git config --list} prints them, and a name without {@code =} gives "true". Of a
   * damaged file, the values before the fault are returned.
   */
  public static List<String> values(byte[] text, String keyRegex) {
    Pattern keys = Pattern.compile(keyRegex, Pattern.DOTALL);
    return of(text).entries.stream()
        .filter(entry -> keys.matcher(entry.decodedKey()).matches())
        .map(GitConfigEntry::decodedValue)
        .toList();
  }

  public String text() {
    return text;
  }

  /** Returns the entries up to any fault. */
  public List<GitConfigEntry> entries() {
    return entries;
  }

  public boolean isReadable() {
    return readable;
  }

  /** Returns an offset on the line of the fault, if the file is not readable. */
  public int faultOffset() {
    return Math.max(statementStart, at - 1);
  }

  /** Tells whether text that is appended would start a line of its own. */
  public boolean endsWithFullLine() {
    return !endsInsideEntry && (text.isEmpty() || text.endsWith("\n"));
  }

  /** Returns the start of the line after a section's last statement; null if there is none. */
  public @Nullable Integer endOfSection(String keyPrefix) {
    return sectionEnds.get(keyPrefix);
  }

  private boolean readLines(int maxEntries) {
    boolean hasStatement = false;
    for (int c = peek(); c != END && entries.size() <= maxEntries; c = peek()) {
      statementStart = at;
      if (c == '\n') {
        take();
        if (hasStatement) {
          sectionEnds.put(prefix, at);
        }
        hasStatement = false;
      } else if (isBlank(c)) {
        take();
      } else if (c == '#' || c == ';') {
        skipRestOfLine();
      } else if (c == '[' ? readHeader() : isLetter(c) && readEntry()) {
        hasStatement = true;
      } else {
        return false;
      }
    }
    return entries.size() <= maxEntries;
  }

  private boolean readHeader() {
    int start = at++;
    while (isNamePart(peek()) || peek() == '.') {
      take();
    }
    StringBuilder name = new StringBuilder(Ascii.toLowerCase(text.substring(start + 1, at)));
    if ((isBlank(peek()) && !readSubsection(name)) || take() != ']' || name.isEmpty()) {
      return false;
    }
    prefix = name.append('.').toString();
    header = text.substring(start, at);
    return true;
  }

  private boolean readSubsection(StringBuilder name) {
    while (isBlank(peek())) {
      take();
    }
    if (take() != '"') {
      return false;
    }
    name.append('.');
    for (int c = take(); c != '"'; c = take()) {
      int literal = c == '\\' ? take() : c;
      if (endsLine(literal)) {
        return false;
      }
      name.append((char) literal);
    }
    return true;
  }

  private boolean readEntry() {
    repeatedBytes += header.length();
    if (repeatedBytes > MAX_REPEATED_BYTES) {
      return false;
    }
    int start = at;
    while (isNamePart(peek())) {
      take();
    }
    int nameEnd = at;
    String key = beforeNul(prefix + Ascii.toLowerCase(text.substring(start, nameEnd)));
    while (peek() == ' ' || peek() == '\t') {
      take();
    }
    if (endsLine(peek())) {
      entries.add(new GitConfigEntry(key, null, "", header, start, nameEnd));
    } else if (take() != '=' || !readValue(key, start)) {
      return false;
    }
    endsInsideEntry = peek() == END;
    return true;
  }

  private boolean readValue(String key, int start) {
    StringBuilder value = new StringBuilder();
    StringBuilder older = new StringBuilder();
    boolean quoted = false;
    int end = at;
    while (!endsLine(peek()) && (quoted || (peek() != '#' && peek() != ';'))) {
      int position = at;
      int c = take();
      if (!quoted && isBlank(c)) {
        continue;
      }
      // Unquoted blanks count only between other characters.
      if (!value.isEmpty()) {
        value.append(text, end, position);
        older.append(" ".repeat(position - end));
      }
      String piece = c == '\\' ? unescape(take()) : c == '"' ? "" : String.valueOf((char) c);
      if (piece == null) {
        return false;
      }
      quoted ^= c == '"';
      value.append(piece);
      older.append(piece);
      end = at;
    }
    if (!quoted) {
      entries.add(
          new GitConfigEntry(
              key, beforeNul(value.toString()), beforeNul(older.toString()), header, start, end));
    }
    return !quoted;
  }

  private static @Nullable String unescape(int c) {
    return switch (c) {
      case '\n', END -> "";
      case 'n' -> "\n";
      case 't' -> "\t";
      case 'b' -> "\b";
      case '\\', '"' -> String.valueOf((char) c);
      default -> null;
    };
  }

  /** git hands keys and values on as C strings, so a NUL in a subsection cuts the key short. */
  private static String beforeNul(String bytes) {
    return StringUtils.substringBefore(bytes, 0);
  }

  private void skipRestOfLine() {
    while (!endsLine(peek())) {
      take();
    }
  }

  /** CRLF counts as one line feed everywhere. */
  private int peek() {
    return at == text.length() ? END : text.startsWith("\r\n", at) ? '\n' : text.charAt(at);
  }

  private int take() {
    int c = peek();
    at += c == END ? 0 : text.startsWith("\r\n", at) ? 2 : 1;
    return c;
  }

  private static boolean endsLine(int c) {
    return c == '\n' || c == END;
  }

  public static boolean isBlank(int c) {
    return c == ' ' || c == '\t' || c == '\r';
  }

  private static boolean isLetter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  private static boolean isNamePart(int c) {
    return isLetter(c) || (c >= '0' && c <= '9') || c == '-';
  }
}
