package dev.hostgate.grammar.source;

import dev.hostgate.grammar.tree.SyntaxError;

/** Carries a syntax error up to the construct that contains it. It never leaves the parser. */
public final class SyntaxErrorException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient SyntaxError error;

  public SyntaxErrorException(SyntaxError error) {
    super(error.message(), null, false, false);
    this.error = error;
  }

  public SyntaxError error() {
    return error;
  }

  /** Returns an error that spoils only one expansion. Too deep a nesting spoils the whole text. */
  public SyntaxError contained() {
    if (error.tooDeep()) {
      throw this;
    }
    return error;
  }
}
