package dev.hostgate.grammar.tree;

import java.util.List;

/** An expression inside {@code [[ ]]}. Parentheses leave no node. */
public sealed interface Condition {
  Span span();

  /** {@code -f word} or another unary test. A word on its own has the operator {@code -n}. */
  record Unary(String operator, Word operand, Span span) implements Condition {}

  /** {@code left == right} or another binary test, including {@code =~}. */
  record Binary(Word left, String operator, Word right, Span span) implements Condition {}

  /** {@code ! operand}. */
  record Not(Condition operand, Span span) implements Condition {}

  /** Two or more operands joined by {@code &&} if {@code all}, else by {@code ||}. */
  record Junction(boolean all, List<Condition> operands, Span span) implements Condition {
    public Junction {
      operands = List.copyOf(operands);
    }
  }
}
