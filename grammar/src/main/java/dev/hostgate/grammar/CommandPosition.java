package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;
import org.jspecify.annotations.Nullable;

/**
 * The place that the lexer has reached in a command. Bash knows a reserved word or an assignment
 * only by the tokens before it, and this class follows the same rules.
 */
final class CommandPosition {
  private enum Place {
    /** Where a reserved word counts: before a command, and after a compound one. */
    COMMAND,
    SIMPLE_COMMAND,
    FUNCTION_NAME,
    LOOP_NAME,
    LOOP_IN,
    LOOP_WORDS,
    LOOP_BODY,
    CASE_SUBJECT,
    CASE_IN,
    PATTERN_START,
    PATTERN,
    TEST_START,
    TEST_OPERATOR,
    TEST_OPERAND,
    TEST_END
  }

  /** Which arguments a command takes in the form of an assignment. */
  private enum Builtin {
    OTHER,
    DECLARES,
    TAKES_ARRAYS
  }

  private Place place = Place.COMMAND;
  private int last = BashLexer.NEWLINE;
  private boolean afterPipe;
  private boolean inTest;
  private boolean hasName;
  private boolean hasAssignment;
  private boolean hasRedirect;
  private boolean mayNameFunction;
  private boolean spansSubscripts = true;
  private Builtin builtin = Builtin.OTHER;

  /** Returns the token that a whole word of this spelling is here, or else {@code WORD}. */
  int keyword(int type) {
    if (inTest) {
      return testKeyword(type);
    }
    boolean reserved =
        switch (place) {
          case COMMAND -> isReservedInCommand(type);
          case LOOP_IN ->
              type == BashLexer.IN
                  || type == BashLexer.DO
                  || (type == BashLexer.OPEN_BRACE && last == BashLexer.NEWLINE);
          case LOOP_BODY -> type == BashLexer.DO || type == BashLexer.OPEN_BRACE;
          case CASE_IN -> type == BashLexer.IN;
          case PATTERN_START -> type == BashLexer.ESAC;
          default -> false;
        };
    return reserved ? type : BashLexer.WORD;
  }

  private boolean isReservedInCommand(int type) {
    return switch (type) {
      case BashLexer.TIME -> !afterPipe && !hasName && last != BashLexer.COPROC;
      case BashLexer.TIME_PORTABLE -> last == BashLexer.TIME;
      case BashLexer.TIME_OPTIONS_END -> last == BashLexer.TIME || last == BashLexer.TIME_PORTABLE;
      default -> type >= BashLexer.IF && type <= BashLexer.BANG;
    };
  }

  private int testKeyword(int type) {
    int meant = type == BashLexer.TIME_PORTABLE ? BashLexer.UNARY_TEST : type;
    boolean reserved =
        switch (meant) {
          case BashLexer.BANG, BashLexer.UNARY_TEST -> place == Place.TEST_START;
          case BashLexer.BINARY_TEST, BashLexer.REGEX_MATCH -> place == Place.TEST_OPERATOR;
          default -> meant == BashLexer.CLOSE_TEST;
        };
    return reserved ? meant : BashLexer.WORD;
  }

  /** Whether an operator lacks the command that must stand before it. */
  boolean forbids(int type) {
    boolean ends = type == BashLexer.SEMICOLON || type == BashLexer.AMPERSAND;
    return switch (last) {
      case BashLexer.NEWLINE, BashLexer.SEMICOLON, BashLexer.AMPERSAND -> ends;
      case BashLexer.BANG, BashLexer.TIME, BashLexer.TIME_PORTABLE, BashLexer.TIME_OPTIONS_END ->
          type != BashLexer.SEMICOLON && type != BashLexer.OPEN_PAREN && !inTest;
      default -> type == BashLexer.OPEN_PAREN && place == Place.SIMPLE_COMMAND;
    };
  }

  /** Moves past an operator or a reserved word. */
  void pass(int type) {
    inTest = type == BashLexer.OPEN_TEST || (inTest && type != BashLexer.CLOSE_TEST);
    place = inTest ? placeInTest(type) : placeAfter(type);
    afterPipe =
        type == BashLexer.PIPE
            || type == BashLexer.PIPE_BOTH
            || (afterPipe && type == BashLexer.NEWLINE);
    last = type;
    hasName = false;
    hasAssignment = false;
    hasRedirect = false;
    mayNameFunction = false;
    spansSubscripts = place == Place.COMMAND;
    builtin = Builtin.OTHER;
  }

  private Place placeAfter(int type) {
    return switch (type) {
      case BashLexer.FUNCTION -> Place.FUNCTION_NAME;
      case BashLexer.FOR, BashLexer.SELECT -> Place.LOOP_NAME;
      case BashLexer.CASE -> Place.CASE_SUBJECT;
      case BashLexer.IN -> place == Place.CASE_IN ? Place.PATTERN_START : Place.LOOP_WORDS;
      case BashLexer.ARM_STOP, BashLexer.ARM_FALL, BashLexer.ARM_TEST_NEXT -> Place.PATTERN_START;
      case BashLexer.OPEN_PAREN, BashLexer.PIPE -> inPattern() ? Place.PATTERN : Place.COMMAND;
      case BashLexer.ARITHMETIC_CLOSE -> inLoopHeader() ? Place.LOOP_BODY : Place.COMMAND;
      case BashLexer.SEMICOLON -> inLoopHeader() ? Place.LOOP_BODY : Place.COMMAND;
      case BashLexer.NEWLINE ->
          switch (place) {
            case LOOP_WORDS -> Place.LOOP_BODY;
            case LOOP_IN, LOOP_BODY, CASE_IN, PATTERN_START -> place;
            default -> Place.COMMAND;
          };
      default -> Place.COMMAND;
    };
  }

  private static Place placeInTest(int type) {
    return switch (type) {
      case BashLexer.CLOSE_PAREN -> Place.TEST_END;
      case BashLexer.OPEN_TEST, BashLexer.OPEN_PAREN, BashLexer.BANG, BashLexer.AND, BashLexer.OR ->
          Place.TEST_START;
      default -> Place.TEST_OPERAND;
    };
  }

  /** Moves past a word, whose text is given if it is plain. */
  void passWord(@Nullable String plain) {
    boolean names = (place == Place.COMMAND || place == Place.SIMPLE_COMMAND) && !hasName;
    mayNameFunction = place == Place.FUNCTION_NAME || (names && place == Place.COMMAND);
    if (names) {
      builtin = plain == null ? Builtin.OTHER : builtin(plain);
    }
    place =
        switch (place) {
          // The word after `coproc` is its name if a compound command follows.
          case COMMAND -> last == BashLexer.COPROC ? Place.COMMAND : Place.SIMPLE_COMMAND;
          case FUNCTION_NAME -> Place.COMMAND;
          case LOOP_NAME -> Place.LOOP_IN;
          case CASE_SUBJECT -> Place.CASE_IN;
          case PATTERN_START -> Place.PATTERN;
          case TEST_START -> Place.TEST_OPERATOR;
          case TEST_OPERAND -> Place.TEST_END;
          default -> place;
        };
    hasName = true;
    spansSubscripts = place == Place.COMMAND;
    last = BashLexer.WORD;
  }

  void passAssignment() {
    hasAssignment = true;
    passElement();
  }

  void passRedirect() {
    hasRedirect = true;
    spansSubscripts = !hasName && !hasAssignment;
    passElement();
  }

  private void passElement() {
    place = Place.SIMPLE_COMMAND;
    mayNameFunction = false;
    last = BashLexer.WORD;
  }

  private static Builtin builtin(String name) {
    return switch (name) {
      case "declare", "typeset", "local", "export", "readonly" -> Builtin.DECLARES;
      case "eval", "let", "alias" -> Builtin.TAKES_ARRAYS;
      default -> Builtin.OTHER;
    };
  }

  boolean takesAssignments() {
    return spansSubscripts
        || (place == Place.SIMPLE_COMMAND && (!hasName || builtin != Builtin.OTHER));
  }

  boolean takesOnlyArrays() {
    return !spansSubscripts && builtin == Builtin.TAKES_ARRAYS;
  }

  /** Whether the word {@code a[x y]} would include its blank. */
  boolean spansSubscripts() {
    return spansSubscripts;
  }

  boolean followsLeadingRedirect() {
    return hasRedirect && !hasName;
  }

  boolean hasName() {
    return hasName;
  }

  boolean followsFunctionName() {
    return mayNameFunction;
  }

  boolean startsFunctionName() {
    return place == Place.COMMAND || place == Place.FUNCTION_NAME;
  }

  boolean startsCommand() {
    return place == Place.COMMAND;
  }

  boolean followsFor() {
    return last == BashLexer.FOR;
  }

  boolean startsRegex() {
    return last == BashLexer.REGEX_MATCH;
  }

  boolean inLoopHeader() {
    return switch (place) {
      case LOOP_NAME, LOOP_IN, LOOP_WORDS, LOOP_BODY -> true;
      default -> false;
    };
  }

  boolean inPattern() {
    return place == Place.PATTERN_START || place == Place.PATTERN;
  }

  boolean inTest() {
    return inTest;
  }

  boolean ignoresNewline() {
    return place == Place.TEST_START || place == Place.TEST_END;
  }
}
