package dev.hostgate.grammar.source;

import dev.hostgate.grammar.antlr.BashLexer;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.misc.Interval;

/**
 * A place in a source, from which the rules of {@link BashLexer} are matched.
 *
 * <p>The rules see no line continuations, since bash removes those before it looks for tokens. They
 * also see only ASCII and no end of file, because ANTLR caches its transitions for nothing else.
 */
public final class SourceCursor implements CharStream {
  /** What {@link #peek} gives at the limit. */
  public static final int END = 0;

  private static final int NOT_ASCII = 1;
  private static final DFA[] AUTOMATA = automata();
  private static final PredictionContextCache CONTEXTS = new PredictionContextCache();

  public final SourceText source;
  private final String text;
  private final LexerATNSimulator rules = new Rules();
  private int position;
  private int limit;
  private int start;

  /**
   * Whether the last character was a backslash, which keeps the next one from continuing a line.
   */
  private boolean escaped;

  public SourceCursor(SourceRegion region) {
    source = region.source();
    text = source.text;
    position = region.start();
    limit = region.end();
  }

  /** Consumes the longest token of a mode, and returns its type. */
  public int match(int mode) {
    position = source.visible(position, limit);
    start = position;
    return rules.match(this, mode);
  }

  /** Returns where the last token started. */
  public int start() {
    return start;
  }

  public int peek() {
    return at(position);
  }

  /** Returns the first character from {@code index} on that is no line continuation. */
  public int at(int index) {
    return symbol(source.visible(index, limit));
  }

  /** Returns the index just past the character that {@link #at} gives. */
  public int after(int index) {
    return Math.min(source.visible(index, limit) + 1, limit);
  }

  /** Returns the index of the character that {@link #peek} gives. */
  public int next() {
    return source.visible(position, limit);
  }

  public int afterBlanks(int index) {
    int at = index;
    while (at(at) == ' ' || at(at) == '\t') {
      at = after(at);
    }
    return source.visible(at, limit);
  }

  public boolean atProcessSubstitution() {
    int next = peek();
    return (next == '<' || next == '>') && at(after(position)) == '(';
  }

  public int limit() {
    return limit;
  }

  /** Moves the limit, and returns the old one. */
  public int limitTo(int newLimit) {
    int old = limit;
    limit = newLimit;
    return old;
  }

  /** Whether a character ends an unquoted word. */
  public static boolean isBreak(int character) {
    return switch (character) {
      case END, ' ', '\t', '\n', '|', '&', ';', '(', ')', '<', '>' -> true;
      default -> false;
    };
  }

  /** Whether a character starts an extglob if a parenthesis follows it. */
  public static boolean isPatternSign(int character) {
    return "@*+?!".indexOf(character) >= 0;
  }

  private int symbol(int index) {
    return index < limit ? ascii(text.charAt(index)) : END;
  }

  private static int ascii(char character) {
    return character < 0x80 ? character : NOT_ASCII;
  }

  @Override
  public int LA(int ahead) {
    int next = symbol(position);
    return next == '\\' && !escaped ? peek() : next;
  }

  @Override
  public void consume() {
    if (escaped || symbol(position) != '\\') {
      escaped = false;
      position = Math.min(position + 1, limit);
    } else {
      escaped = peek() == '\\';
      position = after(position);
    }
  }

  @Override
  public int index() {
    return position;
  }

  @Override
  public void seek(int index) {
    position = index;
    escaped = false;
  }

  @Override
  public int mark() {
    return 0;
  }

  @Override
  public void release(int marker) {}

  @Override
  public int size() {
    return limit;
  }

  @Override
  public String getSourceName() {
    return UNKNOWN_SOURCE_NAME;
  }

  @Override
  public String getText(Interval interval) {
    return text.substring(interval.a, interval.b + 1);
  }

  private static DFA[] automata() {
    DFA[] automata = new DFA[BashLexer.modeNames.length];
    for (int mode = 0; mode < automata.length; mode++) {
      automata[mode] = new DFA(BashLexer._ATN.getDecisionState(mode), mode);
    }
    return automata;
  }

  /** ANTLR's matcher, without its count of lines and columns. */
  private static final class Rules extends LexerATNSimulator {
    Rules() {
      super(BashLexer._ATN, AUTOMATA, CONTEXTS);
    }

    @Override
    public void consume(CharStream input) {
      input.consume();
    }
  }
}
