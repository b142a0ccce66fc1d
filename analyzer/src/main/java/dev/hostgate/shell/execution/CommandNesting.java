package dev.hostgate.shell.execution;

import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellState;
import java.util.function.Supplier;

/** Counts how deeply commands are nested and recurse, and stops following them at a limit. */
public final class CommandNesting {
  /** Nested text takes about this many times the stack of a nested command. */
  public static final int TEXT_DEPTH = 4;

  /** This leaves room for a command that is at the parser's own nesting limit. */
  private static final int MAX_DEPTH = 2 * Bash.MAX_NESTING + 20;

  private static final int MAX_RECURSION = 16;

  private final AnalysisContext context;
  private int depth;

  CommandNesting(AnalysisContext context) {
    this.context = context;
  }

  /** Returns how many commands enclose the current one. */
  public int depth() {
    return depth;
  }

  /**
   * Calls a function or a script, unless it is running too often already. A recursive call in a
   * branch that its condition rules out is where the recursion ends.
   */
  public ExitStates unlessRecursive(
      ExecutionPath execution,
      Object routine,
      ShellState state,
      String why,
      Supplier<ExitStates> call) {
    int running = execution.frame.activations(routine);
    if (running > 0 && !state.reachable()) {
      return ExitStates.either(state);
    }
    if (running >= (context.budget.allowsPrecision() ? MAX_RECURSION : 2)) {
      return skip(execution.frame, execution.span, state, why + " too often to be followed");
    }
    return call.get();
  }

  /** Does work that lies {@code levels} deeper, unless that is past the limit. */
  public ExitStates nested(
      CallFrame frame, Span span, ShellState state, int levels, Supplier<ExitStates> work) {
    if (depth >= MAX_DEPTH) {
      return skip(frame, span, state, "commands call each other too deeply to be followed");
    }
    depth += levels;
    try {
      context.stack.require(depth);
      return work.get();
    } finally {
      depth -= levels;
    }
  }

  /** Leaves out the command at {@code span}, and reports that. */
  private ExitStates skip(CallFrame frame, Span span, ShellState state, String why) {
    Span inCommand = frame.spanInCommand(span);
    context.report(new Finding.Unresolved("bash", why, null, inCommand));
    context.report(new Finding.Unread(frame.source().text().chars(), "bash", inCommand));
    return ExitStates.either(state);
  }
}
