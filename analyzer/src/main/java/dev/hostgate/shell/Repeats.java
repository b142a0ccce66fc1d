package dev.hostgate.shell;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.shell.state.Binding;
import dev.hostgate.shell.state.Scope;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.Slot;
import dev.hostgate.shell.state.State;
import dev.hostgate.text.Text;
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
 * Spares a {@link Survey} the calls that bring a function nothing new. A large script reaches its
 * helpers along more paths than can be followed. So once a function has cost many steps, it runs
 * again only from a new place, with new arguments, or with a new value in a variable that it reads.
 */
final class Repeats {
  private static final int FREE_STEPS = 500;

  /** After these, a function runs again only for something that looks like a host or a tool. */
  private static final int THOROUGH_STEPS = 100_000;

  /** What the runs of one function have had and done. */
  private static final class History {
    final Set<List<Object>> calls = new HashSet<>();
    final Map<String, Set<Binding>> read = new HashMap<>();
    final Map<String, List<Binding>> written = new TreeMap<>();
    long steps;
  }

  /** A function that is running, and the variables that it has used so far. */
  private record Activation(
      History history, List<Text> args, Set<String> read, Set<String> written) {}

  private final IdentityHashMap<Command, History> histories = new IdentityHashMap<>();
  private final Deque<Activation> running = new ArrayDeque<>();
  private final Reach reach;
  private boolean skimming;

  Repeats(Reach reach) {
    this.reach = reach;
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
  Outcome call(Invocation call, ShellFunction function, Supplier<Outcome> body) {
    World world = call.world();
    History history = histories.computeIfAbsent(function.definition(), first -> new History());
    boolean fresh = history.calls.add(List.of(world.span, call.args()));
    boolean spared = !fresh && history.steps > FREE_STEPS && !hasNews(history, world, false);
    if (!spared && history.steps > 0 && world.late) {
      spared =
          call.args().stream().noneMatch(Outside::mayLeadOut)
              && !reach.mayConnect(function, world.state, world.run);
    }
    if (!spared && history.steps > 0 && world.run.budget.total() > THOROUGH_STEPS) {
      spared =
          !(fresh && call.args().stream().anyMatch(Outside::mayLeadOut))
              && !hasNews(history, world, true);
      if (spared && !skimming) {
        skimming = true;
        world.reportUnresolved(
            "bash", "the script is too large for every call to be followed", null);
      }
    }
    if (spared || goesRound(history, call.args())) {
      // In worlds of its own, so that a replay of the call makes the same choices either way.
      return World.explore(
          world.run, world.frame, world.span, world.state, inner -> repeat(history, inner, call));
    }
    State before = world.state;
    long start = world.run.budget.taken();
    Activation run = new Activation(history, call.args(), new HashSet<>(), new HashSet<>());
    running.push(run);
    Outcome outcome;
    try {
      outcome = body.get();
    } finally {
      running.pop();
    }
    history.steps += world.run.budget.taken() - start;
    note(run, world, before, outcome.next());
    return outcome;
  }

  /** Tells whether a function calls itself with arguments from which no more can be learnt. */
  private boolean goesRound(History history, List<Text> args) {
    int depth = 0;
    for (Activation outer : running) {
      if (outer.history.equals(history)) {
        depth++;
        if (depth > 1 && (outer.args.equals(args) || args.stream().noneMatch(Outside::showsHost))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasNews(History history, World world, boolean onlyHosts) {
    world.run.budget.steps(history.read.size() / 32);
    for (Map.Entry<String, Set<Binding>> variable : history.read.entrySet()) {
      for (Binding value : world.variables().peek(variable.getKey(), false)) {
        if (!variable.getValue().contains(value)
            && (!onlyHosts || value.texts().stream().anyMatch(Outside::showsHost))) {
          return true;
        }
      }
    }
    return false;
  }

  private void note(Activation run, World world, State before, @Nullable State after) {
    run.read.remove(Variables.POSITIONALS);
    run.written.remove(Variables.POSITIONALS);
    History history = run.history;
    for (String name : run.read) {
      history
          .read
          .computeIfAbsent(name, first -> new HashSet<>())
          .addAll(world.variables().peek(name, false));
      reading(name);
    }
    for (String name : run.written) {
      List<Binding> left = after == null ? List.of() : values(after, name);
      if (!left.isEmpty() && !left.equals(values(before, name))) {
        history.written.merge(name, left, (old, more) -> bounded(Slot.union(old, more)));
        writing(name);
      }
    }
  }

  private Outcome repeat(History history, World world, Invocation call) {
    history.read.keySet().forEach(this::reading);
    history.written.forEach((name, values) -> world.variables().include(name, values));
    new Invocation(world, List.of(call.invokedAs())).printUnknown();
    return Outcome.either(world.state);
  }

  static List<Binding> bounded(List<Binding> values) {
    return values.size() > Slot.MAX_VALUES ? Binding.generalise(values) : values;
  }

  private static List<Binding> values(State state, String name) {
    for (Scope level = state.scope(); level != null; level = level.outer()) {
      Slot<Binding> slot = level.variables().get(name);
      if (slot != null) {
        return slot.values();
      }
    }
    return List.of();
  }
}
