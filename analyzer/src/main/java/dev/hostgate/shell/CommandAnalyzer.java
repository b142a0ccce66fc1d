package dev.hostgate.shell;

import com.google.common.collect.Lists;
import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.shell.execution.AnalysisBudget;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.AnalysisStack;
import dev.hostgate.shell.execution.CommandFindings;
import dev.hostgate.shell.execution.CommandHandler;
import dev.hostgate.shell.execution.Handlers;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.interpreter.ShellInterpreter;
import dev.hostgate.shell.interpreter.ShellTextRunner;
import dev.hostgate.shell.state.CallFrame;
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
    return analyse(command, workspace, taught, false, CommandHandler.DEFAULT);
  }

  /**
   * Analyses a command whose connections will be checked against the allow and deny lists as it
   * runs. An unresolved finding in a simple command that declares its hosts then becomes {@link
   * Finding.Settled}.
   */
  public static Analysis analyseHeld(
      String command, Workspace workspace, List<TaughtCommand> taught) {
    return analyse(command, workspace, taught, true, CommandHandler.DEFAULT);
  }

  /**
   * Analyses a command, and passes each argument list that a program may get to the observer. The
   * same list may be passed more than once.
   */
  public static Analysis analyse(
      String command,
      Workspace workspace,
      List<TaughtCommand> taught,
      Consumer<List<PartialString>> observer) {
    CommandHandler observing =
        new CommandHandler() {
          @Override
          public void programStarting(ShellCall call) {
            observer.accept(
                Lists.asList(call.invokedAs(), call.args().toArray(new PartialString[0])));
          }
        };
    return analyse(command, workspace, taught, false, observing);
  }

  private static Analysis analyse(
      String command,
      Workspace workspace,
      List<TaughtCommand> taught,
      boolean held,
      CommandHandler commands) {
    return AnalysisStack.withEnough(
        stack -> {
          CommandFindings findings = new CommandFindings(held);
          Handlers handlers = Handlers.forCommand(findings, commands);
          return analyse(
              command, ShellInterpreter.newContext(workspace, taught, stack, handlers), findings);
        });
  }

  private static Analysis analyse(
      String command, AnalysisContext context, CommandFindings findings) {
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
          findings.lastStarted(),
          "the analysis ran past its budget of " + AnalysisBudget.STEPS + " steps");
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError | LinkageError fault) {
      giveUp(
          context,
          command,
          findings.lastStarted(),
          "internal error in hostgate: " + describe(fault));
    }
    return new Analysis(findings.all(), error);
  }

  private static void giveUp(AnalysisContext context, String command, Span at, String why) {
    context.report(new Finding.Unresolved(SHELL, why, null, at));
    context.report(new Finding.Unread(command, SHELL, new Span(0, command.length())));
    for (String nested : context.parsedTexts()) {
      context.report(new Finding.Unread(nested, SHELL, at));
    }
  }

  /**
   * Names an exception and where it was thrown. Its message is left out, since that may quote the
   * command.
   */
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
