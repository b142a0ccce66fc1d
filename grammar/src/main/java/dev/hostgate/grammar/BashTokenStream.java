package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/**
 * Hands the parser one token at a time and keeps only the last. The lexer runs only when the parser
 * asks, so an error on one line cannot spoil the line before it.
 */
final class BashTokenStream implements TokenStream {
  private final CommandLexer lexer;
  private BashToken previous;
  private @Nullable BashToken current;

  BashTokenStream(CommandLexer lexer, int start) {
    this.lexer = lexer;
    this.previous = new BashToken(BashLexer.NEWLINE, start, start);
  }

  BashToken current() {
    if (current == null) {
      current = lexer.next();
    }
    return current;
  }

  BashToken previous() {
    return previous;
  }

  @Override
  public Token LT(int ahead) {
    return switch (ahead) {
      case 1 -> current();
      case -1 -> previous;
      default -> throw unbuffered();
    };
  }

  @Override
  public int LA(int ahead) {
    return LT(ahead).getType();
  }

  @Override
  public void consume() {
    previous = current();
    current = null;
  }

  @Override
  public Token get(int index) {
    throw unbuffered();
  }

  @Override
  public TokenSource getTokenSource() {
    throw unbuffered();
  }

  @Override
  public String getText() {
    throw unbuffered();
  }

  @Override
  public String getText(Interval interval) {
    throw unbuffered();
  }

  @Override
  public String getText(RuleContext context) {
    throw unbuffered();
  }

  @Override
  public String getText(Token start, Token stop) {
    throw unbuffered();
  }

  @Override
  public int mark() {
    throw unbuffered();
  }

  @Override
  public void release(int marker) {
    throw unbuffered();
  }

  @Override
  public int index() {
    throw unbuffered();
  }

  @Override
  public void seek(int index) {
    throw unbuffered();
  }

  @Override
  public int size() {
    throw unbuffered();
  }

  @Override
  public String getSourceName() {
    return UNKNOWN_SOURCE_NAME;
  }

  private static UnsupportedOperationException unbuffered() {
    return new UnsupportedOperationException("the grammar must need only one token of lookahead");
  }
}
