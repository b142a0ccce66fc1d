package dev.hostgate.document;

import dev.hostgate.grammar.LineIndex;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text that a tree was read from, which all its nodes share. */
final class DocumentSource {
  private static final Pattern LONE_CR = Pattern.compile("\r(?!\n)");

  final String name;
  final String text;

  /** Set by the JSON reader. */
  boolean hasDuplicateKeys;

  private volatile @Nullable LineIndex lines;

  /** Where each character that takes two chars is, counted in chars and in code points. */
  private int @Nullable [] wideOffsets;

  private int[] wideIndices = {};

  DocumentSource(String name, String text) {
    this.name = name;
    this.text = text;
  }

  /** Returns the line of an offset, from 1. A line ends with LF, CRLF or CR. */
  int line(int offset) {
    LineIndex index = lines;
    if (index == null) {
      index = new LineIndex(text.indexOf('\r') < 0 ? text : LONE_CR.matcher(text).replaceAll("\n"));
      lines = index;
    }
    return index.line(offset);
  }

  /** Returns the offset that lies some code points after another. Some parsers count in those. */
  int advance(int offset, int codePoints) {
    if (wideOffsets == null) {
      int[] wide =
          text.codePointCount(0, text.length()) == text.length()
              ? new int[0]
              : IntStream.range(0, text.length())
                  .filter(at -> text.codePointAt(at) > 0xFFFF)
                  .toArray();
      wideIndices = new int[wide.length];
      Arrays.setAll(wideIndices, i -> wide[i] - i);
      wideOffsets = wide;
    }
    int index = offset - countBelow(wideOffsets, offset) + codePoints;
    return Math.min(text.length(), index + countBelow(wideIndices, index));
  }

  /** Returns the offset after what a pattern matches there. */
  int skip(Pattern pattern, int offset) {
    Matcher match = pattern.matcher(text).region(offset, text.length());
    return match.lookingAt() ? match.end() : offset;
  }

  private static int countBelow(int[] sorted, int limit) {
    int found = Arrays.binarySearch(sorted, limit);
    return found >= 0 ? found : -found - 1;
  }
}
