package dev.hostgate.shell.execution;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.value.PartialString;
import java.util.List;

/**
 * Runs nested commands for the layers below the interpreter, such as substitutions and {@code
 * eval}.
 */
public interface Interpreter {
  /** Runs a command in the current shell, and returns the ways in which it may end. */
  ExitStates exec(Command command, ShellState state, CallFrame frame);

  /** Runs a command in a subshell. Only its status and what it wrote remain afterwards. */
  ExitStates subshell(Command body, ShellState state, CallFrame frame);

  /** Parses and runs the text of {@code frame}. Faults in it are reported under {@code program}. */
  ExitStates runText(ExecutionPath execution, String program, CallFrame frame, ShellState state);

  /** Runs a builtin or a program, even if a function has the same name. */
  ExitStates runWithoutFunctions(ExecutionPath execution, List<PartialString> argv);
}
