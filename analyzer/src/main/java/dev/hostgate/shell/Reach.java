package dev.hostgate.shell;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.shell.state.Binding;
import dev.hostgate.shell.state.Scope;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.Slot;
import dev.hostgate.shell.state.State;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Guesses from their text which functions deserve little of a {@link Survey}'s effort: those in
 * which, with all that they call, there is no network tool, no other file and no address.
 */
final class Reach {
  private final IdentityHashMap<Command, Traits> traits = new IdentityHashMap<>();

  /** Tells whether a function may reach the network, given arguments that spell nothing. */
  boolean mayConnect(ShellFunction function, State state, Run run) {
    if (!run.taught.isEmpty() || !function.aliases().isEmpty()) {
      return true;
    }
    List<Traits> all = new ArrayList<>(List.of(traitsOf(function)));
    Set<String> names = new HashSet<>();
    boolean runsValues = false;
    for (int i = 0; i < all.size(); i++) {
      Traits each = all.get(i);
      if (each.connects || each.spellsAddress) {
        return true;
      }
      runsValues |= each.runsValues;
      for (String name : each.names) {
        Slot<ShellFunction> callees = state.definitions().functions().get(name);
        if (callees != null && names.add(name)) {
          callees.values().forEach(callee -> all.add(traitsOf(callee)));
        }
      }
    }

    Set<String> variables = new HashSet<>();
    boolean indirect = false;
    for (Traits each : all) {
      if (runsValues && each.spellsTool()) {
        return true;
      }
      variables.addAll(each.variables);
      indirect |= each.indirect;
    }
    variables.removeAll(Set.of("0", Variables.POSITIONALS));
    for (Scope level = state.scope(); level != null; level = level.outer()) {
      for (String name : indirect ? level.variables().names() : variables) {
        if (holds(level.variables().get(name), runsValues && variables.contains(name))) {
          return true;
        }
      }
    }
    return false;
  }

  private Traits traitsOf(ShellFunction function) {
    return traits.computeIfAbsent(function.definition().body(), Traits::new);
  }

  /** Tells whether a variable may hold an address, or with {@code tools} the name of one. */
  private static boolean holds(@Nullable Slot<Binding> slot, boolean tools) {
    for (Binding binding : slot == null ? List.<Binding>of() : slot.values()) {
      for (Text text : binding.texts()) {
        String chars = text.chars();
        if (Traits.isAddress(chars) || Traits.isSocket(chars) || (tools && Traits.hasTool(chars))) {
          return true;
        }
      }
    }
    return false;
  }
}
