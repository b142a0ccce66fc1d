package dev.hostgate.grammar;

import java.util.Arrays;

/** Turns offsets in a text into lines and columns. Only a line feed ends a line, as in bash. */
public final class LineIndex {
  private final String text;
  private final int[] starts;

  /** Indexes the lines of {@code text}. */
  public LineIndex(String text) {
    int[] found = new int[8];
    int count = 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      if (count == found.length) {
        found = Arrays.copyOf(found, count * 2);
      }
      found[count++] = at + 1;
    }
    this.text = text;
    this.starts = Arrays.copyOf(found, count);
  }

  /** Returns the line, from 1. An offset outside the text counts as the nearer end. */
  public int line(int offset) {
    int found = Arrays.binarySearch(starts, clamp(offset));
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** Returns the offset at which a line starts. Lines count from 1. */
  public int start(int line) {
    return line <= starts.length ? starts[line - 1] : text.length();
  }

  /** Returns the column in code points, from 1. */
  public int column(int offset) {
    return text.codePointCount(starts[line(offset) - 1], clamp(offset)) + 1;
  }

  private int clamp(int offset) {
    return Math.max(0, Math.min(offset, text.length()));
  }
}
