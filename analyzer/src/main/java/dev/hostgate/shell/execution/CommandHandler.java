package dev.hostgate.shell.execution;

import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.tool.api.ShellStart;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sees simple commands run, and the code that they are given. By default it changes nothing. */
public interface CommandHandler {
  CommandHandler DEFAULT = new CommandHandler() {};

  /** Returns the characters to parse for nested shell text, which may have holes. */
  default String textToParse(PartialString code) {
    return code.chars();
  }

  /** Parses nested shell text. It is called once for each text. */
  default Script parse(String text) {
    return Bash.parse(text, AnalysisBudget.NODES);
  }

  /** May change a command's words after they have been expanded. */
  default void adjustWords(List<PartialString> argv) {}

  /** Is told that a simple command starts. {@link #leftCommand} follows however it ends. */
  default void enteredCommand(ExecutionPath execution, List<PartialString> argv) {}

  default void leftCommand() {}

  /** Is told that a program starts, as opposed to a function or a builtin. */
  default void programStarting(ShellCall call) {}

  /** Is told of a program that has no model and is no script that can be read. */
  default void unknownProgram(ShellCall call) {}

  /** Returns what a program prints whose model does not say, or null if nothing is known of it. */
  default @Nullable PartialString output(ShellCall call, boolean usedNetwork) {
    return null;
  }

  /** Is told that a new shell starts. */
  default void shellStarting(ShellCall call, ShellStart start) {}

  /** Is told that a command runs a text as code, in any language. */
  default void runsCode(ShellCall call, PartialString code) {}

  /** Is told that the {@code trap} builtin sets an action. */
  default void trapSet(ExecutionPath execution, PartialString action) {}

  /**
   * Returns the frame in which a trap's action runs; {@code fired} leads back to where it fires.
   */
  default CallFrame trapFrame(CallFrame fired) {
    return fired;
  }
}
