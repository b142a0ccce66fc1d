package dev.hostgate.shell;

import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.program.TaughtCommand;
import dev.hostgate.shell.state.Source;
import dev.hostgate.shell.state.State;
import dev.hostgate.text.Text;
import dev.hostgate.workspace.Workspace;
import java.util.List;
import java.util.function.Consumer;

/** Finds what a command may contact. It spawns nothing, writes nothing and resolves no name. */
public final class Analyzer {
  private static final String SHELL = "bash";

  private Analyzer() {}

  /** Analyses a command. A fault inside the analysis is reported as unresolved, never thrown. */
  public static Analysis analyse(String command, Workspace workspace, List<TaughtCommand> taught) {
    return Stack.withEnough(stack -> analyse(command, new Run(workspace, taught, stack)));
  }

  /**
   * Analyses a command whose connections will be held to the lists. What is unresolved in a simple
   * command that declares its hosts is then {@link Finding.Settled}.
   */
  public static Analysis analyseHeld(
      String command, Workspace workspace, List<TaughtCommand> taught) {
    return Stack.withEnough(
        stack -> {
          Run run = new Run(workspace, taught, stack);
          run.held = true;
          return analyse(command, run);
        });
  }

  /** Also shows the observer each argument list that a program may get, perhaps more than once. */
  public static Analysis analyse(
      String command,
      Workspace workspace,
      List<TaughtCommand> taught,
      Consumer<List<Text>> observer) {
    return Stack.withEnough(
        stack -> {
          Run run = new Run(workspace, taught, stack);
          run.observer = observer;
          return analyse(command, run);
        });
  }

  private static Analysis analyse(String command, Run run) {
    SyntaxError error = null;
    try {
      Script script = Bash.parse(command, Budget.NODES);
      error = script.error();
      if (error != null) {
        Span rest = new Span(script.parsedEnd(), command.length());
        run.report(new Finding.Unread(command.substring(rest.start()), SHELL, rest));
      }
      Frame frame = Frame.of(Source.command(command));
      Scripts.runCommand(run, frame, script, State.initial(run.workspace.cwd()));
      Budget.requireWhole(script, command);
    } catch (Stack.TooSmallException tooSmall) {
      throw tooSmall;
    } catch (Budget.ExhaustedException exhausted) {
      giveUp(run, command, "the analysis ran past its budget of " + Budget.STEPS + " steps");
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError | LinkageError fault) {
      giveUp(run, command, "internal error in hostgate: " + describe(fault));
    }
    return new Analysis(run.findings(), error);
  }

  private static void giveUp(Run run, String command, String why) {
    Span at = run.interpreter.progress();
    run.report(new Finding.Unresolved(SHELL, why, null, at));
    run.report(new Finding.Unread(command, SHELL, new Span(0, command.length())));
    for (String nested : run.parsedTexts()) {
      run.report(new Finding.Unread(nested, SHELL, at));
    }
  }

  /** Leaves the message out: it may quote the command. */
  static String describe(Throwable fault) {
    for (StackTraceElement frame : fault.getStackTrace()) {
      if (frame.getClassName().startsWith("dev.hostgate.")) {
        return "%s at %s:%d"
            .formatted(
                fault.getClass().getSimpleName(), frame.getFileName(), frame.getLineNumber());
      }
    }
    return fault.getClass().getSimpleName();
  }
}
