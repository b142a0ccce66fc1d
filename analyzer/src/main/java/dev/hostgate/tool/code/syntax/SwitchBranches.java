package dev.hostgate.tool.code.syntax;

import static dev.hostgate.tool.code.syntax.Ast.Constant.NULL;
import static dev.hostgate.tool.code.syntax.Ast.Constant.UNKNOWN;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a {@code switch}, {@code match} or {@code case} statement into a chain of branches. */
final class SwitchBranches {
  /** A longer chain would be too deep to evaluate, so each of its cases may run or not. */
  private static final int MAX_CHAIN = 32;

  private record Case(List<Ast> labels, Ast body, boolean fallsThrough) {}

  private final @Nullable Ast subject;
  private final String variable;
  private final List<Case> cases = new ArrayList<>();

  /**
   * Starts a statement.
   *
   * @param subject what the labels are compared with; null if they are conditions
   * @param position tells this statement from those inside it
   */
  SwitchBranches(@Nullable Ast subject, int position) {
    this.subject = subject;
    this.variable = "<subject " + position + ">";
  }

  /** Adds a case. The default has no labels. */
  void add(List<Ast> labels, Ast body, boolean fallsThrough) {
    cases.add(new Case(labels, body, fallsThrough));
  }

  Ast toAst() {
    Ast start = subject == null ? NULL : ExpressionParser.declare(variable, subject);
    if (cases.size() > MAX_CHAIN) {
      List<Ast> bodies = cases.stream().map(each -> ExpressionParser.maybe(each.body())).toList();
      return Ast.Block.of(start, new Ast.Block(bodies, false));
    }
    Ast[] bodies = new Ast[cases.size()];
    Ast chain = NULL;
    for (int i = bodies.length - 1; i >= 0; i--) {
      Case each = cases.get(i);
      boolean goesOn = each.fallsThrough() && i + 1 < bodies.length;
      bodies[i] = goesOn ? Ast.Block.of(each.body(), bodies[i + 1]) : each.body();
      chain = each.labels().isEmpty() ? bodies[i] : chain;
    }
    for (int i = bodies.length - 1; i >= 0; i--) {
      List<Ast> labels = cases.get(i).labels();
      chain = labels.isEmpty() ? chain : new Ast.Branch(anyOf(labels), bodies[i], chain);
    }
    return Ast.Block.of(start, chain);
  }

  private Ast anyOf(List<Ast> labels) {
    return labels.stream()
        .map(label -> subject == null ? label : new Ast.Binary("==", new Ast.Name(variable), label))
        .reduce((first, second) -> new Ast.Binary("||", first, second))
        .orElse(UNKNOWN);
  }

  /** Returns the last statement of a body, from inside any braces. */
  static Ast last(Ast body) {
    Ast last = body;
    while (last instanceof Ast.Block block && !block.statements().isEmpty()) {
      last = block.statements().get(block.statements().size() - 1);
    }
    return last;
  }
}
