package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashParserBaseListener;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.tree.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/**
 * The stack on which nodes are built. When a rule ends, its listener method takes the nodes that
 * its children left and leaves its own. A rule with no such method passes its children's nodes up.
 */
abstract class NodeBuilder extends BashParserBaseListener {
  final SourceText source;
  private final List<Object> nodes = new ArrayList<>();

  /** For each rule that has not ended, where its children's nodes begin. */
  private int[] bases = new int[16];

  private int depth;

  NodeBuilder(SourceText source) {
    this.source = source;
  }

  final void open() {
    if (++depth == bases.length) {
      bases = Arrays.copyOf(bases, depth * 2);
    }
    bases[depth] = nodes.size();
  }

  final void close() {
    depth--;
  }

  /** Returns how many nodes the children of the current rule have left. */
  final int count() {
    return nodes.size() - bases[depth];
  }

  final void push(Object node) {
    source.nodeLimit.take();
    nodes.add(node);
  }

  final <T> T pop(Class<T> kind) {
    return kind.cast(nodes.remove(nodes.size() - 1));
  }

  final boolean lastIs(Class<?> kind) {
    return count() > 0 && kind.isInstance(nodes.get(nodes.size() - 1));
  }

  /** Takes the current rule's last nodes, for as long as they are of one kind, in their order. */
  @SuppressWarnings("unchecked") // Each node is checked against the kind.
  final <T> List<T> results(Class<T> kind) {
    int from = nodes.size();
    while (from > bases[depth] && kind.isInstance(nodes.get(from - 1))) {
      from--;
    }
    return switch (nodes.size() - from) {
      case 0 -> List.of();
      case 1 -> List.of(pop(kind));
      default -> {
        List<Object> taken = nodes.subList(from, nodes.size());
        List<T> copy = (List<T>) List.copyOf(taken);
        taken.clear();
        yield copy;
      }
    };
  }

  /** Returns the text of a rule; an empty range before the next token if it matched nothing. */
  final Span span(ParserRuleContext rule) {
    return source.span(rule.start.getStartIndex(), rule.stop.getStopIndex() + 1);
  }

  final Span span(Token token) {
    return source.span(token.getStartIndex(), token.getStopIndex() + 1);
  }

  final String text(Token token) {
    return source.joined(token.getStartIndex(), token.getStopIndex() + 1);
  }

  static <T> T value(Token token, Class<T> kind) {
    return ((BashToken) token).value(kind);
  }
}
