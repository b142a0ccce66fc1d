package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;
import dev.hostgate.grammar.source.SourceCursor;
import dev.hostgate.grammar.source.SourceRegion;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.source.SyntaxErrorException;
import org.jspecify.annotations.Nullable;

/**
 * Makes the tokens of commands: operators, reserved words, redirections and whole words. It throws
 * nothing; an error becomes a token that no rule of the parser accepts.
 */
final class CommandLexer {
  /** What the lexer is given to read. */
  enum Input {
    SCRIPT,
    /** Commands up to the {@code )} that closes a substitution. */
    SUBSTITUTION,
    HEREDOC_BODY
  }

  private static final String HEREDOC_IN_REREAD_TEXT =
      "write `( (` for nested subshells that hold a heredoc";

  private final Input input;
  private final SourceCursor cursor;
  private final SourceText source;
  private final TokenQueue out = new TokenQueue();
  private final CommandPosition position = new CommandPosition();
  private final ReprintCheck reprint = new ReprintCheck();
  private final WordLexer words;
  private final Heredocs heredocs;
  private final AssignmentLexer assignments;
  private int openParentheses;
  private boolean finished;

  /** The end of the text that bash scanned as arithmetic and then pushed back as subshells. */
  private int rereadEnd;

  CommandLexer(SourceRegion region, Input input) {
    this.input = input;
    cursor = new SourceCursor(region);
    source = region.source();
    words = new WordLexer(cursor, out);
    heredocs = new Heredocs(cursor, input == Input.SUBSTITUTION);
    assignments = new AssignmentLexer(words, heredocs);
  }

  BashToken next() {
    if (out.isEmpty()) {
      try {
        // Nodes are immutable, so a heredoc's token is held back until its body has been read.
        do {
          step();
        } while (out.isEmpty() || (heredocs.arePending() && !finished));
      } catch (SyntaxErrorException fault) {
        finished = true;
        out.add(BashLexer.ERROR, cursor.index(), cursor.index()).value = fault.error();
      }
    }
    BashToken next = out.take();
    if (input == Input.SUBSTITUTION) {
      reprint.see(next.type);
    }
    return next;
  }

  /** Whether bash may run something other than the substitution that has been read. */
  boolean isAmbiguous() {
    return reprint.changes() || heredocs.endedBeforeText();
  }

  /** Returns the index after all that has been read, heredocs included. */
  int index() {
    return cursor.index();
  }

  private void step() {
    if (input == Input.HEREDOC_BODY) {
      words.enclosed(QuotingContext.HEREDOC, cursor.limit(), "");
      finished = true;
    }
    if (finished) {
      out.add(BashLexer.END, cursor.index(), cursor.index());
      return;
    }
    int start = cursor.afterBlanks(cursor.index());
    cursor.seek(start);
    if (position.startsRegex() && (cursor.peek() == '(' || cursor.peek() == '|')) {
      word(start);
      return;
    }
    int type = cursor.match(BashLexer.DEFAULT_MODE);
    if (type == BashLexer.COMMENT) {
      comment(start);
    } else if (type == BashLexer.NEWLINE || type == BashLexer.END) {
      endOfLine(type, start);
    } else if (isRedirection(type) && !position.inTest()) {
      redirection(type, start);
    } else if (type < BashLexer.IF) {
      operator(type, start);
    } else if (type == BashLexer.WORD_START) {
      word(start);
    } else {
      text(type, start);
    }
  }

  private void comment(int start) {
    int end = source.find('\n', start, cursor.limit());
    if (end < rereadEnd && source.text.charAt(end - 1) == '\\') {
      throw source.exception("write `( (` for nested subshells that hold a comment", start);
    }
    cursor.seek(end);
  }

  private void endOfLine(int type, int start) {
    if (start < rereadEnd && heredocs.arePending()) {
      throw source.exception(HEREDOC_IN_REREAD_TEXT, start);
    }
    int end = cursor.index();
    heredocs.readBodies();
    finished = type == BashLexer.END;
    if (finished || !position.ignoresNewline()) {
      out.add(type, start, end);
      position.pass(type);
    }
  }

  private void operator(int type, int start) {
    if (type == BashLexer.OPEN_PAREN && (functionParentheses(start) || arithmetic(start))) {
      return;
    }
    if (position.forbids(type)) {
      throw source.exception(SyntaxErrorMessages.unexpected(type), start);
    }
    if (type == BashLexer.OPEN_PAREN && !position.inPattern()) {
      openParentheses++;
      source.nesting.enter(source, start);
    } else if (type == BashLexer.CLOSE_PAREN && !position.inPattern()) {
      closeParenthesis();
    }
    out.add(type, start, cursor.index());
    position.pass(type);
  }

  private void closeParenthesis() {
    if (openParentheses > 0) {
      openParentheses--;
      source.nesting.leave();
      return;
    }
    finished = true;
    if (input == Input.SUBSTITUTION && heredocs.arePending()) {
      heredocs.readBodiesAhead();
    }
  }

  private boolean functionParentheses(int start) {
    if (!position.followsFunctionName() || !closesAtOnce(start)) {
      return false;
    }
    cursor.seek(cursor.afterBlanks(start + 1) + 1);
    out.add(BashLexer.FUNCTION_PARENS, start, cursor.index());
    position.pass(BashLexer.FUNCTION_PARENS);
    return true;
  }

  private boolean closesAtOnce(int open) {
    return cursor.at(cursor.afterBlanks(open + 1)) == ')';
  }

  /** Reads {@code ((…))}, unless the inner parenthesis closes early, which makes it a subshell. */
  private boolean arithmetic(int start) {
    if (cursor.peek() != '(' || !(position.startsCommand() || position.followsFor())) {
      return false;
    }
    int inside = cursor.after(cursor.index());
    // A loop and its header are one level, which has been counted.
    int depth = source.nesting.depth();
    source.nesting.returnTo(position.followsFor() ? depth - 1 : depth);
    int close = words.ends.close(ConstructEnds.Pair.ARITHMETIC, start, inside);
    source.nesting.returnTo(depth);
    if (close + 1 == cursor.limit() || source.text.charAt(close + 1) != ')') {
      reread(start, close);
      return false;
    }
    cursor.seek(start);
    words.closeWith(BashLexer.ARITHMETIC_COMMAND_OPEN, inside);
    if (position.followsFor()) {
      loopClauses(start, close);
    } else {
      words.expression(close);
    }
    words.closeWith(BashLexer.ARITHMETIC_CLOSE, close + 2);
    position.pass(BashLexer.ARITHMETIC_CLOSE);
    return true;
  }

  /** In text that it has pushed back, bash runs the lines of a heredoc as commands. */
  private void reread(int start, int end) {
    boolean heredoc = false;
    for (int at = Math.max(start, rereadEnd); at < end; at++) {
      char character = source.text.charAt(at);
      if (character == '<' && cursor.at(at + 1) == '<') {
        at = cursor.after(at + 1) - 1;
        heredoc |= cursor.at(at + 1) != '<';
      } else if (character == '\n' && heredoc) {
        throw source.exception(HEREDOC_IN_REREAD_TEXT, start);
      }
    }
    rereadEnd = Math.max(rereadEnd, end);
  }

  private void loopClauses(int start, int close) {
    for (int clause = 1; clause <= 3; clause++) {
      int end = words.ends.separator(';', cursor.index(), close);
      if ((end == close) != (clause == 3)) {
        throw source.exception("`for ((` needs three expressions, separated by `;`", start);
      }
      words.enclosed(QuotingContext.ARITHMETIC, end, "[]);");
      if (end < close) {
        words.closeWith(BashLexer.SEPARATOR, end + 1);
      }
    }
  }

  private static boolean isRedirection(int type) {
    return type >= BashLexer.READ && type <= BashLexer.HEREDOC_INDENTED;
  }

  private void redirection(int type, int start) {
    int end = cursor.index();
    int target = cursor.afterBlanks(end);
    cursor.seek(target);
    int next = cursor.peek();
    if (next == '#' || (SourceCursor.isBreak(next) && !cursor.atProcessSubstitution())) {
      throw source.exception("missing a word after " + SyntaxErrorMessages.spelling(type), start);
    }
    if (type == BashLexer.HEREDOC || type == BashLexer.HEREDOC_INDENTED) {
      heredocs.add(out.add(BashLexer.HEREDOC, start, end), type == BashLexer.HEREDOC_INDENTED);
    } else {
      out.add(type, start, end);
      if (next == '-'
          && (type == BashLexer.DUPLICATE_INPUT || type == BashLexer.DUPLICATE_OUTPUT)) {
        // The dash is a token of its own: >&-a closes the output and runs a.
        out.add(BashLexer.WORD, target, target + 1).value = "-";
        cursor.seek(target + 1);
      } else {
        words.word(false);
      }
    }
    position.passRedirect();
  }

  /** Reads a word that starts with the plain text that was just matched. */
  private void text(int type, int start) {
    int end = cursor.index();
    boolean whole = endsWord(type, end);
    if (input == Input.SUBSTITUTION) {
      boolean reserved = whole && type >= BashLexer.IF && type <= BashLexer.TIME;
      reprint.seeWord(position, reserved, source.find('[', start + 1, end) < end);
    }
    int keyword = whole ? position.keyword(type) : BashLexer.WORD;
    if (keyword != BashLexer.WORD) {
      reservedWord(keyword, start, end);
      return;
    }
    if (!position.inTest() && descriptor(type, start, end)) {
      return;
    }
    if (position.takesAssignments() && (!whole || hasAssignmentSign(start, end))) {
      cursor.seek(start);
      if (assignments.read(position)) {
        position.passAssignment();
        return;
      }
      whole &= source.find('[', start, end) == end;
    }
    if (whole) {
      String plain = source.joined(start, end);
      out.add(BashLexer.WORD, start, end).value = plain;
      cursor.seek(end);
      position.passWord(plain);
    } else {
      word(start);
    }
  }

  private boolean hasAssignmentSign(int start, int end) {
    return source.find('=', start, end) < end || source.find('[', start, end) < end;
  }

  private boolean endsWord(int type, int end) {
    int next = cursor.peek();
    if (next != '(') {
      return SourceCursor.isBreak(next)
          && !cursor.atProcessSubstitution()
          && !(next == '|' && position.startsRegex());
    }
    if (!SourceCursor.isPatternSign(source.text.charAt(end - 1))) {
      return !position.startsRegex();
    }
    // Without extglob, bash reads !(a) as a negated subshell and a+() as a function.
    return (type == BashLexer.BANG && position.keyword(type) == type)
        || (position.startsFunctionName() && closesAtOnce(cursor.next()));
  }

  private void word(int start) {
    cursor.seek(start);
    if (position.spansSubscripts()) {
      words.wordWithSubscript();
    } else {
      words.word(position.startsRegex());
    }
    position.passWord(null);
  }

  private void reservedWord(int type, int start, int end) {
    switch (type) {
      case BashLexer.IF,
          BashLexer.WHILE,
          BashLexer.UNTIL,
          BashLexer.FOR,
          BashLexer.SELECT,
          BashLexer.CASE,
          BashLexer.OPEN_TEST ->
          source.nesting.enter(source, start);
      case BashLexer.OPEN_BRACE -> {
        if (!position.inLoopHeader()) {
          source.nesting.enter(source, start);
        }
      }
      case BashLexer.FI, BashLexer.DONE, BashLexer.CLOSE_BRACE, BashLexer.CLOSE_TEST ->
          source.nesting.leave();
      case BashLexer.ESAC -> {
        source.nesting.leave();
        if (!position.inPattern()) {
          out.add(BashLexer.LAST_ARM_END, start, start);
        }
      }
      default -> {}
    }
    out.add(type, start, end);
    position.pass(type);
  }

  /** Reads the {@code 2} of {@code 2>a} or the name of <code>{name}&gt;a</code>, if it is there. */
  private boolean descriptor(int type, int start, int end) {
    String descriptor = null;
    if (type == BashLexer.NUMBER && atRedirection()) {
      descriptor = source.joined(start, end);
      descriptor = fitsInt(descriptor) ? descriptor : null;
    } else if (source.text.charAt(start) == '{') {
      descriptor = descriptorVariable(start);
    }
    if (descriptor == null) {
      cursor.seek(end);
      return false;
    }
    out.add(BashLexer.DESCRIPTOR, start, cursor.index()).value = descriptor;
    return true;
  }

  private static boolean fitsInt(String digits) {
    long value = 0;
    for (int at = 0; at < digits.length() && value <= Integer.MAX_VALUE; at++) {
      value = value * 10 + digits.charAt(at) - '0';
    }
    return value <= Integer.MAX_VALUE;
  }

  private @Nullable String descriptorVariable(int start) {
    cursor.seek(start + 1);
    if (cursor.match(BashLexer.ASSIGNMENT) != BashLexer.NAME) {
      return null;
    }
    if (cursor.peek() == '[') {
      int close = words.ends.closeInWord(cursor.next() + 1);
      if (close <= cursor.next() + 1) {
        return null;
      }
      cursor.seek(close + 1);
    }
    int brace = cursor.next();
    if (cursor.peek() != '}') {
      return null;
    }
    cursor.seek(brace + 1);
    if (!atRedirection()) {
      return null;
    }
    String name = source.joined(start + 1, brace);
    if (name.contains("(") || name.contains("`") || name.contains("$'") || name.contains("@P")) {
      throw source.exception("a descriptor's subscript may run a command; use a variable", start);
    }
    return name;
  }

  private boolean atRedirection() {
    return (cursor.peek() == '<' || cursor.peek() == '>') && !cursor.atProcessSubstitution();
  }
}
