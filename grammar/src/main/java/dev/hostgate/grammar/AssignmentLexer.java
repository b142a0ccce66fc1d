package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;
import dev.hostgate.grammar.source.SourceCursor;
import dev.hostgate.grammar.source.SourceText;

/** Makes the tokens of an assignment, if the word at the cursor is one. */
final class AssignmentLexer {
  private final WordLexer words;
  private final SourceCursor cursor;
  private final SourceText source;
  private final Heredocs heredocs;

  AssignmentLexer(WordLexer words, Heredocs heredocs) {
    this.words = words;
    this.cursor = words.cursor;
    this.source = cursor.source;
    this.heredocs = heredocs;
  }

  /** Reads an assignment, or returns false and leaves the cursor anywhere. */
  boolean read(CommandPosition position) {
    if (cursor.match(BashLexer.ASSIGNMENT) != BashLexer.NAME) {
      return false;
    }
    int start = cursor.start();
    int nameEnd = cursor.index();
    int close = -1;
    if (cursor.peek() == '[') {
      int open = cursor.next();
      close =
          position.spansSubscripts()
              ? words.ends.close(ConstructEnds.Pair.SUBSCRIPT, open, open + 1)
              : words.ends.closeInWord(open + 1);
      cursor.seek(close < 0 ? open : close + 1);
    }
    if (!matchOperator() || (position.takesOnlyArrays() && cursor.peek() != '(')) {
      return false;
    }
    cursor.seek(start);
    words.closeWith(BashLexer.NAME, nameEnd);
    if (close >= 0) {
      words.subscript(
          position.hasName() ? QuotingContext.SUBSCRIPT_IN_WORD : QuotingContext.SUBSCRIPT, close);
    }
    addOperator();
    if (cursor.peek() == '(') {
      array();
    }
    words.word(false);
    return true;
  }

  private boolean matchOperator() {
    int type = cursor.match(BashLexer.ASSIGNMENT);
    return type == BashLexer.ASSIGN || type == BashLexer.APPEND_ASSIGN;
  }

  private void addOperator() {
    int type = cursor.match(BashLexer.ASSIGNMENT);
    words.out.add(type, cursor.start(), cursor.index());
  }

  private void array() {
    int open = cursor.next();
    cursor.seek(open);
    words.closeWith(BashLexer.ARRAY_OPEN, open + 1);
    while (true) {
      int at = cursor.afterBlanks(cursor.index());
      cursor.seek(at);
      int next = cursor.peek();
      if (next == ')') {
        words.closeWith(BashLexer.ARRAY_CLOSE, at + 1);
        return;
      } else if (next == '#') {
        cursor.seek(source.find('\n', at, cursor.limit()));
      } else if (next == '\n' && heredocs.arePending()) {
        throw source.exception("a heredoc's body cannot start inside an array", at);
      } else if (next == '\n') {
        cursor.seek(at + 1);
      } else if (next == SourceCursor.END) {
        throw source.exception("missing `)` to close the array", open);
      } else if (SourceCursor.isBreak(next) && !cursor.atProcessSubstitution()) {
        throw source.exception("unexpected `" + (char) next + "` in an array", at);
      } else {
        element(at);
      }
    }
  }

  private void element(int start) {
    if (cursor.peek() == '[') {
      int close = words.ends.close(ConstructEnds.Pair.SUBSCRIPT, start, start + 1);
      cursor.seek(close + 1);
      boolean keyed = matchOperator();
      cursor.seek(start);
      if (keyed) {
        words.subscript(QuotingContext.SUBSCRIPT_IN_WORD, close);
        addOperator();
      } else {
        words.bracketedText(ConstructEnds.Pair.SUBSCRIPT, "[]");
      }
    }
    words.word(false);
  }
}
