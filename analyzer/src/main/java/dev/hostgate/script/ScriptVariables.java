package dev.hostgate.script;

import dev.hostgate.grammar.tree.ParameterOperator;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.VariableHandler;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableBinding.Attribute;
import dev.hostgate.value.PartialString;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Treats the variables that a script does not set as inputs from whoever runs it. */
final class ScriptVariables implements VariableHandler {
  /** A variable that the script has not set, but that its caller may have. */
  static final VariableBinding FROM_CALLER =
      VariableBinding.UNSET.with(Attribute.FROM_CALLER, true);

  private static final int MAX_REMEMBERED = 512;

  private final CallMemo callMemo;
  private final IdentityHashMap<List<VariableBinding>, List<VariableBinding>> fineForms =
      new IdentityHashMap<>();
  private final IdentityHashMap<List<VariableBinding>, List<VariableBinding>> coarseForms =
      new IdentityHashMap<>();

  ScriptVariables(CallMemo callMemo) {
    this.callMemo = callMemo;
  }

  @Override
  public VariableBinding notInEnvironment() {
    return FROM_CALLER;
  }

  /** A variable that the script sets on some path is its own, and is unset on the other paths. */
  @Override
  public VariableBinding expanded(ExecutionPath execution, String name, VariableBinding binding) {
    boolean isInput =
        binding.has(Attribute.FROM_CALLER)
            && !name.equals("CDPATH")
            && execution.variables().candidates(name).stream()
                .allMatch(each -> each.has(Attribute.FROM_CALLER));
    return isInput ? UnknownInputs.variable(name, binding) : binding;
  }

  /** Remembers its results, since a variable is read far more often than its values change. */
  @Override
  public List<VariableBinding> statesToFollow(
      ExecutionPath execution, List<VariableBinding> values) {
    if (values.size() <= 1) {
      return values;
    }
    IdentityHashMap<List<VariableBinding>, List<VariableBinding>> known =
        execution.lowDetail ? coarseForms : fineForms;
    List<VariableBinding> condensed = known.get(values);
    if (condensed == null) {
      if (known.size() >= MAX_REMEMBERED) {
        known.clear();
      }
      condensed = UnknownInputs.condensed(values, execution.lowDetail);
      known.put(values, condensed);
    }
    return condensed;
  }

  @Override
  public void reading(String name) {
    callMemo.reading(name);
  }

  @Override
  public void writing(String name) {
    callMemo.writing(name);
  }

  /** An input takes its default if it has one, and is there if the script insists on it. */
  @Override
  public @Nullable Boolean countsAsSet(ParameterOperator operator, List<PartialString> values) {
    if (!UnknownInputs.isInput(values) || operator.symbol().endsWith("+")) {
      return null;
    }
    return operator.symbol().endsWith("?");
  }

  /** Does nothing, since the variables that such code is there to set are unknown already. */
  @Override
  public void unknownAssignments(ExecutionPath execution, String cause) {}

  /** Does nothing. As with any other input, no proxy or registry is assumed to be set. */
  @Override
  public void unknownExports(ExecutionPath execution, String source) {}
}
