package dev.hostgate.grammar.source;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A text being parsed: the caller's own, or a {@link SourceExcerpt} of another source. Lexers work
 * with indices into it, and it turns them into offsets in the caller's text. /
 */
public final class SourceText {
  private static final int LARGE = 1 << 18;

  public final String text;
  public final NestingLimit nesting;
  public final NodeLimit nodeLimit;

  /** Where bracketed constructs end, kept so that nested ones are not scanned once per level. */
  public final Map<Long, Integer> constructEnds = new HashMap<>();

  /** Substitutions that were parsed to find an end, by start, so that none is parsed twice. */
  public final Map<Integer, ParsedSubstitution> substitutions = new HashMap<>();

  /** Lines ahead that a heredoc has taken although its own line goes on: {@code $(cat <<A) b}. */
  public @Nullable SourceRegion takenLines;

  private final @Nullable SourceExcerpt origin;
  private final boolean hasContinuations;
  private final String @Nullable [] recentSlices;
  private Span lastSpan = new Span(0, 0);

  SourceText(
      String text, NestingLimit nesting, NodeLimit nodeLimit, @Nullable SourceExcerpt origin) {
    this.text = text;
    this.nodeLimit = nodeLimit;
    this.nesting = nesting;
    this.origin = origin;
    this.recentSlices = text.length() < LARGE ? null : new String[8191];
    this.hasContinuations = text.indexOf('\\') >= 0 && text.contains("\\\n");
  }

  /** Returns all of the caller's text but its NULs, which bash drops as it reads a script. */
  public static SourceRegion region(String text, int maxNesting, int maxNodes) {
    SourceText source =
        new SourceText(text, new NestingLimit(maxNesting), new NodeLimit(maxNodes), null);
    if (text.indexOf('\0') < 0) {
      return new SourceRegion(source, 0, text.length());
    }
    SourceExcerpt kept = new SourceExcerpt(source, 0);
    int from = 0;
    for (int nul = text.indexOf('\0'); nul >= 0; nul = text.indexOf('\0', from)) {
      kept.add(from, nul);
      from = nul + 1;
    }
    kept.add(from, text.length());
    return kept.region();
  }

  /** Returns the first index from {@code at} on that starts no line continuation. */
  public int visible(int at, int limit) {
    int index = at;
    while (hasContinuations
        && index + 1 < limit
        && text.charAt(index) == '\\'
        && text.charAt(index + 1) == '\n') {
      index += 2;
    }
    return index;
  }

  /** Returns text that holds no escaped backslash, without its line continuations. */
  public String joined(int start, int end) {
    String raw = slice(start, end);
    return hasContinuations ? raw.replace("\\\n", "") : raw;
  }

  /** Returns some of the text. In a large one, repeated words share a string to save memory. */
  public String slice(int start, int end) {
    String slice = text.substring(start, end);
    if (recentSlices == null) {
      return slice;
    }
    int slot = Math.floorMod(slice.hashCode(), recentSlices.length);
    if (!slice.equals(recentSlices[slot])) {
      recentSlices[slot] = slice;
    }
    return recentSlices[slot];
  }

  /**
   * Returns the index of {@code wanted} from {@code from} on, or {@code limit} if there is none.
   */
  public int find(char wanted, int from, int limit) {
    int at = from;
    while (at < limit && text.charAt(at) != wanted) {
      at++;
    }
    return at;
  }

  public int offset(int index) {
    return origin == null ? index : origin.offset(index);
  }

  int endOffset(int index) {
    return origin == null || index == 0 ? offset(index) : origin.endOffset(index);
  }

  /** A word, its only part and often its command cover the same text, so they share one span. */
  public Span span(int start, int end) {
    // Where text has been cut out, an empty span stays with what precedes it: `a=` ends at its
    // value.
    int from = end <= start ? endOffset(start) : offset(start);
    int to = end <= start ? from : endOffset(end);
    if (lastSpan.start() != from || lastSpan.end() != to) {
      lastSpan = new Span(from, to);
    }
    return lastSpan;
  }

  /** Returns the caller's text at a span. */
  public String original(Span span) {
    return origin == null ? text.substring(span.start(), span.end()) : origin.source.original(span);
  }

  public SyntaxError error(String message, int at) {
    return new SyntaxError(message, offset(at), false);
  }

  public SyntaxErrorException exception(String message, int at) {
    return new SyntaxErrorException(error(message, at));
  }
}
