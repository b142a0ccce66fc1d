package dev.hostgate.grammar;

import dev.hostgate.grammar.tree.SyntaxError;

/** Carries a syntax error up to whoever can contain it. It never leaves this package. */
final class SyntaxErrorException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient SyntaxError error;

  SyntaxErrorException(SyntaxError error) {
    super(error.message(), null, false, false);
    this.error = error;
  }

  SyntaxError error() {
    return error;
  }

  /** Returns an error that spoils only one expansion. Too deep a nesting spoils the whole text. */
  SyntaxError contained() {
    if (error.tooDeep()) {
      throw this;
    }
    return error;
  }
}
