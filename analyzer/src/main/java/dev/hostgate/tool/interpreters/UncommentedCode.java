package dev.hostgate.tool.interpreters;

import com.google.common.base.Ascii;
import java.util.BitSet;
import java.util.List;

/**
 * Inline code with its comments and Perl's patterns blanked out. This is no parser: what it does
 * not recognise stays, so that a URL is sooner reported than lost.
 */
final class UncommentedCode {
  private static final int MAX_PATTERN = 500;

  private final LiteralSyntax syntax;
  private final List<String> lineComments;
  private final String code;
  private final StringBuilder kept;
  private final BitSet openingQuotes = new BitSet();
  private final BitSet closingQuotes = new BitSet();
  private int next;

  UncommentedCode(String code, LiteralSyntax syntax) {
    this.syntax = syntax;
    this.lineComments = syntax.lineComments();
    this.code = code;
    this.kept = new StringBuilder(code);
    while (next < code.length()) {
      scan(code.charAt(next));
    }
  }

  String text() {
    return kept.toString();
  }

  /** Tells a string's own closing quote from a quote inside it. */
  boolean closesString(int index) {
    return closingQuotes.get(index);
  }

  /** Returns where the string that holds this index opens, or -1 if none does. */
  int stringStart(int index) {
    int start = openingQuotes.previousSetBit(index);
    return start >= 0 && closingQuotes.nextSetBit(start) > index ? start : -1;
  }

  private void scan(char c) {
    if (syntax.isQuote(c)) {
      string(c);
    } else if (startsLineComment()) {
      blankTo(endOf("\n", next));
    } else if (syntax.hasBlockComments() && code.startsWith("/*", next) && isAfterBreak()) {
      blankTo(endOf("*/", next + 2));
    } else if (syntax != LiteralSyntax.PERL || !skipPattern(c)) {
      next += c == '\\' ? 2 : 1;
    }
  }

  private boolean startsLineComment() {
    for (String start : lineComments) {
      if (code.startsWith(start, next)) {
        return isAfterBreak();
      }
    }
    return false;
  }

  /** Elsewhere, the sign of a comment may belong to a pattern, a variable or a URL. */
  private boolean isAfterBreak() {
    return next == 0 || " \t\n;(){},".indexOf(code.charAt(next - 1)) >= 0;
  }

  private void string(char quote) {
    int end = next + 1;
    while (end < code.length() && code.charAt(end) != quote) {
      end += code.charAt(end) == '\\' ? 2 : 1;
    }
    openingQuotes.set(next);
    closingQuotes.set(end);
    next = end + 1;
  }

  /** Blanks {@code m|…|} and {@code s|…|…|}, unless the replacement is code. */
  private boolean skipPattern(char c) {
    boolean starts = next == 0 || " \t\n;({~!".indexOf(code.charAt(next - 1)) >= 0;
    char open = next + 1 < code.length() ? code.charAt(next + 1) : ' ';
    if ((c != 's' && c != 'm') || !starts || "/|#!,@~%{".indexOf(open) < 0) {
      return false;
    }
    char close = open == '{' ? '}' : open;
    int end = next + 2;
    for (int parts = c == 's' ? 2 : 1; parts > 0; end++) {
      if (end >= Math.min(code.length(), next + MAX_PATTERN)) {
        return false;
      }
      parts -= code.charAt(end) == close ? 1 : 0;
      end += code.charAt(end) == '\\' ? 1 : 0;
    }
    boolean evaluates = false;
    while (end < code.length() && Ascii.isLowerCase(code.charAt(end))) {
      evaluates |= code.charAt(end++) == 'e';
    }
    if (evaluates) {
      next = end;
    } else {
      blankTo(end);
    }
    return true;
  }

  private int endOf(String close, int from) {
    int at = code.indexOf(close, from);
    return at < 0 ? code.length() : at + close.strip().length();
  }

  private void blankTo(int end) {
    for (; next < Math.min(end, code.length()); next++) {
      kept.setCharAt(next, ' ');
    }
  }
}
