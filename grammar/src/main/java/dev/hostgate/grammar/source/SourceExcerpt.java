package dev.hostgate.grammar.source;

import java.util.Arrays;

/**
 * Pieces of a source, joined into the text that bash reads the second time round: a heredoc without
 * its indentation, or backticks without their escapes. It remembers where each piece came from.
 */
public final class SourceExcerpt {
  final SourceText source;
  private int[] starts = new int[2];
  private int[] origins = new int[2];
  private int pieces;
  private int length;
  private int end;

  /** Starts an excerpt that stands at {@code position} for as long as it is empty. */
  public SourceExcerpt(SourceText source, int position) {
    this.source = source;
    this.origins[0] = position;
    this.end = position;
  }

  public void add(int from, int to) {
    if (from == to) {
      return;
    }
    if (pieces == 0 || from != end) {
      if (pieces == starts.length) {
        starts = Arrays.copyOf(starts, pieces * 2);
        origins = Arrays.copyOf(origins, pieces * 2);
      }
      starts[pieces] = length;
      origins[pieces++] = from;
    }
    length += to - from;
    end = to;
  }

  /** Returns the text; a single piece is not copied. */
  public SourceRegion region() {
    return pieces <= 1 ? new SourceRegion(source, origins[0], end) : copy();
  }

  int offset(int index) {
    return index >= length ? source.endOffset(end) : source.offset(origin(index));
  }

  int endOffset(int index) {
    return source.endOffset(index >= length ? end : origin(index - 1) + 1);
  }

  private int origin(int index) {
    int found = Arrays.binarySearch(starts, 0, pieces, index);
    int piece = found >= 0 ? found : -found - 2;
    return origins[piece] + index - starts[piece];
  }

  private SourceRegion copy() {
    StringBuilder text = new StringBuilder(length);
    for (int piece = 0; piece < pieces; piece++) {
      int size = (piece + 1 < pieces ? starts[piece + 1] : length) - starts[piece];
      text.append(source.text, origins[piece], origins[piece] + size);
    }
    return new SourceRegion(
        new SourceText(text.toString(), source.nesting, source.nodeLimit, this), 0, text.length());
  }
}
