package dev.hostgate.script;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.execution.AnalysisBudget;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.FlowHandler;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.function.Supplier;

/** Cuts short the calls and loops of a script from which no more hosts are likely to come. */
record ScriptFlow(
    FunctionTracker functions, CallMemo callMemo, LargeLibraries libraries, DetailLevel detail)
    implements FlowHandler {
  /** At low detail, a longer list is followed item by item only if it shows a host or a tool. */
  private static final int LOW_DETAIL_ITEMS = 24;

  @Override
  public boolean wantsLowDetail(AnalysisBudget budget) {
    return detail.isLow(budget);
  }

  @Override
  public void functionDefined(ShellFunction function) {
    functions.defined(function);
  }

  @Override
  public ExitStates callFunction(
      ShellCall call, ShellFunction function, Supplier<ExitStates> body) {
    Supplier<ExitStates> unlessRepeated =
        () -> callMemo.call(call, function, () -> functions.run(function, body));
    return functions.isOwn(function)
        ? unlessRepeated.get()
        : libraries.call(call, function, unlessRepeated);
  }

  @Override
  public boolean trustsCondition(CallFrame frame, ShellState state, Span condition) {
    return ArgumentBranches.readsOnlyLiteralArguments(frame, state, condition);
  }

  /** So little is known of a script's inputs that such rounds would only multiply the unknowns. */
  @Override
  public int undecidedRounds(int usual) {
    return 0;
  }

  @Override
  public boolean followsEachItem(ExecutionPath execution, List<PartialString> items) {
    return !execution.lowDetail
        || items.size() <= LOW_DETAIL_ITEMS
        || items.stream().anyMatch(UnknownInputs::suggestsNetwork);
  }
}
