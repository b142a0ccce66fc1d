package dev.hostgate.shell.builtin;

import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.value.PartialString;

/** The builtins {@code alias} and {@code unalias}. */
final class AliasBuiltins {
  private AliasBuiltins() {}

  /** The builtin {@code alias}. */
  static ExitStates define(ShellCall call) {
    ExecutionPath execution = call.execution();
    ValueTable<PartialString> aliases = execution.state.definitions().aliases();
    for (PartialString arg : call.args()) {
      int equals = arg.knownPrefix().indexOf('=');
      if (equals > 0) {
        aliases =
            aliases.with(arg.chars().substring(0, equals), arg.substring(equals + 1).asOneWord());
      } else if (!arg.isKnown()) {
        call.opaque();
      }
    }
    if (call.args().isEmpty() || !call.args().stream().allMatch(arg -> arg.contains("="))) {
      call.printUnknown();
    }
    return ExitStates.either(
        execution.state.with(execution.state.definitions().withAliases(aliases)));
  }

  /** The builtin {@code unalias}. */
  static ExitStates remove(ShellCall call) {
    ShellState state = call.execution().state;
    ValueTable<PartialString> aliases = state.definitions().aliases();
    for (PartialString arg : call.args()) {
      aliases = arg.is("-a") ? ValueTable.empty() : aliases.without(arg.chars());
    }
    return ExitStates.either(state.with(state.definitions().withAliases(aliases)));
  }
}
