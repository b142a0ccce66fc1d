package dev.hostgate.shell;

import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.shell.interpreter.AnalysisBudget;
import dev.hostgate.shell.interpreter.AnalysisContext;
import dev.hostgate.shell.interpreter.AnalysisStack;
import dev.hostgate.shell.interpreter.CallFrame;
import dev.hostgate.shell.interpreter.ShellTextRunner;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.tool.api.TaughtCommand;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.Workspace;
import java.util.List;
import java.util.function.Consumer;

/** Finds what a command may contact. It spawns nothing, writes nothing and resolves no name. */
public final class CommandAnalyzer {
  private static final String SHELL = "bash";

  private CommandAnalyzer() {}

  /** Analyses a command. A fault inside the analysis is reported as unresolved, never thrown. */
  public static Analysis analyse(String command, Workspace workspace, List<TaughtCommand> taught) {
    return AnalysisStack.withEnough(
        stack -> analyse(command, new AnalysisContext(workspace, taught, stack)));
  }

  /**
   * Analyses a command whose connections will be held to the lists. What is unresolved in a simple
   * command that declares its hosts is then {@link Finding.Settled}.
   */
  public static Analysis analyseHeld(
      String command, Workspace workspace, List<TaughtCommand> taught) {
    return AnalysisStack.withEnough(
        stack -> {
          AnalysisContext context = new AnalysisContext(workspace, taught, stack);
          context.held = true;
          return analyse(command, context);
        });
  }

  /** Also shows the observer each argument list that a program may get, perhaps more than once. */
  public static Analysis analyse(
      String command,
      Workspace workspace,
      List<TaughtCommand> taught,
      Consumer<List<PartialString>> observer) {
    return AnalysisStack.withEnough(
        stack -> {
          AnalysisContext context = new AnalysisContext(workspace, taught, stack);
          context.observer = observer;
          return analyse(command, context);
        });
  }

  private static Analysis analyse(String command, AnalysisContext context) {
    SyntaxError error = null;
    try {
      Script script = Bash.parse(command, AnalysisBudget.NODES);
      error = script.error();
      if (error != null) {
        Span rest = new Span(script.parsedEnd(), command.length());
        context.report(new Finding.Unread(command.substring(rest.start()), SHELL, rest));
      }
      CallFrame frame = CallFrame.of(ShellSource.command(command));
      ShellTextRunner.runCommand(
          context, frame, script, ShellState.initial(context.workspace.cwd()));
      AnalysisBudget.requireWhole(script, command);
    } catch (AnalysisStack.TooSmallException tooSmall) {
      throw tooSmall;
    } catch (AnalysisBudget.ExhaustedException exhausted) {
      giveUp(
          context,
          command,
          "the analysis ran past its budget of " + AnalysisBudget.STEPS + " steps");
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError | LinkageError fault) {
      giveUp(context, command, "internal error in hostgate: " + describe(fault));
    }
    return new Analysis(context.findings(), error);
  }

  private static void giveUp(AnalysisContext context, String command, String why) {
    Span at = context.interpreter.progress();
    context.report(new Finding.Unresolved(SHELL, why, null, at));
    context.report(new Finding.Unread(command, SHELL, new Span(0, command.length())));
    for (String nested : context.parsedTexts()) {
      context.report(new Finding.Unread(nested, SHELL, at));
    }
  }

  /** Leaves the message out: it may quote the command. */
  public static String describe(Throwable fault) {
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
