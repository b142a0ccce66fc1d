package dev.hostgate.shell.interpreter;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.value.PartialString;
import org.jspecify.annotations.Nullable;

/** Finds and calls shell functions. */
public final class FunctionCalls {
  private FunctionCalls() {}

  static boolean isExported(ShellState state, String name) {
    PossibleValues<ShellFunction> possible = state.definitions().functions().get(name);
    return possible != null && possible.values().stream().anyMatch(ShellFunction::exported);
  }

  static @Nullable ShellFunction find(ExecutionPath execution, PartialString name) {
    ShellFunction function =
        execution.pick(name.chars(), execution.state.definitions().functions().get(name.chars()));
    return function != null ? function : imported(execution, name.chars());
  }

  public static ExitStates call(ShellCall call, ShellFunction function) {
    return call.execution()
        .context
        .handlers
        .flow()
        .callFunction(call, function, () -> run(call, function));
  }

  private static ExitStates run(ShellCall call, ShellFunction function) {
    ExecutionPath execution = call.execution();
    ShellState caller = execution.state;
    String name = function.definition().name();
    ValueTable<VariableBinding> locals =
        ValueTable.<VariableBinding>empty()
            .with(ShellVariables.POSITIONALS, VariableBinding.of(ArrayElements.of(call.args())));
    // A break does not reach the caller's loop.
    ShellState entry =
        caller
            .with(caller.scope().push(VariableScope.Kind.FUNCTION, locals))
            .withFlow(caller.reachable(), false);
    CallFrame frame =
        execution
            .frame
            .enter(execution.span, function.source(), "function " + name, function)
            .withAliases(function.aliases())
            .inFunction(name);

    ExitStates outcome =
        execution.context.nesting.unlessRecursive(
            execution,
            function,
            entry,
            "the function " + name + " calls itself",
            () -> execution.context.interpreter.exec(function.definition().body(), entry, frame));

    return outcome
        .returned()
        .map(end -> end.with(end.scope().pop()).withFlow(end.reachable(), caller.inLoop()));
  }

  /**
   * Returns a function that bash imports from the environment. The command may have unset it, so
   * the program of that name counts as well.
   */
  private static @Nullable ShellFunction imported(ExecutionPath execution, String name) {
    PartialString body = execution.variables().exported("BASH_FUNC_" + name + "%%");
    if (body == null || execution.either()) {
      return null;
    }
    PartialString text = PartialString.of(name + " ").plus(body);
    Script script = execution.context.parse(text.chars());
    if (!script.lines().isEmpty()
        && script.lines().get(0) instanceof Command.FunctionDefinition found) {
      return new ShellFunction(
          found, ShellSource.string(text, PartialString.EMPTY), ValueTable.empty(), true);
    }
    execution.reportOpaque(name);
    return null;
  }
}
