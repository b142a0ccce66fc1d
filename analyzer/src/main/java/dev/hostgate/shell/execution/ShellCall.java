package dev.hostgate.shell.execution;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.List;

/** An expanded simple command as builtins and handlers see it: with access to the shell's state. */
public interface ShellCall extends ToolCall {
  ExecutionPath execution();

  /** Returns the command's first word. */
  PartialString invokedAs();

  /** Returns the command's name as it is shown in findings. */
  String shownName();

  /** Returns a builtin's arguments without a leading {@code --}. */
  List<PartialString> argsAfterDashes();

  /** Writes text that cannot be known to standard output. */
  void printUnknown();
}
