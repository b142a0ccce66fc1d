package dev.hostgate.shell.expansion;

import com.google.common.base.CharMatcher;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.grammar.tree.WordPart;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.files.FileOverlay;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.value.PartialString;
import java.util.List;

/** Expands command substitutions and process substitutions. */
final class CommandSubstitution {
  private static final int HIGHEST_DESCRIPTOR = 63;

  private CommandSubstitution() {}

  static PartialString output(ExecutionPath execution, WordPart.CommandSubstitution substitution) {
    execution.ranSubstitution = true;
    PartialString output;
    if (substitution.body() instanceof Command.Simple simple && onlyReads(simple)) {
      PartialString path = new WordExpander(execution).text(simple.redirects().get(0).target());
      output = new FileOverlay(execution).text(new DescriptorStreams(execution).contentOf(path));
    } else {
      List<WrittenContent> printed = capture(execution, substitution.body());
      output =
          new FileOverlay(execution)
              .text(execution.pick("$()", printed, WrittenContent::generalise));
    }
    String chars = CharMatcher.is('\n').trimTrailingFrom(output.chars().replace("\0", ""));
    return output.derive(chars).asOneWord();
  }

  /** Returns the {@code /dev/fd} path that stands for the process, until this command ends. */
  static PartialString path(ExecutionPath execution, WordPart.ProcessSubstitution substitution) {
    int descriptor = HIGHEST_DESCRIPTOR;
    while (execution.state.descriptors().get(Integer.toString(descriptor)) != null) {
      descriptor--;
    }
    List<WrittenContent> readable = List.of(WrittenContent.empty());
    if (substitution.writable()) {
      ShellState forked =
          execution.state.withDescriptors(execution.state.descriptors().without("0"));
      execution.runProcess(
          () ->
              execution.context.interpreter.subshell(substitution.body(), forked, execution.frame));
    } else {
      readable = capture(execution, substitution.body());
    }
    new DescriptorStreams(execution).openForReading(Integer.toString(descriptor), readable, true);
    return PartialString.of("/dev/fd/" + descriptor);
  }

  /** Tells whether this is the {@code < file} of {@code $(< file)}. */
  private static boolean onlyReads(Command.Simple command) {
    return command.words().isEmpty()
        && command.assignments().isEmpty()
        && command.redirects().size() == 1
        && command.redirects().get(0).operator() == Redirect.Operator.READ
        && command.redirects().get(0).descriptor() == null;
  }

  /** Runs a command in a subshell, and returns each thing that it may print. */
  private static List<WrittenContent> capture(ExecutionPath execution, Command body) {
    String pipe = DescriptorStreams.name(execution.context, execution.frame, body.span(), "$");
    ShellState forked = DescriptorStreams.pipeOutput(execution.state, pipe);
    CallFrame frame = execution.frame.withAliases(forked.definitions().aliasesInForce());
    execution.runProcess(() -> execution.context.interpreter.subshell(body, forked, frame));
    PossibleValues<WrittenContent> printed = execution.state.effects().streams().get(pipe);
    execution.state = execution.state.with(execution.state.effects().withoutStream(pipe));
    return printed == null ? List.of(WrittenContent.empty()) : printed.values();
  }
}
