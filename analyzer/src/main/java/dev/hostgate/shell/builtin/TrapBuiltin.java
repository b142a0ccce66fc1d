package dev.hostgate.shell.builtin;

import com.google.common.base.Ascii;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The builtin {@code trap}, and the firing of traps. Each is run wherever it may fire: after every
 * command that may fail or take time (for EXIT, only under {@code set -e}), when it is replaced,
 * and when the shell ends. /
 */
public final class TrapBuiltin {
  private static final String EXIT = "EXIT";

  private TrapBuiltin() {}

  /** The builtin {@code trap}. */
  static ExitStates set(ShellCall call) {
    ExecutionPath execution = call.execution();
    List<PartialString> args = call.argsAfterDashes();
    if (args.isEmpty() || args.get(0).is("-p") || args.get(0).is("-l")) {
      call.printUnknown();
      return ExitStates.either(execution.state);
    }
    PartialString action = args.size() == 1 ? PartialString.of("-") : args.get(0);
    for (PartialString signal : args.subList(args.size() == 1 ? 0 : 1, args.size())) {
      String name =
          Ascii.toUpperCase(signal.chars()).replaceFirst("^SIG", "").replaceFirst("^0$", EXIT);
      fire(execution.context, execution.frame, execution.span, execution.state, name);
      execution.context.handlers.commands().trapSet(execution, action.asOneWord());
      ValueTable<PartialString> traps = execution.state.definitions().traps();
      traps =
          action.is("-") || action.isEmpty()
              ? traps.without(name)
              : traps.with(name, action.asOneWord());
      execution.state = execution.state.with(execution.state.definitions().withTraps(traps));
    }
    return ExitStates.ok(execution.state);
  }

  /** Runs the traps that may fire after a simple command, and adds their effects to its outcome. */
  public static ExitStates afterCommand(
      AnalysisContext context, CallFrame frame, Span span, ExitStates outcome) {
    ShellState any = outcome.failed() != null ? outcome.failed() : outcome.ok();
    if (any == null || frame.inTrap() || any.definitions().traps().isEmpty()) {
      return outcome;
    }
    ExitStates all = outcome;
    for (String signal : signals(any)) {
      boolean exit = signal.equals(EXIT);
      boolean due = outcome.failed() != null || signal.equals("DEBUG");
      if (due && (!exit || any.definitions().options().get("errexit") != null)) {
        // A run of commands that change nothing needs the action run only once.
        ExitStates fired = context.firedTraps.get(List.of(signal, any));
        if (fired == null) {
          fired = fire(context, frame, span, any, signal);
          context.firedTraps.put(List.of(signal, any), fired);
        }
        ShellState after = exit ? null : fired.next();
        all = after == null ? all : all.map(state -> state.merge(after, false));
      }
    }
    return all;
  }

  /** Runs all traps of a shell that ends in this state, and returns the state after them. */
  public static ShellState atEnd(
      AnalysisContext context, CallFrame frame, Span span, ShellState state) {
    ShellState end = state;
    for (String signal : signals(state)) {
      ShellState after =
          signal.equals(EXIT) ? null : fire(context, frame, span, state, signal).end();
      end = after == null ? end : end.merge(after, false);
    }
    ShellState last = fire(context, frame, span, end, EXIT).end();
    return last == null ? end : last;
  }

  private static Set<String> signals(ShellState state) {
    ValueTable<PartialString> traps = state.definitions().traps();
    return traps.isEmpty() ? Set.of() : new TreeSet<>(traps.names());
  }

  private static ExitStates fire(
      AnalysisContext context, CallFrame frame, Span span, ShellState state, String signal) {
    PossibleValues<PartialString> actions = state.definitions().traps().get(signal);
    if (actions == null) {
      return ExitStates.NONE;
    }
    ShellState without =
        state.with(state.definitions().withTraps(state.definitions().traps().without(signal)));
    return ExecutionPath.explore(
            context,
            frame,
            span,
            without,
            execution -> {
              ShellSource source =
                  ShellSource.string(
                      execution.pick(signal, actions.values()), frame.source().invokedAs());
              CallFrame inner =
                  frame.enter(span, source, "the trap on " + signal, null).withinTrap(true);
              CallFrame placed = context.handlers.commands().trapFrame(inner);
              return context.interpreter.runText(execution, "trap", placed, without);
            })
        .map(end -> end.with(end.definitions().withTraps(state.definitions().traps())));
  }
}
