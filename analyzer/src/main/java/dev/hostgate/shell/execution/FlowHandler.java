package dev.hostgate.shell.execution;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.function.Supplier;

/** Decides how closely functions, branches and loops are followed. By default none is cut short. */
public interface FlowHandler {
  FlowHandler DEFAULT = new FlowHandler() {};

  /** Tells whether the analysis should give up detail from now on, to save steps. */
  default boolean wantsLowDetail(AnalysisBudget budget) {
    return false;
  }

  default void functionDefined(ShellFunction function) {}

  /** Returns the outcome of a function call, which {@code body} computes in full. */
  default ExitStates callFunction(
      ShellCall call, ShellFunction function, Supplier<ExitStates> body) {
    return body.get();
  }

  /**
   * Tells whether a condition is so certain that the effects of a branch which it rules out can be
   * dropped. The findings of that branch are kept either way.
   */
  default boolean trustsCondition(CallFrame frame, ShellState state, Span condition) {
    return false;
  }

  /** Returns how many rounds of a loop are followed one by one while its condition is undecided. */
  default int undecidedRounds(int usual) {
    return usual;
  }

  /** Tells whether a {@code for} loop runs for each item, or for one value that covers them all. */
  default boolean followsEachItem(ExecutionPath execution, List<PartialString> items) {
    return true;
  }
}
