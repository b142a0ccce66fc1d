package dev.hostgate.grammar;

import static java.util.Objects.requireNonNull;

import dev.hostgate.grammar.antlr.BashLexer;
import dev.hostgate.grammar.source.SourceCursor;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.source.SyntaxErrorException;
import dev.hostgate.grammar.tree.ParameterOperator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the tokens of one <code>${…}</code>, whose opener has just been matched. */
final class ParameterLexer {
  private static final String BRACE = "}";
  private static final Map<String, ParameterOperator> OPERATORS = operators();

  private final WordLexer words;
  private final SourceCursor cursor;
  private final SourceText source;
  private final QuotingContext quoting;
  private final int start;
  private final int inside;

  private int prefix;
  private int nameStart;
  private int nameEnd;
  private int subscriptClose = -1;
  private boolean listsNames;
  private ParameterOperator operator = ParameterOperator.NONE;
  private int operatorEnd;
  private @Nullable String ambiguity;

  ParameterLexer(WordLexer words, QuotingContext quoting) {
    this.words = words;
    this.cursor = words.cursor;
    this.source = cursor.source;
    this.quoting = quoting;
    this.start = cursor.start();
    this.inside = cursor.index();
  }

  void read() {
    int close = words.ends.close(ConstructEnds.Pair.BRACES, start, inside);
    int limit = cursor.limitTo(close);
    boolean valid = readName() && readSubscript() && readOperator();
    source.nesting.enter(source, start);
    cursor.seek(start);
    words.closeWith(valid ? BashLexer.PARAMETER_OPEN : BashLexer.BAD_PARAMETER_OPEN, inside);
    if (valid) {
      addHead();
      addOperands(close);
    } else {
      words.enclosed(operandQuoting(), close, BRACE);
    }
    if (ambiguity != null) {
      words.ambiguous(ambiguity, start);
    }
    source.nesting.leave();
    cursor.limitTo(limit);
    cursor.seek(close);
    words.closeWith(BashLexer.PARAMETER_CLOSE, close + 1);
  }

  private boolean readName() {
    int first = cursor.peek();
    if (" \t\n|".indexOf(first) >= 0) {
      ambiguity = "`${` before a blank or `|` runs commands in bash 5.3, and is an error before it";
    }
    if (cursor.match(BashLexer.PARAMETER) != BashLexer.PARAMETER_NAME) {
      return false;
    }
    nameStart = cursor.start();
    nameEnd = cursor.index();
    if (first != '#' && first != '!') {
      return true;
    }
    // Each is a parameter too: ${#-} is a length, but ${#-1} and ${!-1} give a default.
    int second = cursor.peek();
    if (cursor.match(BashLexer.PARAMETER) == BashLexer.PARAMETER_NAME
        && (first == '#'
            ? cursor.peek() == SourceCursor.END || cursor.peek() == '['
            : "-$!".indexOf(second) < 0)) {
      prefix = first == '#' ? BashLexer.LENGTH : BashLexer.INDIRECT;
      nameStart = cursor.start();
      nameEnd = cursor.index();
    }
    cursor.seek(nameEnd);
    return true;
  }

  private boolean readSubscript() {
    if (cursor.peek() != '[') {
      return true;
    }
    int open = cursor.next();
    int depth = source.nesting.depth();
    int limit = cursor.limit();
    try {
      subscriptClose = words.ends.close(ConstructEnds.Pair.SUBSCRIPT, open, open + 1);
    } catch (SyntaxErrorException fault) {
      // Expansion looks for the bracket past the brace at which the parser stopped.
      ambiguity = fault.contained().message();
      source.nesting.returnTo(depth);
      cursor.limitTo(limit);
      return false;
    }
    cursor.seek(subscriptClose + 1);
    return namesVariable() && subscriptClose > open + 1;
  }

  private boolean readOperator() {
    int next = cursor.peek();
    if (next == SourceCursor.END) {
      return true;
    }
    boolean last = cursor.at(cursor.after(cursor.index())) == SourceCursor.END;
    if (prefix == BashLexer.INDIRECT && (next == '*' || next == '@') && last) {
      listsNames = true;
      return subscriptClose < 0 && namesVariable();
    }
    if (prefix == BashLexer.LENGTH
        || cursor.match(BashLexer.OPERATOR) != BashLexer.PARAMETER_OPERATOR) {
      return false;
    }
    operatorEnd = cursor.index();
    operator = requireNonNull(OPERATORS.get(source.joined(cursor.start(), operatorEnd)));
    return switch (operator) {
      case SLICE -> !last;
      case TRANSFORM ->
          "aAEkKLPQuU".indexOf(cursor.peek()) >= 0
              && cursor.at(cursor.after(operatorEnd)) == SourceCursor.END;
      default -> true;
    };
  }

  private boolean namesVariable() {
    char first = source.text.charAt(nameStart);
    return first == '_' || Character.isLetter(first);
  }

  private void addHead() {
    if (prefix != 0) {
      words.closeWith(prefix, nameStart);
    }
    cursor.seek(nameStart);
    words.closeWith(BashLexer.PARAMETER_NAME, nameEnd);
    if (subscriptClose >= 0) {
      words.subscript(QuotingContext.SUBSCRIPT, subscriptClose);
    }
    if (listsNames) {
      words.out.add(BashLexer.NAMES_SUFFIX, cursor.next(), cursor.next() + 1);
    } else if (operator != ParameterOperator.NONE) {
      words.out.add(BashLexer.PARAMETER_OPERATOR, cursor.next(), operatorEnd).value = operator;
      cursor.seek(operatorEnd);
    }
  }

  private void addOperands(int close) {
    switch (operator) {
      case NONE -> {}
      case DEFAULT_IF_UNSET,
          DEFAULT_IF_EMPTY,
          ASSIGN_IF_UNSET,
          ASSIGN_IF_EMPTY,
          ALTERNATE_IF_SET,
          ALTERNATE_IF_NOT_EMPTY ->
          words.enclosed(operandQuoting(), close, BRACE);
      case SLICE -> addPair(QuotingContext.ARITHMETIC, ':', operatorEnd, close);
      case REPLACE_FIRST, REPLACE_PREFIX, REPLACE_SUFFIX ->
          addPair(QuotingContext.NONE, '/', operatorEnd, close);
      // The pattern of ${x///} is a slash.
      case REPLACE_ALL ->
          addPair(
              QuotingContext.NONE,
              '/',
              cursor.peek() == '/' ? cursor.after(operatorEnd) : operatorEnd,
              close);
      default -> words.enclosed(QuotingContext.NONE, close, exposedBrackets());
    }
  }

  private void addPair(QuotingContext inner, char separator, int from, int close) {
    int at = words.ends.separator(separator, from, close);
    words.enclosed(inner, at, exposedBrackets());
    if (at < close) {
      words.closeWith(BashLexer.SEPARATOR, at + 1);
      words.enclosed(inner, close, exposedBrackets());
    }
  }

  private QuotingContext operandQuoting() {
    return quoting == QuotingContext.NONE ? QuotingContext.NONE : QuotingContext.OPERAND;
  }

  /**
   * Bash keeps {@code $'…'} quoted only if the first operator character it meets takes a pattern.
   */
  private String exposedBrackets() {
    String symbol = operator.symbol();
    int operatorStart = subscriptClose < 0 ? nameEnd : subscriptClose;
    for (int at = inside; at < operatorStart; at++) {
      if ("#%^,~:-=?+/".indexOf(source.text.charAt(at)) >= 0) {
        return BRACE;
      }
    }
    return "#%/^,".indexOf(symbol.charAt(0)) >= 0 ? "" : BRACE;
  }

  private static Map<String, ParameterOperator> operators() {
    Map<String, ParameterOperator> bySymbol = new HashMap<>();
    for (ParameterOperator operator : ParameterOperator.values()) {
      bySymbol.put(operator.symbol(), operator);
    }
    return bySymbol;
  }
}
