package dev.hostgate.value;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text that was taken from a file, with the offset in that file of each of its characters. */
public final class Snippet {
  private final String chars;
  private final int base;

  /**
   * The offset of each character; null if they are consecutive in the file, starting at {@code
   * base}.
   */
  private final int @Nullable [] offsets;

  private Snippet(String chars, int base, int @Nullable [] offsets) {
    this.chars = chars;
    this.base = base;
    this.offsets = offsets;
  }

  public static Snippet of(String file, int start, int end) {
    return new Snippet(file.substring(start, end), start, null);
  }

  /** Returns text that is not in the file, but stands for what is at {@code offset}. */
  public static Snippet at(String chars, int offset) {
    int[] offsets = new int[chars.length()];
    Arrays.fill(offsets, offset);
    return new Snippet(chars, offset, offsets);
  }

  public String chars() {
    return chars;
  }

  /** Returns where a character is in the file; for the length, where the last one ends. */
  public int offset(int index) {
    if (offsets == null || offsets.length == 0) {
      return base + Math.min(index, length());
    }
    return index < length() ? offsets[index] : offsets[length() - 1] + 1;
  }

  /** Returns the index of the character that is at an offset of the file, or -1. */
  public int indexOf(int offset) {
    if (offsets == null) {
      return offset >= base && offset < base + length() ? offset - base : -1;
    }
    return Ints.indexOf(offsets, offset);
  }

  public int length() {
    return chars.length();
  }

  public Snippet from(int start) {
    return slice(start, length());
  }

  public Snippet slice(int start, int end) {
    return new Snippet(
        chars.substring(start, end),
        offset(start),
        offsets == null ? null : Arrays.copyOfRange(offsets, start, end));
  }

  public Snippet strip() {
    int start = length() - chars.stripLeading().length();
    return slice(start, Math.max(start, chars.stripTrailing().length()));
  }

  /** Returns the lines, without their line feeds. */
  public List<Snippet> lines() {
    List<Snippet> lines = new ArrayList<>();
    int start = 0;
    while (start < length()) {
      int end = chars.indexOf('\n', start);
      end = end < 0 ? length() : end;
      lines.add(slice(start, end));
      start = end + 1;
    }
    return lines;
  }

  /** Joins parts, of which there is at least one. */
  public static Snippet join(String separator, List<Snippet> parts) {
    Builder joined = new Builder(parts.get(0).offset(0)).add(parts.get(0));
    for (Snippet part : parts.subList(1, parts.size())) {
      joined.add(separator).add(part);
    }
    return joined.build();
  }

  public Snippet replace(Pattern pattern, Function<MatchResult, String> replacement) {
    Matcher match = pattern.matcher(chars);
    Builder result = new Builder(base);
    int done = 0;
    while (match.find()) {
      result.add(slice(done, match.start())).add(replacement.apply(match), offset(match.start()));
      done = match.end();
    }
    return done == 0 ? this : result.add(from(done)).build();
  }

  /** Returns this text as one word of a shell command. */
  public Snippet quoted() {
    Builder word = new Builder(offset(0)).add("'");
    for (int i = 0; i < length(); i++) {
      word.add(
          chars.charAt(i) == '\'' ? ShellQuoting.APOSTROPHE : chars.substring(i, i + 1), offset(i));
    }
    return word.add("'").build();
  }

  /** Puts a snippet together from left to right. */
  public static final class Builder {
    private final StringBuilder chars = new StringBuilder();
    private final int start;
    private int[] offsets = new int[32];

    public Builder(int start) {
      this.start = start;
    }

    public Builder add(char c, int offset) {
      offsets = Ints.ensureCapacity(offsets, chars.length() + 1, chars.length());
      offsets[chars.length()] = offset;
      chars.append(c);
      return this;
    }

    public Builder add(String text, int offset) {
      for (int i = 0; i < text.length(); i++) {
        add(text.charAt(i), offset);
      }
      return this;
    }

    /** Adds text that is not in the file. It gets the offset of the character before it. */
    public Builder add(String text) {
      return add(text, chars.isEmpty() ? start : offsets[chars.length() - 1]);
    }

    public Builder add(Snippet part) {
      offsets = Ints.ensureCapacity(offsets, chars.length() + part.length(), chars.length());
      for (int i = 0; i < part.length(); i++) {
        offsets[chars.length() + i] = part.offset(i);
      }
      chars.append(part.chars);
      return this;
    }

    public int length() {
      return chars.length();
    }

    public Snippet build() {
      return new Snippet(chars.toString(), start, Arrays.copyOf(offsets, chars.length()));
    }
  }
}
