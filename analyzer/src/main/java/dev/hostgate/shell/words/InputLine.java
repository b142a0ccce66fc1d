package dev.hostgate.shell.words;

import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line as {@code read} takes it from its input.
 *
 * @param text without the delimiter and the backslashes; it ends at the first hole that may hold
 *     one
 * @param escaped the characters that a backslash keeps from separating fields
 * @param complete whether the delimiter was reached; null if that is not known
 * @param rest the possible remainders of the input / /
 */
public record InputLine(
    PartialString text, BitSet escaped, @Nullable Boolean complete, List<PartialString> rest) {
  public static InputLine take(PartialString input, char delimiter, boolean raw, int limit) {
    String chars = input.chars();
    StringBuilder line = new StringBuilder();
    BitSet escaped = new BitSet();
    for (int i = 0; i < chars.length(); i++) {
      char c = chars.charAt(i);
      if (c == delimiter || line.length() >= limit) {
        PartialString rest = input.substring(c == delimiter && line.length() < limit ? i + 1 : i);
        return new InputLine(input.derive(line.toString()), escaped, true, List.of(rest));
      }
      if (c == Hole.ANY.mark()
          || (Hole.isMark(c) && !FieldSplitter.isBlank(delimiter) && delimiter != '\0')) {
        // The line may end inside the hole, or at the next delimiter after it.
        int end = chars.indexOf(delimiter, i);
        List<PartialString> rest =
            List.of(input.substring(i), input.substring(end < 0 ? chars.length() : end + 1));
        return new InputLine(
            input.derive(line.append(Hole.ANY.mark()).toString()), escaped, null, rest);
      }
      if (c == '\\' && !raw) {
        if (++i < chars.length() && chars.charAt(i) != '\n') {
          escaped.set(line.length());
          line.append(chars.charAt(i));
        }
      } else if (c != '\0') {
        line.append(c);
      }
    }
    return new InputLine(
        input.derive(line.toString()),
        escaped,
        line.length() >= limit,
        List.of(PartialString.EMPTY));
  }

  /** Splits the line into all its fields, for {@code read -a}. */
  public List<PartialString> fields(PartialString separators) {
    List<WordSegment> segments = new ArrayList<>();
    int start = 0;
    for (int i = escaped.nextSetBit(0); i >= 0; i = escaped.nextSetBit(i + 1)) {
      segments.add(new WordSegment(text.substring(start, i), WordSegment.Kind.EXPANDED));
      segments.add(new WordSegment(text.substring(i, i + 1), WordSegment.Kind.QUOTED));
      start = i + 1;
    }
    segments.add(new WordSegment(text.substring(start), WordSegment.Kind.EXPANDED));
    return FieldSplitter.split(segments, separators).stream()
        .map(field -> PartialString.join("", field.stream().map(WordSegment::text).toList()))
        .toList();
  }

  /** Splits the line for {@code count} variables, of which the last gets all that is left. */
  public List<PartialString> fields(PartialString separators, int count) {
    List<PartialString> fields = new ArrayList<>();
    boolean blanksOnly = separators.chars().chars().allMatch(c -> FieldSplitter.isBlank((char) c));
    boolean lost = !separators.isKnown() || (!blanksOnly && text.indexOf(Hole.WORD.mark()) >= 0);
    int at = skipBlanks(0, separators);
    while (fields.size() < count && !lost) {
      int end = fieldEnd(at, separators);
      int next = afterSeparator(end, separators);
      if (fields.size() == count - 1 && next < text.length()) {
        end = text.length();
        while (end > at && isBlank(end - 1, separators)) {
          end--;
        }
      }
      PartialString field = text.substring(at, end);
      lost = field.indexOf(Hole.ANY.mark()) >= 0;
      boolean oneWord = fields.size() < count - 1 && separators.equals(FieldSplitter.BLANKS);
      fields.add(
          oneWord ? field.derive(field.chars().replace(Hole.ANY.mark(), Hole.WORD.mark())) : field);
      at = next;
    }
    while (fields.size() < count) {
      boolean oneWord = fields.size() < count - 1 && separators.equals(FieldSplitter.BLANKS);
      fields.add(PartialString.unknown(oneWord ? Hole.WORD : Hole.ANY, text.source()));
    }
    return fields;
  }

  private int fieldEnd(int start, PartialString separators) {
    int end = start;
    while (end < text.length() && !isSeparator(end, separators)) {
      end++;
    }
    return end;
  }

  /** A separator is blanks, one other character of IFS, or that character among blanks. */
  private int afterSeparator(int start, PartialString separators) {
    int at = skipBlanks(start, separators);
    return at < text.length() && isSeparator(at, separators) ? skipBlanks(at + 1, separators) : at;
  }

  private int skipBlanks(int start, PartialString separators) {
    int at = start;
    while (at < text.length() && isBlank(at, separators)) {
      at++;
    }
    return at;
  }

  private boolean isBlank(int at, PartialString separators) {
    return isSeparator(at, separators) && FieldSplitter.isBlank(text.chars().charAt(at));
  }

  private boolean isSeparator(int at, PartialString separators) {
    return !escaped.get(at) && separators.indexOf(text.chars().charAt(at)) >= 0;
  }
}
