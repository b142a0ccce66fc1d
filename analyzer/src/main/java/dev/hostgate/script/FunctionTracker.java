package dev.hostgate.script;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Records which functions a script defines, and which of them and of its libraries' have run. */
final class FunctionTracker {
  private final FindingCollector collector;
  private final Set<ShellFunction> defined = new LinkedHashSet<>();
  private final IdentityHashMap<Command, Boolean> called = new IdentityHashMap<>();
  private final Deque<ShellFunction> running = new ArrayDeque<>();
  private final Set<String> calledInOtherFiles = new HashSet<>();

  FunctionTracker(FindingCollector collector) {
    this.collector = collector;
  }

  /** Tells whether one of the steps has defined a function, and not a file that it sources. */
  boolean isOwn(ShellFunction function) {
    return collector.isStep(function.source());
  }

  void defined(ShellFunction function) {
    if (isOwn(function)) {
      defined.add(function);
    }
  }

  /** Runs a function's body. If that throws, the function stays on record as running. */
  ExitStates run(ShellFunction function, Supplier<ExitStates> body) {
    running.push(function);
    String file = function.source().file();
    if (called.put(function.definition(), true) == null && file != null && !isOwn(function)) {
      calledInOtherFiles.add(ScriptAnalyzer.function(file, function.definition().span().start()));
    }
    ExitStates outcome = body.get();
    running.pop();
    return outcome;
  }

  /** Returns an action that takes back the calls and unresolved findings of abandoned work. */
  Runnable checkpoint() {
    int depth = running.size();
    Set<String> calls = Set.copyOf(calledInOtherFiles);
    Runnable dropFindings = collector.checkpoint();
    return () -> {
      while (running.size() > depth) {
        called.remove(running.pop().definition());
      }
      calledInOtherFiles.retainAll(calls);
      dropFindings.run();
    };
  }

  /** Counts the functions that were cut short as uncalled, so that each gets a run of its own. */
  void forgetUnfinishedCalls() {
    running.forEach(function -> called.remove(function.definition()));
    running.clear();
  }

  boolean wasCalled(ShellFunction function) {
    return called.containsKey(function.definition());
  }

  /** Returns the functions that were defined since the last time, and have not been called. */
  List<ShellFunction> takeUncalled() {
    List<ShellFunction> functions = new ArrayList<>(defined);
    functions.removeIf(this::wasCalled);
    defined.clear();
    return functions;
  }

  Set<String> calledInOtherFiles() {
    return calledInOtherFiles;
  }
}
