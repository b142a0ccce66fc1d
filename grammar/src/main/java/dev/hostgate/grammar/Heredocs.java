package dev.hostgate.grammar;

import dev.hostgate.grammar.source.SourceCursor;
import dev.hostgate.grammar.source.SourceExcerpt;
import dev.hostgate.grammar.source.SourceRegion;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import java.util.ArrayList;
import java.util.List;

/** The heredocs of one line, which wait for its end, and the reading of their bodies. */
final class Heredocs {
  private record Pending(BashToken token, HeredocDelimiter delimiter, boolean indented) {}

  private final SourceCursor cursor;
  private final SourceText source;
  private final String text;
  private final boolean inSubstitution;
  private final List<Pending> pending = new ArrayList<>();

  /** Whether the last body ended before the end of a line, at {@code EOF)}. */
  private boolean endedMidLine;

  private boolean endedBeforeText;

  Heredocs(SourceCursor cursor, boolean inSubstitution) {
    this.cursor = cursor;
    this.source = cursor.source;
    this.text = source.text;
    this.inSubstitution = inSubstitution;
  }

  /** Reads the delimiter at the cursor. The token gets its body at the end of the line. */
  void add(BashToken token, boolean indented) {
    // An error later on the line leaves the token without a body.
    token.value = new Word(List.of(), source.span(token.start, token.start));
    pending.add(new Pending(token, HeredocDelimiter.read(cursor), indented));
    token.end = cursor.index();
  }

  boolean arePending() {
    return !pending.isEmpty();
  }

  /**
   * Whether a body ended at a line such as {@code EOF text)}. Bash accepts that when it looks for
   * the end of a substitution, but not always when it runs it.
   */
  boolean endedBeforeText() {
    return endedBeforeText;
  }

  /** Reads the bodies that start at the cursor, which is just past a newline or at the end. */
  void readBodies() {
    SourceRegion taken = source.takenLines;
    if (taken != null && taken.start() <= cursor.index()) {
      source.takenLines = null;
      if (taken.start() < cursor.index() || taken.end() > cursor.limit()) {
        throw source.exception(
            "a heredoc must end before the `)` of its substitution", taken.start());
      }
      cursor.seek(taken.end());
    }
    if (arePending()) {
      cursor.seek(readAll(cursor.index()));
    }
  }

  /**
   * For {@code $(cat <<A)}, bash takes the body from the next lines, then goes on with this one.
   */
  void readBodiesAhead() {
    SourceRegion taken = source.takenLines;
    int start =
        taken == null
            ? Math.min(source.find('\n', cursor.index(), cursor.limit()) + 1, cursor.limit())
            : taken.start();
    int end = readAll(taken == null ? start : taken.end());
    if (endedMidLine) {
      throw source.exception("a heredoc must end before the `)` of its substitution", start);
    }
    source.takenLines = new SourceRegion(source, start, end);
  }

  private int readAll(int start) {
    int at = start;
    endedMidLine = false;
    for (Pending heredoc : pending) {
      if (endedMidLine) {
        throw source.exception("a heredoc's delimiter must be alone on its line", at);
      }
      SourceExcerpt body = new SourceExcerpt(source, at);
      at = readLines(heredoc, at, body);
      heredoc.token().value = body(body.region(), heredoc.delimiter().quoted());
    }
    pending.clear();
    return at;
  }

  /** Collects the lines of a body, and returns where the commands go on. */
  private int readLines(Pending heredoc, int start, SourceExcerpt body) {
    boolean joins = !heredoc.delimiter().quoted();
    int line = start;
    while (line < cursor.limit()) {
      int end = lineEnd(line, joins);
      int next = Math.min(end + 1, cursor.limit());
      int content = heredoc.indented() ? afterTabs(line, end, joins) : line;
      int rest = afterDelimiter(heredoc, content, end);
      if (rest == end || (content > line && afterDelimiter(heredoc, line, end) == end)) {
        return next;
      }
      // In a substitution, bash also accepts the delimiter before anything with a parenthesis.
      if (rest >= 0 && inSubstitution && source.find(')', rest, end) < end) {
        endedMidLine = true;
        endedBeforeText |= cursor.at(cursor.afterBlanks(rest)) != ')';
        return rest;
      }
      int from = content;
      for (int at = source.find('\n', from, end); at < end; at = source.find('\n', from, end)) {
        body.add(from, at - 1);
        from = at + 1;
      }
      body.add(from, next);
      line = next;
    }
    return line;
  }

  /** Finds the newline that ends a line, past any that a backslash continues. */
  private int lineEnd(int line, boolean joins) {
    int limit = cursor.limit();
    return joins
        ? ConstructEnds.unescaped('\n', text, line, limit)
        : source.find('\n', line, limit);
  }

  private int afterTabs(int line, int end, boolean joins) {
    int at = joins ? source.visible(line, end) : line;
    while (at < end && text.charAt(at) == '\t') {
      at = joins ? source.visible(at + 1, end) : at + 1;
    }
    return at;
  }

  /** Returns the index after the delimiter if the line starts with it, else -1. */
  private int afterDelimiter(Pending heredoc, int line, int end) {
    String delimiter = heredoc.delimiter().text();
    boolean joins = !heredoc.delimiter().quoted();
    int at = joins ? source.visible(line, end) : line;
    for (int index = 0; index < delimiter.length(); index++) {
      if (at == end || text.charAt(at) != delimiter.charAt(index)) {
        return -1;
      }
      at = joins ? source.visible(at + 1, end) : at + 1;
    }
    return at;
  }

  private static Word body(SourceRegion lines, boolean quoted) {
    SourceText source = lines.source();
    Span span = source.span(lines.start(), lines.end());
    // Bash adds the last newline if the input ends without one.
    boolean open = lines.end() > lines.start() && source.text.charAt(lines.end() - 1) != '\n';
    if (quoted) {
      String text = source.text.substring(lines.start(), lines.end());
      return new Word(List.of(new WordPart.Quoted(open ? text + "\n" : text, span)), span);
    }
    List<WordPart> parts = TreeParser.expansions(lines);
    return new Word(
        List.of(new WordPart.DoubleQuoted(open ? withNewline(parts, span) : parts, span)), span);
  }

  private static List<WordPart> withNewline(List<WordPart> parts, Span body) {
    List<WordPart> all = new ArrayList<>(parts);
    int last = all.size() - 1;
    if (all.get(last) instanceof WordPart.Literal literal) {
      all.set(last, new WordPart.Literal(literal.text() + "\n", literal.span()));
    } else {
      all.add(new WordPart.Literal("\n", new Span(body.end(), body.end())));
    }
    return all;
  }
}
