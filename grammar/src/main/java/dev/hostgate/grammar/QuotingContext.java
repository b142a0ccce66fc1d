package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;

/** The surroundings of a word's text, which decide what its quotes and backslashes mean. */
enum QuotingContext {
  /** A word, or an operand that bash expands like one. */
  NONE(BashLexer.BRACKETED, ""),
  DOUBLE(BashLexer.QUOTED, "$`\\\""),
  HEREDOC(BashLexer.QUOTED, "$`\\"),
  /** The word of <code>"${x:-word}"</code>, where single quotes are text. */
  OPERAND(BashLexer.QUOTED, "$`\\\"}"),
  /** Double quotes in an {@link #OPERAND}. Bash deletes them before it expands the operand. */
  DOUBLE_IN_OPERAND(BashLexer.QUOTED, ""),
  ARITHMETIC(BashLexer.BRACKETED, "$`\\\""),
  /** Arithmetic if the array is indexed, and a word if it is associative. */
  SUBSCRIPT(BashLexer.BRACKETED, ""),
  /** A subscript that bash first expands as part of a word, as in {@code a=([i]=x)}. */
  SUBSCRIPT_IN_WORD(BashLexer.BRACKETED, "");

  /** The lexer mode for plain text. */
  final int mode;

  private final String escapable;

  QuotingContext(int mode, String escapable) {
    this.mode = mode;
    this.escapable = escapable;
  }

  /** Whether a backslash quotes this character, or else stays as text. */
  boolean escapes(char character) {
    return escapable.isEmpty() || escapable.indexOf(character) >= 0;
  }

  boolean substitutesProcesses() {
    return this == NONE || this == SUBSCRIPT_IN_WORD;
  }

  boolean isOperand() {
    return this == OPERAND || this == DOUBLE_IN_OPERAND;
  }

  boolean endsAtDoubleQuote() {
    return this == DOUBLE || this == DOUBLE_IN_OPERAND;
  }
}
