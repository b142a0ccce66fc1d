package dev.hostgate.shell.builtin;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.shell.interpreter.CallFrame;
import dev.hostgate.shell.interpreter.ExecutionPath;
import dev.hostgate.shell.interpreter.ExitStates;
import dev.hostgate.shell.interpreter.Redirections;
import dev.hostgate.shell.interpreter.ShellTextRunner;
import dev.hostgate.shell.interpreter.SimpleCommandCall;
import dev.hostgate.shell.state.ShellDefinitions;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Aliases. Bash expands them as it reads a line, and only under {@code expand_aliases}. */
public final class AliasBuiltins {
  private AliasBuiltins() {}

  /** Returns the aliases that apply to text which is read in this state. */
  public static ValueTable<PartialString> inForce(ShellState state) {
    ShellDefinitions defined = state.definitions();
    return defined.options().get("expand_aliases") == null ? ValueTable.empty() : defined.aliases();
  }

  /** Runs the command with its alias expanded; returns null if it does not begin with one. */
  public static @Nullable ExitStates run(ExecutionPath execution, Command.Simple command) {
    ValueTable<PartialString> aliases = execution.frame.aliases();
    if (aliases.isEmpty() || command.words().isEmpty()) {
      return null;
    }
    ShellSource source = execution.frame.source();
    List<PartialString> pieces = new ArrayList<>();
    command.assignments().forEach(each -> pieces.add(PartialString.of(source.textAt(each.span()))));
    ValueTable<PartialString> unused = aliases;
    boolean candidate = true;
    for (Word word : command.words()) {
      String name = candidate ? word.plain() : null;
      PartialString value =
          name == null ? null : execution.pick("alias " + name, aliases.get(name));
      unused = name == null ? unused : unused.without(name);
      candidate = value != null && value.endsWith(" ");
      if (value == null && pieces.size() == command.assignments().size()) {
        return null;
      }
      pieces.add(value == null ? PartialString.of(source.textAt(word.span())) : value);
    }
    new Redirections(execution).apply(command.redirects(), true);
    ShellSource expanded = ShellSource.string(PartialString.join(" ", pieces), source.invokedAs());
    String step = "alias " + command.words().get(0).plain();
    CallFrame frame =
        execution.frame.enter(execution.span, expanded, step, null).withAliases(unused);
    return ShellTextRunner.runText(execution, "alias", frame, execution.state, false);
  }

  /** The builtin {@code alias}. */
  static ExitStates define(SimpleCommandCall call) {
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
  static ExitStates remove(SimpleCommandCall call) {
    ShellState state = call.execution().state;
    ValueTable<PartialString> aliases = state.definitions().aliases();
    for (PartialString arg : call.args()) {
      aliases = arg.is("-a") ? ValueTable.empty() : aliases.without(arg.chars());
    }
    return ExitStates.either(state.with(state.definitions().withAliases(aliases)));
  }
}
