package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;
import dev.hostgate.grammar.source.ParsedSubstitution;
import dev.hostgate.grammar.source.SourceCursor;
import dev.hostgate.grammar.source.SourceRegion;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.source.SyntaxErrorException;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.grammar.tree.WordPart;
import java.util.List;

/** Makes the tokens inside a word: its text, its quoting and its expansions. */
final class WordLexer {
  final SourceCursor cursor;
  final TokenQueue out;
  final ConstructEnds ends;
  private final SourceText source;

  /** The brackets around the cursor, if a decoded {@code $'…'} could close them. */
  private String exposedBrackets = "";

  WordLexer(SourceCursor cursor, TokenQueue out) {
    this.cursor = cursor;
    this.out = out;
    this.source = cursor.source;
    this.ends = new ConstructEnds(cursor);
  }

  /** Reads a word. In the {@code regex} of {@code =~}, bars and parentheses are part of it. */
  void word(boolean regex) {
    boolean braces = false;
    while (true) {
      int next = cursor.peek();
      if (isSpecial(next)) {
        special(QuotingContext.NONE);
      } else if (!SourceCursor.isBreak(next)) {
        cursor.match(BashLexer.BARE);
        int start = cursor.start();
        boolean afterDollar = braces && followsDollar();
        literal();
        braces |= source.find('{', start, cursor.index()) < cursor.index();
        if (braces
            && AmbiguousSyntax.bracesMakeSyntax(
                source.joined(start, cursor.index()), afterDollar)) {
          ambiguous(AmbiguousSyntax.MESSAGE, start);
        }
      } else if (next == '(' && (regex || followsPatternSign())) {
        bracketedText(ConstructEnds.Pair.PATTERN, "()");
      } else if (next == '|' && regex) {
        literalCharacter();
      } else if (cursor.atProcessSubstitution()) {
        part(QuotingContext.NONE);
      } else {
        break;
      }
    }
    out.add(BashLexer.WORD_END, cursor.index(), cursor.index());
  }

  /** Reads a word where an assignment could stand, so that {@code name[} runs to its bracket. */
  void wordWithSubscript() {
    int start = cursor.next();
    if (cursor.match(BashLexer.ASSIGNMENT) == BashLexer.NAME && cursor.peek() == '[') {
      literal();
      bracketedText(ConstructEnds.Pair.SUBSCRIPT, "[]");
    } else {
      cursor.seek(start);
    }
    word(false);
  }

  /** Reads the brackets at the cursor as text of the word, blanks and operators included. */
  void bracketedText(ConstructEnds.Pair pair, String brackets) {
    int open = cursor.next();
    int close = ends.close(pair, open, open + 1);
    literalCharacter();
    nested(QuotingContext.NONE, close, brackets);
    literalCharacter();
  }

  /** Reads a subscript from the cursor to its closing bracket. */
  void subscript(QuotingContext quoting, int close) {
    int open = cursor.next();
    out.add(BashLexer.SUBSCRIPT_OPEN, open, open + 1);
    cursor.seek(open + 1);
    enclosed(quoting, close, "[]}");
    closeWith(BashLexer.SUBSCRIPT_CLOSE, close + 1);
  }

  /** Like {@link #enclosed}, one level of nesting further down. */
  void nested(QuotingContext quoting, int end, String brackets) {
    source.nesting.enter(source, cursor.index());
    enclosed(quoting, end, brackets);
    source.nesting.leave();
  }

  /**
   * Reads up to an end that is already known. Bash looks inside only when it expands the word, so
   * an error here is no syntax error of the script.
   */
  void enclosed(QuotingContext quoting, int end, String brackets) {
    int limit = cursor.limitTo(end);
    int depth = source.nesting.depth();
    String outerBrackets = exposedBrackets;
    exposedBrackets = brackets;
    while (cursor.peek() != SourceCursor.END) {
      int start = cursor.next();
      int mark = out.mark();
      try {
        part(quoting);
      } catch (SyntaxErrorException fault) {
        SyntaxError error = fault.contained();
        source.nesting.returnTo(depth);
        cursor.limitTo(end);
        cursor.seek(end);
        List<WordPart> before = out.dropSince(mark);
        out.addPart(new WordPart.Malformed(before, error, source.span(start, end)), start, end);
      }
    }
    exposedBrackets = outerBrackets;
    cursor.limitTo(limit);
    cursor.seek(end);
  }

  /** Makes one token of everything from the cursor to {@code end}. */
  void closeWith(int type, int end) {
    out.add(type, cursor.index(), end);
    cursor.seek(end);
  }

  /** Marks the place at the cursor as one that cannot be trusted. */
  void ambiguous(String message, int cause) {
    int at = cursor.index();
    SyntaxError error = source.error(message, cause);
    out.addPart(new WordPart.Malformed(List.of(), error, source.span(at, at)), at, at);
  }

  private void part(QuotingContext quoting) {
    int next = cursor.peek();
    if (isSpecial(next) && (next != '\'' || quoting.mode != BashLexer.QUOTED)) {
      special(quoting);
    } else if (cursor.match(quoting.mode) == BashLexer.PROCESS_OPEN
        && quoting.substitutesProcesses()) {
      parenthesized();
    } else {
      literal();
    }
  }

  private void special(QuotingContext quoting) {
    int type = cursor.match(BashLexer.SPECIAL);
    int start = cursor.start();
    int end = cursor.index();
    switch (type) {
      case BashLexer.ESCAPE -> {
        if (quoting.escapes(source.text.charAt(end - 1))) {
          out.add(type, start, end);
        } else {
          literal();
        }
      }
      case BashLexer.SINGLE_QUOTED -> singleQuoted(quoting, start, end);
      case BashLexer.ANSI_C_QUOTED -> ansiC(quoting, start, end);
      case BashLexer.DOUBLE_QUOTE_OPEN -> doubleQuoted(quoting, start, end);
      case BashLexer.BACKQUOTED ->
          out.addPart(SubstitutionParser.backquoted(source, start, end, quoting), start, end);
      case BashLexer.VARIABLE -> variable(quoting, start, end);
      case BashLexer.PARAMETER_OPEN -> new ParameterLexer(this, quoting).read();
      case BashLexer.COMMAND_OPEN -> parenthesized();
      case BashLexer.ARITHMETIC_OPEN -> {
        int close = ends.close(ConstructEnds.Pair.OLD_ARITHMETIC, start, end);
        arithmetic(start, end, close, close + 1);
      }
      case BashLexer.UNTERMINATED -> {
        if (source.text.charAt(start) != '$' || quoting.mode != BashLexer.QUOTED) {
          throw source.exception(ConstructEnds.unterminated(source.text.charAt(end - 1)), start);
        }
        loneSign(quoting, start);
      }
      default -> loneSign(quoting, start);
    }
  }

  private void loneSign(QuotingContext quoting, int at) {
    cursor.seek(at);
    literalCharacter();
    if (quoting.isOperand() && AmbiguousSyntax.joinsAcrossQuotes(cursor, false)) {
      ambiguous(AmbiguousSyntax.MESSAGE, at);
    }
  }

  private void variable(QuotingContext quoting, int start, int end) {
    out.add(BashLexer.VARIABLE, start, end);
    int first = cursor.at(start + 1);
    boolean enclosed = quoting == QuotingContext.DOUBLE || !exposedBrackets.isEmpty();
    boolean named = AmbiguousSyntax.isNameCharacter(first) && !Character.isDigit(first);
    if ((first == '$' && enclosed && AmbiguousSyntax.opensAfterProcessId(cursor))
        || (named && quoting.isOperand() && AmbiguousSyntax.joinsAcrossQuotes(cursor, true))) {
      ambiguous(AmbiguousSyntax.MESSAGE, start);
    }
  }

  private void singleQuoted(QuotingContext quoting, int start, int end) {
    if (quoting == QuotingContext.NONE
        || (quoting != QuotingContext.ARITHMETIC && !hasExpansion(start, end))) {
      out.add(BashLexer.SINGLE_QUOTED, start, end);
      return;
    }
    // In arithmetic the quotes are text, and what is between them is expanded.
    cursor.seek(start);
    literalCharacter();
    enclosed(QuotingContext.HEREDOC, end - 1, exposedBrackets);
    literalCharacter();
  }

  private boolean hasExpansion(int start, int end) {
    return source.find('$', start, end) < end || source.find('`', start, end) < end;
  }

  private void ansiC(QuotingContext quoting, int start, int end) {
    if (quoting.mode == BashLexer.QUOTED && quoting != QuotingContext.OPERAND) {
      loneSign(quoting, start);
      return;
    }
    String decoded = AnsiCQuoting.decode(source.text, start, end);
    out.add(BashLexer.ANSI_C_QUOTED, start, end).value = decoded;
    if (!exposedBrackets.isEmpty()
        && AmbiguousSyntax.isActiveOnceDecoded(decoded, exposedBrackets)) {
      ambiguous(AmbiguousSyntax.MESSAGE, start);
    }
  }

  private void doubleQuoted(QuotingContext quoting, int start, int end) {
    if (quoting == QuotingContext.HEREDOC || quoting.endsAtDoubleQuote()) {
      loneSign(quoting, start);
      return;
    }
    out.add(BashLexer.DOUBLE_QUOTE_OPEN, start, end);
    QuotingContext inner =
        quoting == QuotingContext.OPERAND
            ? QuotingContext.DOUBLE_IN_OPERAND
            : QuotingContext.DOUBLE;
    while (cursor.peek() != '"' && cursor.peek() != SourceCursor.END) {
      part(inner);
    }
    if (cursor.peek() == SourceCursor.END && inner == QuotingContext.DOUBLE) {
      throw source.exception(ConstructEnds.Pair.DOUBLE_QUOTES.unclosed, start);
    }
    closeWith(BashLexer.DOUBLE_QUOTE_CLOSE, cursor.after(cursor.index()));
  }

  /** Reads what follows the {@code $(}, {@code <(} or {@code >(} that was just matched. */
  private void parenthesized() {
    int start = cursor.start();
    int inside = cursor.index();
    char sign = source.text.charAt(start);
    if (cursor.peek() != '(') {
      ParsedSubstitution parsed = SubstitutionParser.parse(cursor, start, inside);
      int end = parsed.end();
      out.addPart(
          SubstitutionParser.part(sign, parsed.body(), source.span(start, end)), start, end);
      cursor.seek(end);
      if (parsed.ambiguous()) {
        ambiguous(AmbiguousSyntax.MESSAGE, start);
      }
      return;
    }
    ConstructEnds.Closers closers = ends.doubleParentheses(start, inside);
    int end = closers.outer() + 1;
    boolean arithmetic = sign == '$' && closers.adjacent();
    boolean miscounted =
        arithmetic
            ? AmbiguousSyntax.miscountsParentheses(cursor, cursor.after(inside), closers.inner())
            : AmbiguousSyntax.miscountsParentheses(cursor, inside, closers.outer());
    if (arithmetic) {
      arithmetic(start, cursor.after(inside), closers.inner(), end);
    } else {
      SourceRegion commands = new SourceRegion(source, inside, closers.outer());
      out.addPart(SubstitutionParser.deferred(source, start, end, commands), start, end);
      cursor.seek(end);
    }
    if (miscounted) {
      ambiguous(AmbiguousSyntax.MESSAGE, start);
    }
  }

  private void arithmetic(int start, int from, int to, int end) {
    cursor.seek(start);
    closeWith(BashLexer.ARITHMETIC_OPEN, from);
    expression(to);
    closeWith(BashLexer.ARITHMETIC_CLOSE, end);
  }

  /** Reads arithmetic from the cursor to {@code end}. */
  void expression(int end) {
    nested(QuotingContext.ARITHMETIC, end, "[])");
  }

  private boolean followsDollar() {
    BashToken last = out.last();
    return last != null
        && last.type == BashLexer.LITERAL
        && source.text.charAt(last.end - 1) == '$';
  }

  private boolean followsPatternSign() {
    BashToken last = out.last();
    return last != null
        && (last.type == BashLexer.LITERAL || last.type == BashLexer.VARIABLE)
        && SourceCursor.isPatternSign(source.text.charAt(last.end - 1));
  }

  private void literal() {
    out.addLiteral(cursor.start(), cursor.index());
  }

  private void literalCharacter() {
    int at = cursor.next();
    out.addLiteral(at, at + 1);
    cursor.seek(at + 1);
  }

  private static boolean isSpecial(int character) {
    return switch (character) {
      case '$', '`', '"', '\'', '\\' -> true;
      default -> false;
    };
  }
}
