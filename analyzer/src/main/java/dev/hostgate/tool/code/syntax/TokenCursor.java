package dev.hostgate.tool.code.syntax;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.function.Supplier;

/** A position among tokens. While a bracket's contents are read, the tokens end at its partner. */
final class TokenCursor {
  private final CodeToken[] tokens;
  private final int[] partners;
  private int position;
  private int limit;

  TokenCursor(List<CodeToken> list) {
    this.tokens = list.toArray(new CodeToken[0]);
    this.partners = new int[tokens.length];
    this.limit = tokens.length;
    int[] open = new int[tokens.length];
    int depth = 0;
    for (int i = 0; i < tokens.length; i++) {
      partners[i] = i;
      if (tokens[i].opens()) {
        partners[i] = tokens.length;
        open[depth++] = i;
      } else if (depth > 0 && tokens[i].closes()) {
        partners[open[--depth]] = i;
      }
    }
  }

  CodeToken peek() {
    return position < limit ? tokens[position] : CodeToken.END;
  }

  /** Returns the token after the next one, or after the group that the next one opens. */
  CodeToken second() {
    return position < limit && partners[position] + 1 < limit
        ? tokens[partners[position] + 1]
        : CodeToken.END;
  }

  /** Passes over one token, or over the whole group that it opens. */
  @CanIgnoreReturnValue
  CodeToken next() {
    CodeToken token = peek();
    position = position < limit ? Math.min(limit, partners[position] + 1) : limit;
    return token;
  }

  boolean at(String word) {
    return peek().is(word);
  }

  boolean atEnd() {
    return position >= limit;
  }

  /** Tells whether the next token is on a new line, or there is none, or it is a semicolon. */
  boolean atStatementEnd() {
    return peek().startsLine() || at(";");
  }

  @CanIgnoreReturnValue
  boolean accept(String word) {
    boolean found = at(word);
    if (found) {
      next();
    }
    return found;
  }

  /** Like {@link #accept}, for a word that does not start a line. */
  @CanIgnoreReturnValue
  boolean acceptInLine(String word) {
    return !peek().startsLine() && accept(word);
  }

  /** Reads the group that the next token opens, and goes on after it however far the reader got. */
  <T> T inside(Supplier<T> reader) {
    int outer = limit;
    limit = atEnd() ? limit : Math.min(limit, partners[position]);
    position = Math.min(limit, position + 1);
    T result = reader.get();
    position = Math.min(outer, limit + 1);
    limit = outer;
    return result;
  }

  /** Returns the line of the token that was passed last. */
  int lastLine() {
    return position == 0 ? 1 : tokens[position - 1].line();
  }

  int position() {
    return position;
  }

  void rewind(int earlier) {
    position = earlier;
  }
}
