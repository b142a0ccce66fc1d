package dev.hostgate.script;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Guesses from their text which functions are worth little effort: those that, with all the
 * functions they call, mention no network tool, no other script and no address.
 */
final class FunctionRelevance {
  private final IdentityHashMap<Command, FunctionSummary> summaries = new IdentityHashMap<>();

  /** Tells whether a function may reach the network, if its arguments name no host and no tool. */
  boolean mayConnect(ShellFunction function, ShellState state, AnalysisContext context) {
    if (!context.taught.isEmpty() || !function.aliases().isEmpty()) {
      return true;
    }
    List<FunctionSummary> all = new ArrayList<>(List.of(summaryOf(function)));
    Set<String> names = new HashSet<>();
    boolean runsValues = false;
    for (int i = 0; i < all.size(); i++) {
      FunctionSummary each = all.get(i);
      if (each.connects || each.containsAddress) {
        return true;
      }
      runsValues |= each.runsExpandedName;
      for (String name : each.names) {
        PossibleValues<ShellFunction> callees = state.definitions().functions().get(name);
        if (callees != null && names.add(name)) {
          callees.values().forEach(callee -> all.add(summaryOf(callee)));
        }
      }
    }

    Set<String> variables = new HashSet<>();
    boolean indirect = false;
    for (FunctionSummary each : all) {
      if (runsValues && each.mentionsTool()) {
        return true;
      }
      variables.addAll(each.variables);
      indirect |= each.indirect;
    }
    variables.removeAll(Set.of("0", ShellVariables.POSITIONALS));
    for (VariableScope level = state.scope(); level != null; level = level.outer()) {
      for (String name : indirect ? level.variables().names() : variables) {
        if (holds(level.variables().get(name), runsValues && variables.contains(name))) {
          return true;
        }
      }
    }
    return false;
  }

  private FunctionSummary summaryOf(ShellFunction function) {
    return summaries.computeIfAbsent(function.definition().body(), FunctionSummary::new);
  }

  /**
   * Tells whether a variable may hold an address, or, if {@code tools} is set, the name of a
   * network tool.
   */
  private static boolean holds(@Nullable PossibleValues<VariableBinding> possible, boolean tools) {
    for (VariableBinding binding :
        possible == null ? List.<VariableBinding>of() : possible.values()) {
      for (PartialString text : binding.texts()) {
        String chars = text.chars();
        if (FunctionSummary.isAddress(chars)
            || FunctionSummary.isSocket(chars)
            || (tools && FunctionSummary.hasTool(chars))) {
          return true;
        }
      }
    }
    return false;
  }
}
