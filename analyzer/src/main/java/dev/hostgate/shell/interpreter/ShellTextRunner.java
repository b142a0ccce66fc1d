package dev.hostgate.shell.interpreter;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.shell.builtin.TrapBuiltin;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.CommandNesting;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.value.PartialString;

/** Runs whole shell texts: the command itself, and the scripts and strings that it leads to. */
public final class ShellTextRunner {

  private ShellTextRunner() {}

  /** Runs the analysed command as {@code bash -c} does. */
  public static void runCommand(
      AnalysisContext context, CallFrame frame, Script script, ShellState initial) {
    Span all = new Span(0, script.parsedEnd());
    ShellState state = initial;
    if (ShellProcess.hasStartup(context.workspace.environment())) {
      state = ExecutionPath.explore(context, frame, all, initial, ShellProcess::startUp).end();
    }
    ExitStates outcome = runLines(context, frame, script, state == null ? initial : state, true);
    endProcess(
        context,
        frame,
        script.lines().isEmpty() ? all : script.lines().get(0).span(),
        outcome,
        initial);
  }

  /**
   * Runs the text of {@code frame} in {@code state}, on behalf of {@code program}.
   *
   * @param readsAliases each line gets the aliases defined before it, and not the frame's
   */
  static ExitStates runText(
      ExecutionPath execution,
      String program,
      CallFrame frame,
      ShellState state,
      boolean readsAliases) {
    AnalysisContext context = execution.context;
    PartialString text = frame.source().text();
    if (text.mayHoldCommands()) {
      execution.reportOpaque(program);
    }
    Script script = context.parse(context.handlers.commands().textToParse(text));
    ExitStates outcome =
        context.nesting.nested(
            frame,
            new Span(0, 0),
            state,
            CommandNesting.TEXT_DEPTH,
            () -> runLines(context, frame, script, state, readsAliases));
    SyntaxError error = script.error();
    if (error == null || outcome.next() == null) {
      return outcome;
    }
    String place = frame.source().locate(new Span(error.offset(), error.offset()));
    String where = place == null ? "the text given to " + program : place;
    execution.reportUnresolved(program, "syntax error in " + where + ": " + error.message(), null);
    String rest = text.chars().substring(script.parsedEnd());
    execution.reportUnread(program, rest);
    return outcome.withEnds(outcome.next(), outcome.next());
  }

  /** Ends a subshell or a shell, and returns that as its parent sees it. */
  public static ExitStates endProcess(
      AnalysisContext context, CallFrame frame, Span span, ExitStates outcome, ShellState parent) {
    ShellState end = outcome.end();
    if (end == null) {
      return ExitStates.either(parent);
    }
    ShellState after = parent.with(TrapBuiltin.atEnd(context, frame, span, end).effects());
    boolean exact = outcome.jumps().isEmpty() && end.definitions().options().get("errexit") == null;
    return exact
        ? outcome.map(state -> state.reachable() ? after : after.ruledOut())
        : ExitStates.either(after);
  }

  private static ExitStates runLines(
      AnalysisContext context,
      CallFrame frame,
      Script script,
      ShellState state,
      boolean readsAliases) {
    ExitStates outcome = ExitStates.ok(state);
    for (Command line : script.lines()) {
      ShellState before = ShellInterpreter.next(context, outcome);
      if (before == null) {
        break;
      }
      CallFrame reading =
          readsAliases ? frame.withAliases(before.definitions().aliasesInForce()) : frame;
      outcome = outcome.onlyJumps().join(context.interpreter.exec(line, before, reading));
    }
    return outcome;
  }
}
