package dev.hostgate.value;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable string of known characters and {@link Hole holes}, which remembers why it is unknown
 * and where it came from. Two of them are equal when their characters are. /
 */
public final class PartialString {
  public static final PartialString EMPTY = of("");

  private static final int MAX_ORIGINS = 4;

  private final String chars;
  private final int firstHole;
  private final @Nullable String source;
  private final List<String> origins;

  private PartialString(String chars, @Nullable String source, List<String> origins) {
    this(chars, Hole.indexIn(chars), source, origins);
  }

  private PartialString(
      String chars, int firstHole, @Nullable String source, List<String> origins) {
    this.chars = chars;
    this.firstHole = firstHole;
    this.source = firstHole < 0 ? null : source;
    this.origins = origins;
  }

  /** Wraps a string; any hole marks in it stay holes. */
  public static PartialString of(String chars) {
    return new PartialString(chars, null, List.of());
  }

  public static List<PartialString> listOf(String... words) {
    List<PartialString> texts = new ArrayList<>(words.length);
    for (String word : words) {
      texts.add(of(word));
    }
    return texts;
  }

  /**
   * Returns a string that is wholly unknown. {@code source} describes it as a noun phrase, such as
   * "the output of ./pick".
   */
  public static PartialString unknown(String source) {
    return unknown(Hole.ANY, source);
  }

  public static PartialString unknown(Hole hole, String source) {
    return new PartialString(String.valueOf(hole.mark()), source, List.of());
  }

  public static PartialString join(String separator, List<PartialString> texts) {
    if (texts.size() == 1) {
      return texts.get(0);
    }
    StringBuilder joined = new StringBuilder();
    String source = null;
    List<String> origins = List.of();
    for (int i = 0; i < texts.size(); i++) {
      PartialString text = texts.get(i);
      joined.append(i == 0 ? "" : separator).append(text.chars);
      source = source == null ? text.source : source;
      origins = merge(origins, text.origins);
    }
    return new PartialString(joined.toString(), source, origins);
  }

  /** Returns the characters, with one mark for each hole. Never show these to a person. */
  public String chars() {
    return chars;
  }

  /** Returns a text made from this one's {@link #chars}, with the same source and origins. */
  public PartialString derive(String newChars) {
    return new PartialString(newChars, source, origins);
  }

  public boolean isKnown() {
    return firstHole < 0;
  }

  /** Returns the string, or null if it has a hole. */
  public @Nullable String known() {
    return isKnown() ? chars : null;
  }

  /** Tells whether, as an argument, this may turn out to be several, or none. */
  public boolean maySplit() {
    return firstHole >= 0 && chars.indexOf(Hole.WORDS.mark(), firstHole) >= 0;
  }

  /** Tells whether, as shell text, this has a hole that may be commands of its own. */
  public boolean mayHoldCommands() {
    return indexOf(Hole.ANY.mark()) >= 0 || maySplit();
  }

  /** Returns the characters before the first hole. */
  public String knownPrefix() {
    return isKnown() ? chars : chars.substring(0, firstHole);
  }

  /** Returns the characters after the last hole. */
  public String knownSuffix() {
    int start = chars.length();
    while (start > 0 && !Hole.isMark(chars.charAt(start - 1))) {
      start--;
    }
    return chars.substring(start);
  }

  /** Returns what the holes stand for, as a noun phrase: "the output of ./pick". */
  public String source() {
    return source == null ? "text that is not known beforehand" : source;
  }

  /** Says why this text is unknown: "the URL is the output of ./pick" for "the URL". */
  public String explain(String role) {
    return role + (chars.length() == 1 ? " is " : " depends on ") + source();
  }

  /** Returns the variables and files that this text passed through, oldest first. */
  public List<String> origins() {
    return origins;
  }

  /** Returns this text with one more origin, such as "$https_proxy from the environment". */
  public PartialString from(String origin) {
    return new PartialString(chars, firstHole, source, merge(origins, List.of(origin)));
  }

  public boolean is(String word) {
    return chars.equals(word);
  }

  public boolean isEmpty() {
    return chars.isEmpty();
  }

  public int length() {
    return chars.length();
  }

  /** Tests the known characters only, as do the other searches. */
  public boolean startsWith(String prefix) {
    return chars.startsWith(prefix);
  }

  public boolean endsWith(String suffix) {
    return chars.endsWith(suffix);
  }

  public boolean contains(String part) {
    return chars.contains(part);
  }

  public int indexOf(char c) {
    return chars.indexOf(c);
  }

  public PartialString substring(int start) {
    return derive(chars.substring(start));
  }

  public PartialString substring(int start, int end) {
    return derive(chars.substring(start, end));
  }

  public PartialString strip() {
    return derive(chars.strip());
  }

  public PartialString plus(String more) {
    return derive(chars.concat(more));
  }

  public PartialString plus(PartialString more) {
    return new PartialString(
        chars.concat(more.chars),
        (isKnown() && !more.isKnown()) ? length() + more.firstHole : firstHole,
        source == null ? more.source : source,
        merge(origins, more.origins));
  }

  /** Splits at every {@code separator}, keeping empty pieces. */
  public List<PartialString> split(char separator) {
    List<PartialString> pieces = new ArrayList<>();
    for (String piece : Splitter.on(separator).split(chars)) {
      pieces.add(derive(piece));
    }
    return pieces;
  }

  /** Splits at line feeds. A carriage return stays, and a final line feed ends the last line. */
  public List<PartialString> lines() {
    List<PartialString> lines = split('\n');
    return lines.get(lines.size() - 1).isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
  }

  /** Returns this text as an argument that has been through word splitting. */
  public PartialString asWords() {
    return isKnown() ? this : derive(chars.replace(Hole.ANY.mark(), Hole.WORDS.mark()));
  }

  /** Returns this text as exactly one argument. */
  public PartialString asOneWord() {
    return maySplit() ? derive(chars.replace(Hole.WORDS.mark(), Hole.ANY.mark())) : this;
  }

  private static List<String> merge(List<String> first, List<String> second) {
    if (first.isEmpty() || second.isEmpty() || first.equals(second)) {
      return first.isEmpty() ? second : first;
    }
    List<String> merged = new ArrayList<>(first);
    for (String origin : second) {
      if (merged.size() < MAX_ORIGINS && !merged.contains(origin)) {
        merged.add(origin);
      }
    }
    return List.copyOf(merged);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PartialString text && chars.equals(text.chars);
  }

  @Override
  public int hashCode() {
    return chars.hashCode();
  }

  /** Returns the text as it is shown, with an ellipsis for each hole. */
  @Override
  public String toString() {
    String shown = chars;
    if (!isKnown()) {
      for (Hole hole : Hole.values()) {
        shown = shown.replace(hole.mark(), '…');
      }
    }
    return shown;
  }
}
