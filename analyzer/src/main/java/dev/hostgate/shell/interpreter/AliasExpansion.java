package dev.hostgate.shell.interpreter;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces aliases in a command. Bash does so as it reads a line, and only under {@code
 * expand_aliases}.
 */
final class AliasExpansion {
  private AliasExpansion() {}

  /** Runs the command with its alias expanded; returns null if it does not begin with one. */
  static @Nullable ExitStates run(ExecutionPath execution, Command.Simple command) {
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
}
