package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;
import dev.hostgate.grammar.source.SourceCursor;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.source.SyntaxErrorException;

/**
 * The word after {@code <<}, with its quotes removed and nothing expanded.
 *
 * @param quoted some of it was quoted, so the body is plain text
 */
record HeredocDelimiter(String text, boolean quoted) {
  /** Reads the word at the cursor. */
  static HeredocDelimiter read(SourceCursor cursor) {
    SourceText source = cursor.source;
    int start = cursor.next();
    StringBuilder text = new StringBuilder();
    boolean quoted = false;
    while (!SourceCursor.isBreak(cursor.peek())) {
      if ("$`\"'\\".indexOf(cursor.peek()) < 0) {
        cursor.match(BashLexer.BARE);
        text.append(source.joined(cursor.start(), cursor.index()));
      } else {
        quoted |= readSpecial(cursor, text);
      }
    }
    // Bash uses these two characters to mark quoting, and compares them in their marked form.
    boolean marked = text.indexOf("\001") >= 0 || text.indexOf("\177") >= 0;
    if (marked || cursor.peek() == '(' || cursor.atProcessSubstitution()) {
      throw unsupported(source, start);
    }
    return new HeredocDelimiter(text.toString(), quoted);
  }

  /** Appends one quotation or expansion, and returns whether it was a quotation. */
  private static boolean readSpecial(SourceCursor cursor, StringBuilder text) {
    SourceText source = cursor.source;
    int type = cursor.match(BashLexer.SPECIAL);
    int start = cursor.start();
    int end = cursor.index();
    switch (type) {
      case BashLexer.ESCAPE -> text.append(source.text.charAt(end - 1));
      case BashLexer.SINGLE_QUOTED -> text.append(source.text, start + 1, end - 1);
      case BashLexer.ANSI_C_QUOTED -> text.append(AnsiCQuoting.decode(source.text, start, end));
      case BashLexer.DOUBLE_QUOTE_OPEN -> readDoubleQuoted(cursor, start, text);
      case BashLexer.UNTERMINATED ->
          throw source.exception(ConstructEnds.unterminated(source.text.charAt(end - 1)), start);
      case BashLexer.VARIABLE, BashLexer.LONE_SIGN -> {
        text.append(source.joined(start, end));
        return false;
      }
      default -> {
        cursor.seek(start);
        readExpansion(cursor, text);
        return false;
      }
    }
    return true;
  }

  private static void readDoubleQuoted(SourceCursor cursor, int opener, StringBuilder text) {
    SourceText source = cursor.source;
    while (cursor.peek() != '"') {
      int at = cursor.next();
      int next = cursor.peek();
      if (next == SourceCursor.END) {
        throw source.exception(ConstructEnds.Pair.DOUBLE_QUOTES.unclosed, opener);
      } else if (next == '`' || (next == '$' && "({[".indexOf(cursor.at(at + 1)) >= 0)) {
        readExpansion(cursor, text);
      } else {
        boolean escape =
            next == '\\'
                && at + 1 < cursor.limit()
                && QuotingContext.DOUBLE.escapes(source.text.charAt(at + 1));
        text.append(source.text.charAt(escape ? at + 1 : at));
        cursor.seek(escape ? at + 2 : at + 1);
      }
    }
    cursor.seek(cursor.after(cursor.index()));
  }

  /** Bash rewrites the commands in a delimiter, so only an expansion of one name is predictable. */
  private static void readExpansion(SourceCursor cursor, StringBuilder text) {
    int start = cursor.next();
    int open = cursor.peek() == '$' ? cursor.after(start) : start;
    int at = cursor.after(open);
    while (AmbiguousSyntax.isNameCharacter(cursor.at(at))) {
      at = cursor.after(at);
    }
    if (cursor.at(at) != "`)}]".charAt("`({[".indexOf(cursor.at(open)))) {
      throw unsupported(cursor.source, start);
    }
    cursor.seek(cursor.after(at));
    text.append(cursor.source.joined(start, cursor.index()));
  }

  private static SyntaxErrorException unsupported(SourceText source, int at) {
    return source.exception(
        "cannot tell where this heredoc ends; use a plain word as delimiter", at);
  }
}
