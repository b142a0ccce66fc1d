package dev.hostgate.grammar;

import static java.util.Objects.requireNonNull;

import dev.hostgate.grammar.antlr.BashLexer;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/** A token. It is small, because a long word or a line with a heredoc holds many at a time. */
final class BashToken implements Token {
  final int type;
  final int start;
  int end;

  /** What the lexer has already worked out: an embedded part, a heredoc's body, an error. */
  @Nullable Object value;

  BashToken(int type, int start, int end) {
    this.type = type;
    this.start = start;
    this.end = end;
  }

  <T> T value(Class<T> kind) {
    return kind.cast(requireNonNull(value));
  }

  @Override
  public int getType() {
    return type;
  }

  @Override
  public int getStartIndex() {
    return start;
  }

  @Override
  public int getStopIndex() {
    return end - 1;
  }

  @Override
  public String getText() {
    return BashLexer.VOCABULARY.getDisplayName(type);
  }

  @Override
  public int getLine() {
    return 0;
  }

  @Override
  public int getCharPositionInLine() {
    return -1;
  }

  @Override
  public int getChannel() {
    return DEFAULT_CHANNEL;
  }

  @Override
  public int getTokenIndex() {
    return -1;
  }

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }
}
