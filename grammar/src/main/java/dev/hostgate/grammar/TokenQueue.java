package dev.hostgate.grammar;

import static java.util.Objects.requireNonNull;

import dev.hostgate.grammar.antlr.BashLexer;
import dev.hostgate.grammar.tree.WordPart;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tokens that the lexer has made and the parser has not yet taken. */
final class TokenQueue {
  private final List<@Nullable BashToken> queue = new ArrayList<>();
  private int taken;

  BashToken add(int type, int start, int end) {
    BashToken token = new BashToken(type, start, end);
    queue.add(token);
    return token;
  }

  /** Adds literal text, joined to any that stands right before it. */
  void addLiteral(int start, int end) {
    BashToken last = last();
    if (last != null && last.type == BashLexer.LITERAL) {
      last.end = end;
    } else {
      add(BashLexer.LITERAL, start, end);
    }
  }

  void addPart(WordPart part, int start, int end) {
    add(BashLexer.EMBEDDED, start, end).value = part;
  }

  @Nullable BashToken last() {
    return isEmpty() ? null : queue.get(queue.size() - 1);
  }

  int mark() {
    return queue.size();
  }

  /** Drops the tokens added since a {@link #mark}, and returns the parts embedded in them. */
  List<WordPart> dropSince(int mark) {
    List<WordPart> parts = new ArrayList<>();
    List<@Nullable BashToken> dropped = queue.subList(mark, queue.size());
    for (BashToken token : dropped) {
      if (token != null && token.value instanceof WordPart part) {
        parts.add(part);
      }
    }
    dropped.clear();
    return parts;
  }

  boolean isEmpty() {
    return taken == queue.size();
  }

  BashToken take() {
    BashToken token = requireNonNull(queue.set(taken++, null));
    if (isEmpty()) {
      queue.clear();
      taken = 0;
    }
    return token;
  }
}
