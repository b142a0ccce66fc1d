package dev.hostgate.script;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.interpreter.SimpleCommandCall;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Skips function calls that cannot lead to a new finding. A large script calls its helpers along
 * more paths than can be followed. So once a function has cost many steps, it runs again only from
 * a new place, with new arguments, or with a new value in a variable that it reads.
 */
final class CallMemo {
  private static final int CHEAP_STEPS = 500;

  /**
   * After this many steps in all, a function runs again only for a value that looks like a host or
   * a tool.
   */
  private static final int THOROUGH_STEPS = 100_000;

  /**
   * The calls of one function so far, with the values that they read and wrote and the steps that
   * they cost.
   */
  private static final class History {
    final Set<List<Object>> calls = new HashSet<>();
    final Map<String, Set<VariableBinding>> read = new HashMap<>();
    final Map<String, List<VariableBinding>> written = new TreeMap<>();
    long steps;
  }

  /** A function that is running, and the variables that it has used so far. */
  private record Activation(
      History history, List<PartialString> args, Set<String> read, Set<String> written) {}

  private final IdentityHashMap<Command, History> histories = new IdentityHashMap<>();
  private final Deque<Activation> running = new ArrayDeque<>();
  private final FunctionRelevance relevance;
  private boolean reportedSkipping;

  CallMemo(FunctionRelevance reach) {
    this.relevance = reach;
  }

  void reading(String name) {
    if (!running.isEmpty()) {
      running.element().read.add(name);
    }
  }

  void writing(String name) {
    if (!running.isEmpty()) {
      running.element().written.add(name);
    }
  }

  /** Returns the outcome of {@code body}, or else one that covers those of the earlier runs. */
  ExitStates call(ShellCall call, ShellFunction function, Supplier<ExitStates> body) {
    ExecutionPath execution = call.execution();
    History history = histories.computeIfAbsent(function.definition(), first -> new History());
    boolean fresh = history.calls.add(List.of(execution.span, call.args()));
    boolean skipped =
        !fresh && history.steps > CHEAP_STEPS && !readsNewValues(history, execution, false);
    if (!skipped && history.steps > 0 && execution.lowDetail) {
      skipped =
          call.args().stream().noneMatch(UnknownInputs::suggestsNetwork)
              && !relevance.mayConnect(function, execution.state, execution.context);
    }
    if (!skipped && history.steps > 0 && execution.context.budget.total() > THOROUGH_STEPS) {
      skipped =
          !(fresh && call.args().stream().anyMatch(UnknownInputs::suggestsNetwork))
              && !readsNewValues(history, execution, true);
      if (skipped && !reportedSkipping) {
        reportedSkipping = true;
        execution.reportUnresolved(
            "bash", "the script is too large for every call to be followed", null);
      }
    }
    if (skipped || isRepeatedRecursion(history, call.args())) {
      // This gets its own paths, so that a replay of the call makes the same choices whether or not
      // it is skipped.
      return ExecutionPath.explore(
          execution.context,
          execution.frame,
          execution.span,
          execution.state,
          inner -> replayEffects(history, inner, call));
    }
    ShellState before = execution.state;
    long start = execution.context.budget.taken();
    Activation run = new Activation(history, call.args(), new HashSet<>(), new HashSet<>());
    running.push(run);
    ExitStates outcome;
    try {
      outcome = body.get();
    } finally {
      running.pop();
    }
    history.steps += execution.context.budget.taken() - start;
    remember(run, execution, before, outcome.next());
    return outcome;
  }

  /** Tells whether a function calls itself with arguments from which no more can be learnt. */
  private boolean isRepeatedRecursion(History history, List<PartialString> args) {
    int depth = 0;
    for (Activation outer : running) {
      if (outer.history.equals(history)) {
        depth++;
        if (depth > 1
            && (outer.args.equals(args) || args.stream().noneMatch(UnknownInputs::looksLikeHost))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Tells whether a variable that the function reads has a value that none of its runs has seen.
   */
  private static boolean readsNewValues(
      History history, ExecutionPath execution, boolean onlyHosts) {
    execution.context.budget.steps(history.read.size() / 32);
    for (Map.Entry<String, Set<VariableBinding>> variable : history.read.entrySet()) {
      for (VariableBinding value : execution.variables().peek(variable.getKey(), false)) {
        if (!variable.getValue().contains(value)
            && (!onlyHosts || value.texts().stream().anyMatch(UnknownInputs::looksLikeHost))) {
          return true;
        }
      }
    }
    return false;
  }

  private void remember(
      Activation run, ExecutionPath execution, ShellState before, @Nullable ShellState after) {
    run.read.remove(ShellVariables.POSITIONALS);
    run.written.remove(ShellVariables.POSITIONALS);
    History history = run.history;
    for (String name : run.read) {
      history
          .read
          .computeIfAbsent(name, first -> new HashSet<>())
          .addAll(execution.variables().peek(name, false));
      reading(name);
    }
    for (String name : run.written) {
      List<VariableBinding> left = after == null ? List.of() : values(after, name);
      if (!left.isEmpty() && !left.equals(values(before, name))) {
        history.written.merge(
            name, left, (old, more) -> VariableBinding.bounded(PossibleValues.union(old, more)));
        writing(name);
      }
    }
  }

  /** Applies what the earlier runs wrote to variables, in place of running the function. */
  private ExitStates replayEffects(History history, ExecutionPath execution, ShellCall call) {
    history.read.keySet().forEach(this::reading);
    history.written.forEach((name, values) -> execution.variables().addStates(name, values));
    new SimpleCommandCall(execution, List.of(call.invokedAs())).printUnknown();
    return ExitStates.either(execution.state);
  }

  private static List<VariableBinding> values(ShellState state, String name) {
    for (VariableScope level = state.scope(); level != null; level = level.outer()) {
      PossibleValues<VariableBinding> possible = level.variables().get(name);
      if (possible != null) {
        return possible.values();
      }
    }
    return List.of();
  }
}
