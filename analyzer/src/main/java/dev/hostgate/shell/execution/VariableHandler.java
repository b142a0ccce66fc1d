package dev.hostgate.shell.execution;

import dev.hostgate.grammar.tree.ParameterOperator;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides what variables hold where the analysed text does not say, and sees them being read and
 * written. By default the environment is fully known.
 */
public interface VariableHandler {
  VariableHandler DEFAULT = new VariableHandler() {};

  /** Returns a variable that neither the text nor the workspace's environment sets. */
  default VariableBinding notInEnvironment() {
    return VariableBinding.UNSET;
  }

  /** Returns what expanding a variable gives, when it is in the state {@code binding}. */
  default VariableBinding expanded(ExecutionPath execution, String name, VariableBinding binding) {
    return binding;
  }

  /** Returns the states of a variable that are worth following, of those that it may be in. */
  default List<VariableBinding> statesToFollow(
      ExecutionPath execution, List<VariableBinding> states) {
    return states;
  }

  default void reading(String name) {}

  default void writing(String name) {}

  /**
   * Tells whether <code>${X:-word}</code> or a similar operator finds its variable set. Returns
   * null to let the values decide.
   */
  default @Nullable Boolean countsAsSet(ParameterOperator operator, List<PartialString> values) {
    return null;
  }

  /** Is told that {@code cause}, which cannot be read, may have given any variable any value. */
  default void unknownAssignments(ExecutionPath execution, String cause) {
    execution.variables().markAllStale(cause);
  }

  /** Is told that variables with unknown names, taken from {@code source}, have been exported. */
  default void unknownExports(ExecutionPath execution, String source) {
    execution.variables().markUnknownExports(source);
  }
}
