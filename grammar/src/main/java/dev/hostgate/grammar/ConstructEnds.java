package dev.hostgate.grammar;

import dev.hostgate.grammar.source.ParsedSubstitution;
import dev.hostgate.grammar.source.SourceCursor;
import dev.hostgate.grammar.source.SourceText;

/**
 * Finds where a bracketed construct ends, without making tokens.
 *
 * <p>Bash does the same. It finds the end by matching quotes and brackets, and decides what the
 * inside means only later, by other rules: in <code>"${x:-'}$(a)'}"</code> the single quotes hide
 * the brace, yet {@code a} runs.
 */
final class ConstructEnds {
  /** A kind of bracket, and which expansions bash steps over while it looks for the end. */
  enum Pair {
    DOUBLE_QUOTES('"', '"', "({[", "unterminated double quote"),
    BRACES('}', '}', "({[", "missing `}` to close `${`"),
    SUBSCRIPT('[', ']', "({[", "missing `]` to close the subscript"),
    ARITHMETIC('(', ')', "(", "missing `)` to close `((`"),
    OLD_ARITHMETIC('[', ']', "(", "missing `]` to close `$[`"),
    PATTERN('(', ')', "", "missing `)` to close the pattern");

    private final char open;
    private final char close;
    private final String expansions;
    final String unclosed;

    Pair(char open, char close, String expansions, String unclosed) {
      this.open = open;
      this.close = close;
      this.expansions = expansions;
      this.unclosed = unclosed;
    }

    /** Identifies a scan. The ordinal is never stored beyond one parse. */
    @SuppressWarnings("EnumOrdinal")
    private long key(int from) {
      return (long) from * Byte.SIZE + ordinal();
    }
  }

  /** Anything shorter costs less to scan again than to remember. */
  private static final int WORTH_KEEPING = 64;

  private final SourceCursor cursor;
  private final SourceText source;
  private final String text;

  ConstructEnds(SourceCursor cursor) {
    this.cursor = cursor;
    this.source = cursor.source;
    this.text = source.text;
  }

  /** Returns the index of the character that closes what {@code opener} began. */
  int close(Pair pair, int opener, int from) {
    long key = pair.key(from);
    Integer known = source.constructEnds.isEmpty() ? null : source.constructEnds.get(key);
    if (known != null && known < cursor.limit()) {
      return known;
    }
    int depth = source.nesting.depth();
    if (pair != Pair.DOUBLE_QUOTES) {
      source.nesting.enter(source, opener);
    }
    int at = from;
    while (at < cursor.limit() && text.charAt(at) != pair.close) {
      at = text.charAt(at) == pair.open ? close(pair, opener, at + 1) + 1 : skip(at, pair);
    }
    if (at >= cursor.limit()) {
      throw source.exception(pair.unclosed, opener);
    }
    source.nesting.returnTo(depth);
    if (at - from >= WORTH_KEEPING) {
      source.constructEnds.put(key, at);
    }
    return at;
  }

  /**
   * Like {@link #close} for a subscript that cannot outlast its word; -1 if the word ends first.
   */
  int closeInWord(int from) {
    int open = 1;
    int at = from;
    while (at < cursor.limit()) {
      char character = text.charAt(at);
      int next = skip(at, Pair.SUBSCRIPT);
      if (SourceCursor.isPatternSign(character) && cursor.at(next) == '(') {
        next = close(Pair.PATTERN, at, cursor.after(next)) + 1;
      } else if (SourceCursor.isBreak(character) && next == at + 1) {
        return -1;
      } else if (character == '[') {
        open++;
      } else if (character == ']' && --open == 0) {
        return at;
      }
      at = next;
    }
    return -1;
  }

  /** Returns the first {@code wanted} outside quotes and expansions, or else {@code to}. */
  int separator(char wanted, int from, int to) {
    int limit = cursor.limitTo(to);
    int conditionals = 0;
    int at = from;
    while (at < to && (text.charAt(at) != wanted || conditionals-- > 0)) {
      // In ${x:a?b:c:d}, the colon after b belongs to the question mark.
      if (wanted == ':' && text.charAt(at) == '?') {
        conditionals++;
      }
      at = skip(at, wanted == '/' ? Pair.BRACES : Pair.ARITHMETIC, "({");
    }
    cursor.limitTo(limit);
    return Math.min(at, to);
  }

  /** Returns the index after the character, quotation or expansion at {@code at}. */
  int skip(int at, Pair within) {
    return skip(at, within, within.expansions);
  }

  private int skip(int at, Pair within, String expansions) {
    return switch (text.charAt(at)) {
      case '\\' -> at + 2;
      case '\'' -> within == Pair.DOUBLE_QUOTES ? at + 1 : quotation(at, at, false);
      case '`' -> quotation(at, at, true);
      case '"' -> close(Pair.DOUBLE_QUOTES, at, at + 1) + 1;
      case '$' -> dollar(at, within, expansions);
      case '<', '>' ->
          (within == Pair.BRACES || within == Pair.SUBSCRIPT) && cursor.at(at + 1) == '('
              ? parentheses(at, cursor.after(at + 1))
              : at + 1;
      default -> at + 1;
    };
  }

  private int dollar(int at, Pair within, String expansions) {
    int next = cursor.at(at + 1);
    int inside = cursor.after(at + 1);
    if (next == '$') {
      return inside;
    } else if (next == '\'' && within != Pair.DOUBLE_QUOTES) {
      return quotation(at, inside - 1, true);
    } else if (expansions.indexOf(next) < 0) {
      return at + 1;
    } else if (next == '(') {
      return parentheses(at, inside);
    }
    return close(next == '{' ? Pair.BRACES : Pair.OLD_ARITHMETIC, at, inside) + 1;
  }

  private int parentheses(int opener, int inside) {
    if (cursor.at(inside) == '(') {
      return doubleParentheses(opener, inside).outer() + 1;
    }
    ParsedSubstitution parsed = SubstitutionParser.parse(cursor, opener, inside);
    source.substitutions.put(inside, parsed);
    return parsed.end();
  }

  /** The closers of {@code $((}, which is arithmetic only if they are {@code adjacent}. */
  record Closers(int inner, int outer, boolean adjacent) {}

  /** Finds both closers; {@code inside} is just past the first parenthesis. */
  Closers doubleParentheses(int opener, int inside) {
    int inner = close(Pair.ARITHMETIC, opener, cursor.after(inside));
    return cursor.at(inner + 1) == ')'
        ? new Closers(inner, cursor.after(inner + 1) - 1, true)
        : new Closers(inner, close(Pair.ARITHMETIC, opener, inner + 1), false);
  }

  private int quotation(int opener, int quote, boolean escapes) {
    char closer = text.charAt(quote);
    int limit = cursor.limit();
    int at =
        escapes ? unescaped(closer, text, quote + 1, limit) : source.find(closer, quote + 1, limit);
    if (at == limit) {
      throw source.exception(unterminated(closer), opener);
    }
    return at + 1;
  }

  /** Returns the first {@code wanted} that no backslash escapes, or else {@code limit}. */
  static int unescaped(char wanted, String text, int from, int limit) {
    int at = from;
    while (at < limit && text.charAt(at) != wanted) {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return Math.min(at, limit);
  }

  static String unterminated(char quote) {
    return quote == '`' ? "unterminated backtick" : "unterminated single quote";
  }
}
