package dev.hostgate.shell.interpreter;

import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.script.UnknownInputs;
import dev.hostgate.shell.builtin.AliasBuiltins;
import dev.hostgate.shell.builtin.TrapBuiltin;
import dev.hostgate.shell.expansion.VariableReference;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.function.Supplier;

/** Runs whole shell texts: the command itself, and the scripts and strings that it leads to. */
public final class ShellTextRunner {
  private static final int MAX_RECURSION = 16;

  /** Nested text takes about this many times the stack of a nested command. */
  private static final int TEXT_DEPTH = 4;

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
  public static ExitStates runText(
      ExecutionPath execution,
      String program,
      CallFrame frame,
      ShellState state,
      boolean readsAliases) {
    AnalysisContext context = execution.context;
    PartialString text = frame.source().text();
    if (holdsUnknownCode(text)) {
      execution.reportOpaque(program);
    }
    Script script =
        context.parse(context.survey == null ? text.chars() : UnknownInputs.namingArrays(text));
    ExitStates outcome =
        context.interpreter.nested(
            frame,
            new Span(0, 0),
            state,
            TEXT_DEPTH,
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

  /** Tells whether a hole in shell text may be commands of its own. */
  public static boolean holdsUnknownCode(PartialString text) {
    return text.indexOf(Hole.ANY.mark()) >= 0 || text.maySplit();
  }

  /**
   * Calls a function or a script, unless it is running too often already. A recursive call in a
   * branch that its condition rules out is where the recursion ends.
   */
  public static ExitStates unlessRecursive(
      ExecutionPath execution,
      Object routine,
      ShellState state,
      String why,
      Supplier<ExitStates> call) {
    int running = execution.frame.activations(routine);
    if (running > 0 && !state.reachable()) {
      return ExitStates.either(state);
    }
    if (running >= (execution.context.budget.allowsPrecision() ? MAX_RECURSION : 2)) {
      return execution.context.interpreter.skip(
          execution.frame, execution.span, state, why + " too often to be followed");
    }
    return call.get();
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

  /** Expands text as if it were a heredoc's body, which runs the substitutions in it. */
  public static PartialString expand(ExecutionPath execution, PartialString text) {
    if (text.indexOf('$') < 0 && text.indexOf('`') < 0) {
      return text;
    }
    AnalysisContext context = execution.context;
    context.budget.characters(AnalysisBudget.PARSE_COST * text.length());
    CallFrame frame =
        execution.frame.enter(
            execution.span, ShellSource.string(text, PartialString.EMPTY), null, null);
    Span all = new Span(0, text.length());
    Supplier<ExitStates> expansion =
        () ->
            ExecutionPath.explore(
                context,
                frame,
                all,
                execution.state,
                inner -> {
                  inner.expansion().text(Bash.parseExpansions(text.chars()));
                  return ExitStates.ok(inner.state);
                });
    execution.include(
        () -> context.interpreter.nested(frame, all, execution.state, 2 * TEXT_DEPTH, expansion));
    return PartialString.unknown("text that bash expands a second time");
  }

  /** Like {@link #expand}, but keeps the value of a subscript that is a plain variable. */
  public static PartialString expandSubscript(ExecutionPath execution, PartialString subscript) {
    String name = subscript.chars().replaceFirst("^\"?\\$\\{?(\\w++)}?\"?$", "$1");
    if (name.equals(subscript.chars())) {
      return expand(execution, subscript);
    }
    return PartialString.join("", VariableReference.of(name, null, false).values(execution));
  }

  private static ExitStates runLines(
      AnalysisContext context,
      CallFrame frame,
      Script script,
      ShellState state,
      boolean readsAliases) {
    ExitStates outcome = ExitStates.ok(state);
    for (Command line : script.lines()) {
      ShellState before = context.interpreter.next(outcome);
      if (before == null) {
        break;
      }
      CallFrame reading = readsAliases ? frame.withAliases(AliasBuiltins.inForce(before)) : frame;
      outcome = outcome.onlyJumps().join(context.interpreter.exec(line, before, reading));
    }
    return outcome;
  }
}
