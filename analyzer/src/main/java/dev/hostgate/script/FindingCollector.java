package dev.hostgate.script;

import com.google.common.collect.Lists;
import dev.hostgate.finding.Finding;
import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import dev.hostgate.shell.interpreter.AnalysisBudget;
import dev.hostgate.shell.interpreter.CallFrame;
import dev.hostgate.shell.interpreter.ExecutionPath;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a {@link ScriptAnalyzer} has met so far: findings with their places, and functions. */
public final class FindingCollector {
  private static final int MAX_SIGHTINGS_OF_ONE = 64;
  private static final int DETAILED_STEPS = 20_000;
  private static final int DETAILED_STEPS_WITHOUT_URL = 500;
  private static final int MAX_REMEMBERED = 512;

  final FunctionRelevance reach = new FunctionRelevance();
  public final CallMemo callMemo = new CallMemo(reach);
  public final CommandsInProgress commands = new CommandsInProgress();
  public final LargeLibraries libraries = new LargeLibraries();
  private final AlternativeClients alternatives = new AlternativeClients();

  private final List<ScriptFinding> all = new ArrayList<>();
  private final Map<ScriptFinding.Place, ScriptFinding> ruledOut = new LinkedHashMap<>();
  private final Set<List<Object>> seen = new HashSet<>();
  private final Map<List<Object>, Integer> counts = new HashMap<>();
  private final IdentityHashMap<ShellSource, Integer> steps = new IdentityHashMap<>();
  private final Set<ShellFunction> defined = new LinkedHashSet<>();
  private final IdentityHashMap<Command, Boolean> called = new IdentityHashMap<>();
  private final Deque<ShellFunction> running = new ArrayDeque<>();
  private final Set<String> sourced = new HashSet<>();
  private final Set<String> calledElsewhere = new HashSet<>();
  private final Map<PartialString, CallFrame.Entry> traps = new HashMap<>();
  private final IdentityHashMap<List<VariableBinding>, List<VariableBinding>> fineForms =
      new IdentityHashMap<>();
  private final IdentityHashMap<List<VariableBinding>, List<VariableBinding>> coarseForms =
      new IdentityHashMap<>();
  private boolean metUrl;
  private boolean coarse;
  private int uncalled = -1;
  private @Nullable CallFrame frame;
  private Span span = new Span(0, 0);

  void begin(int step, ShellSource source) {
    steps.put(source, step);
  }

  /** Notes shell text that is about to run. */
  public void reading(String text) {
    for (int at = text.indexOf("://"); at >= 0 && !metUrl; at = text.indexOf("://", at + 1)) {
      // Only a guess at a comment, since no more than effort depends on it.
      metUrl =
          !text.substring(Math.max(text.lastIndexOf('\n', at) + 1, at - 200), at).contains("# ");
    }
  }

  /** Tells whether it is time to give up detail, which is worth little where there is no URL. */
  public boolean isLate(AnalysisBudget budget) {
    return coarse
        || budget.total() > DETAILED_STEPS
        || (!metUrl && budget.taken() > DETAILED_STEPS_WITHOUT_URL);
  }

  /**
   * As {@link UnknownInputs#condensed}. A variable is read far more often than its values change.
   */
  public List<VariableBinding> condensed(List<VariableBinding> values, boolean coarsely) {
    if (values.size() <= 1) {
      return values;
    }
    IdentityHashMap<List<VariableBinding>, List<VariableBinding>> known =
        coarsely ? coarseForms : fineForms;
    List<VariableBinding> condensed = known.get(values);
    if (condensed == null) {
      if (known.size() >= MAX_REMEMBERED) {
        known.clear();
      }
      condensed = UnknownInputs.condensed(values, coarsely);
      known.put(values, condensed);
    }
    return condensed;
  }

  /** Notes the command that is about to run, for findings that come without a frame. */
  public void at(CallFrame current, Span command) {
    frame = current;
    span = command;
  }

  public void add(Finding finding) {
    if (frame != null && finding instanceof Finding.Unresolved unknown) {
      add(ScriptFinding.Kind.UNRESOLVED, unknown.program(), unknown.why(), frame, span);
    } else if (frame != null && finding instanceof Finding.Unread unread) {
      add(ScriptFinding.Kind.UNREAD, unread.program(), unread.text(), frame, span);
    }
  }

  void add(ScriptFinding.Kind kind, String program, String detail, CallFrame where, Span command) {
    List<ScriptFinding.Place> places = places(where, command, program, arg -> false);
    add(new ScriptFinding(kind, program, null, detail, List.of(), places, uncalled));
  }

  public void host(ExecutionPath execution, String program, Endpoint endpoint, List<String> via) {
    Set<String> trail = new LinkedHashSet<>();
    for (CallFrame.Entry entry = execution.frame.entry();
        entry != null;
        entry = entry.caller().entry()) {
      if (entry.step() != null) {
        trail.add(entry.step());
      }
    }
    List<String> steps = new ArrayList<>(Lists.reverse(List.copyOf(trail)));
    via.stream().filter(trail::add).forEach(steps::add);
    List<ScriptFinding.Place> places =
        places(execution.frame, execution.span, program, arg -> arg.contains(endpoint.host()));
    if (!CommandsInProgress.names(execution.frame.source().textAt(execution.span), program)) {
      alternatives.add(places, program, endpoint);
    }
    add(new ScriptFinding(ScriptFinding.Kind.HOST, program, endpoint, "", steps, places, uncalled));
  }

  public void unresolved(
      ExecutionPath execution, String program, String why, @Nullable Endpoint ending) {
    List<ScriptFinding.Place> places =
        places(
            execution.frame,
            execution.span,
            program,
            arg -> !arg.isKnown() && why.contains(arg.source()));
    ScriptFinding sighting =
        new ScriptFinding(
            ScriptFinding.Kind.UNRESOLVED, program, ending, why, List.of(), places, uncalled);
    if (execution.state.reachable() || ending != null) {
      add(sighting);
    } else if (!places.isEmpty()) {
      ruledOut.putIfAbsent(places.get(0), sighting);
    }
  }

  /** The ways to one command can be very many, so only so many of them are kept. */
  private void add(ScriptFinding sighting) {
    if (sighting.places().isEmpty()) {
      return;
    }
    List<Object> what =
        List.of(
            sighting.kind(),
            String.valueOf(sighting.endpoint()),
            sighting.detail(),
            sighting.places().get(0));
    if (counts.getOrDefault(what, 0) < MAX_SIGHTINGS_OF_ONE
        && seen.add(List.of(what, sighting.places()))) {
      counts.merge(what, 1, Integer::sum);
      all.add(sighting);
    }
  }

  /** {@code destination} tells an argument that holds what was contacted. */
  private List<ScriptFinding.Place> places(
      CallFrame innermost, Span command, String program, Predicate<PartialString> destination) {
    Map<List<Object>, ScriptFinding.Place> places = new LinkedHashMap<>();
    CallFrame at = innermost;
    Span within = command;
    boolean named = false;
    while (true) {
      ShellSource source = at.source();
      int step = steps.getOrDefault(source, -1);
      boolean inFile = step >= 0 || source.isScript();
      if (inFile || places.isEmpty()) {
        Predicate<PartialString> choice =
            named
                ? destination
                : destination.or(arg -> CommandsInProgress.names(arg.chars(), program));
        boolean chooses = !places.isEmpty() && commands.wasGiven(source, within, choice);
        places.putIfAbsent(
            List.of(source, within),
            new ScriptFinding.Place(step, source.file(), source.text().chars(), within, chooses));
        named |= inFile && CommandsInProgress.names(source.textAt(within), program);
      }
      CallFrame.Entry entry = at.entry();
      if (entry == null) {
        return List.copyOf(places.values());
      }
      at = entry.caller();
      within = entry.span();
    }
  }

  public void trapSet(PartialString action, ExecutionPath execution) {
    traps.put(action, new CallFrame.Entry(execution.frame, execution.span, null, null));
  }

  /** Places a trap's action at the command that set it, and not wherever it may fire. */
  public CallFrame whereSet(CallFrame action) {
    CallFrame.Entry set = traps.get(action.source().text());
    CallFrame.Entry fired = action.entry();
    return set == null || fired == null
        ? action
        : action.withEntry(new CallFrame.Entry(set.caller(), set.span(), fired.step(), null));
  }

  public void sourced(String file) {
    sourced.add(file);
  }

  public void defined(ShellFunction function) {
    if (isOwn(function)) {
      defined.add(function);
    }
  }

  /** Tells whether one of the steps has defined a function, and not a file that it sources. */
  public boolean isOwn(ShellFunction function) {
    return steps.containsKey(function.source());
  }

  /** Returns what takes back the calls and the doubts of work that is then left unfinished. */
  Runnable checkpoint() {
    int depth = running.size();
    int known = all.size();
    Set<String> calls = Set.copyOf(calledElsewhere);
    Set<ScriptFinding.Place> doubts = Set.copyOf(ruledOut.keySet());
    return () -> {
      while (running.size() > depth) {
        called.remove(running.pop().definition());
      }
      all.subList(known, all.size()).removeIf(each -> each.kind() == ScriptFinding.Kind.UNRESOLVED);
      calledElsewhere.retainAll(calls);
      ruledOut.keySet().retainAll(doubts);
    };
  }

  public void entering(ShellFunction function) {
    running.push(function);
    String file = function.source().file();
    if (called.put(function.definition(), true) == null && file != null && !isOwn(function)) {
      calledElsewhere.add(ScriptAnalyzer.function(file, function.definition().span().start()));
    }
  }

  public void left() {
    running.pop();
  }

  /** The functions that were cut short get another run, each on its own. */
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

  void runningUncalled(int offset, boolean coarsely) {
    uncalled = offset;
    coarse = coarsely;
  }

  /**
   * A host that is empty or the clone's on one path is no news where another path gives a real one.
   */
  ScriptAnalyzer.Result result() {
    // A branch that a call rules out counts only if no other call shows where it goes.
    all.forEach(sighting -> ruledOut.remove(sighting.places().get(0)));
    all.addAll(ruledOut.values());
    Set<List<ScriptFinding.Place>> answered = new HashSet<>();
    for (ScriptFinding sighting : all) {
      if (sighting.endpoint() != null && sighting.kind() == ScriptFinding.Kind.HOST) {
        answered.add(inFiles(sighting));
      }
    }
    all.removeIf(
        each ->
            (each.detail().endsWith(UnknownInputs.EMPTY)
                    || each.detail().endsWith(ToolCall.SET_BY_CLONE))
                && answered.contains(inFiles(each)));
    all.removeIf(alternatives::isMisreading);
    return new ScriptAnalyzer.Result(all, sourced, calledElsewhere, libraries.unfinished);
  }

  private static List<ScriptFinding.Place> inFiles(ScriptFinding sighting) {
    return sighting.places().stream()
        .filter(at -> at.step() >= 0 || at.file() != null)
        .map(at -> new ScriptFinding.Place(at.step(), at.file(), at.text(), at.span(), false))
        .toList();
  }
}
