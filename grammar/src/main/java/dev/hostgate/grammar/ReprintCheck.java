package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;

/**
 * Watches the tokens of a substitution for text that will not survive being printed. Bash 5.2 does
 * not run the body that it parsed: it prints that body and parses the printed text. /
 */
final class ReprintCheck {
  private enum Heredoc {
    NONE,
    IN_THIS_COMMAND,
    EARLIER
  }

  private Heredoc heredoc = Heredoc.NONE;
  private boolean afterSemicolon;
  private boolean started;
  private boolean afterLeadingTime;
  private boolean changes;

  boolean changes() {
    return changes;
  }

  /** Follows the tokens, in order. */
  void see(int type) {
    switch (type) {
      case BashLexer.NEWLINE, BashLexer.SEMICOLON -> {
        afterSemicolon |= type == BashLexer.SEMICOLON && heredoc == Heredoc.EARLIER;
        afterLeadingTime = false;
        endCommand();
      }
      case BashLexer.THEN,
          BashLexer.ELIF,
          BashLexer.ELSE,
          BashLexer.FI,
          BashLexer.DO,
          BashLexer.DONE,
          BashLexer.CLOSE_BRACE,
          BashLexer.CLOSE_PAREN,
          BashLexer.LAST_ARM_END,
          BashLexer.AND,
          BashLexer.OR,
          BashLexer.PIPE,
          BashLexer.PIPE_BOTH,
          BashLexer.AMPERSAND -> {
        afterSemicolon = false;
        endCommand();
      }
      default -> {
        // After a heredoc the printed text can lack a semicolon, which joins `a; b` into `a b`.
        changes |= afterSemicolon;
        // The first parse takes a leading `time` for a command, so a pattern's `)` ends it.
        changes |= afterLeadingTime && type == BashLexer.CASE;
        afterLeadingTime |= !started && type == BashLexer.TIME;
        heredoc =
            type == BashLexer.HEREDOC && heredoc == Heredoc.NONE
                ? Heredoc.IN_THIS_COMMAND
                : heredoc;
      }
    }
    started = true;
  }

  /** Redirections are printed last, which brings a word that follows them to the front. */
  void seeWord(CommandPosition position, boolean reserved, boolean hasBracket) {
    if (position.followsLeadingRedirect()) {
      changes |= reserved || (hasBracket && !position.spansSubscripts());
    }
    changes |= afterLeadingTime && hasBracket && !reserved && position.spansSubscripts();
  }

  private void endCommand() {
    heredoc = heredoc == Heredoc.NONE ? heredoc : Heredoc.EARLIER;
  }
}
