package dev.hostgate.script;

import dev.hostgate.finding.Finding;
import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.Url;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.FindingHandler;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects the findings of a script, each with the chain of commands that leads to it. */
final class FindingCollector implements FindingHandler {
  private static final int MAX_CHAINS_PER_FINDING = 64;

  private final CommandsInProgress commands;
  private final AlternativeClients alternatives = new AlternativeClients();

  private final List<ScriptFinding> all = new ArrayList<>();
  private final Map<ScriptFinding.Place, ScriptFinding> ruledOut = new LinkedHashMap<>();
  private final Set<List<Object>> seen = new HashSet<>();
  private final Map<List<Object>, Integer> counts = new HashMap<>();
  private final IdentityHashMap<ShellSource, Integer> steps = new IdentityHashMap<>();

  private int uncalled = -1;
  private @Nullable CallFrame frame;
  private Span span = new Span(0, 0);

  FindingCollector(CommandsInProgress commands) {
    this.commands = commands;
  }

  /** Tells whether a text is one of the steps, and not a file or a string that they lead to. */
  boolean isStep(ShellSource source) {
    return steps.containsKey(source);
  }

  /** Notes which step a text is. */
  void begin(int step, ShellSource source) {
    steps.put(source, step);
  }

  @Override
  public void starting(CallFrame current, Span command) {
    frame = current;
    span = command;
  }

  @Override
  public void add(Finding finding, boolean hostsDeclared) {
    if (frame != null && finding instanceof Finding.Unresolved unknown) {
      add(ScriptFinding.Kind.UNRESOLVED, unknown.program(), unknown.why(), frame, span);
    } else if (frame != null && finding instanceof Finding.Unread unread) {
      add(ScriptFinding.Kind.UNREAD, unread.program(), unread.text(), frame, span);
    }
  }

  void add(ScriptFinding.Kind kind, String program, String detail, CallFrame where, Span command) {
    List<ScriptFinding.Link> chain = chain(where, command, program, arg -> false);
    add(
        new ScriptFinding(
            kind, program, null, detail, ScriptFinding.Derivation.NONE, chain, uncalled));
  }

  @Override
  public void host(ExecutionPath execution, String program, Endpoint endpoint, List<String> via) {

    List<ScriptFinding.Link> chain =
        chain(execution.frame, execution.span, program, arg -> arg.contains(endpoint.host()));
    if (!CommandsInProgress.names(execution.frame.source().textAt(execution.span), program)) {
      alternatives.add(chain, program, endpoint);
    }
    add(
        new ScriptFinding(
            ScriptFinding.Kind.HOST,
            program,
            endpoint,
            "",
            Derivations.of(execution.frame, via),
            chain,
            uncalled));
  }

  @Override
  public void unresolved(
      ExecutionPath execution, String program, String why, @Nullable Endpoint ending) {
    List<ScriptFinding.Link> chain =
        chain(
            execution.frame,
            execution.span,
            program,
            arg -> !arg.isKnown() && why.contains(arg.source()));
    ScriptFinding finding =
        new ScriptFinding(
            ScriptFinding.Kind.UNRESOLVED,
            program,
            ending,
            why,
            ScriptFinding.Derivation.NONE,
            chain,
            uncalled);
    if (execution.state.reachable() || ending != null) {
      add(finding);
    } else if (!chain.isEmpty()) {
      ruledOut.putIfAbsent(finding.place(), finding);
    }
  }

  /** A user part that is not known is taken for a credential, which cannot change the host. */
  @Override
  public Url contacted(Url url) {
    return url.userInfo().isKnown()
        ? url
        : new Url(url.scheme(), PartialString.EMPTY, url.host(), url.writtenPort(), url.rest());
  }

  @Override
  public boolean acceptHost(ExecutionPath execution, String program, PartialString host) {
    if (host.isEmpty()) {
      execution.reportUnresolved(program, "the host is " + UnknownInputs.EMPTY, null);
      return false;
    }
    // No host's name starts with a dash. It is an option that the script never passes this way.
    return !host.startsWith("-");
  }

  /**
   * Scripts often open a path from their caller with {@code <>}, and it is hardly ever a socket.
   */
  @Override
  public void unknownPathOpened(ExecutionPath execution, PartialString path) {}

  /** Nearly any word list of a completion script could hold commands, so only {@code -C} counts. */
  @Override
  public void completionMayRunCode(ShellCall call, String why) {
    if (call.args().contains(PartialString.of("-C"))) {
      call.unresolved(why);
    }
  }

  /** A command can be reached by very many chains, so only a limited number of them are kept. */
  private void add(ScriptFinding finding) {
    if (finding.chain().isEmpty()) {
      return;
    }
    List<Object> what =
        List.of(
            finding.kind(), String.valueOf(finding.endpoint()), finding.detail(), finding.place());
    if (counts.getOrDefault(what, 0) < MAX_CHAINS_PER_FINDING
        && seen.add(List.of(what, finding.chain()))) {
      counts.merge(what, 1, Integer::sum);
      all.add(finding);
    }
  }

  /**
   * Returns the chain that ends at a command.
   *
   * @param destination recognises an argument that holds what was contacted
   */
  private List<ScriptFinding.Link> chain(
      CallFrame innermost, Span command, String program, Predicate<PartialString> destination) {
    Map<List<Object>, ScriptFinding.Link> chain = new LinkedHashMap<>();
    CallFrame at = innermost;
    Span within = command;
    boolean named = false;
    while (true) {
      ShellSource source = at.source();
      int step = steps.getOrDefault(source, -1);
      boolean inFile = step >= 0 || source.isScript();
      if (inFile || chain.isEmpty()) {
        Predicate<PartialString> choice =
            named
                ? destination
                : destination.or(arg -> CommandsInProgress.names(arg.chars(), program));
        boolean chooses = !chain.isEmpty() && commands.wasGiven(source, within, choice);
        chain.putIfAbsent(
            List.of(source, within),
            new ScriptFinding.Link(
                new ScriptFinding.Place(step, source.file(), source.text().chars(), within),
                chooses));
        named |= inFile && CommandsInProgress.names(source.textAt(within), program);
      }
      CallFrame.CallSite entry = at.callSite();
      if (entry == null) {
        return List.copyOf(chain.values());
      }
      at = entry.caller();
      within = entry.span();
    }
  }

  /** Returns an action that drops the unresolved findings which are made from now on. */
  Runnable checkpoint() {
    int known = all.size();
    Set<ScriptFinding.Place> ruledOutBefore = Set.copyOf(ruledOut.keySet());
    return () -> {
      all.subList(known, all.size()).removeIf(each -> each.kind() == ScriptFinding.Kind.UNRESOLVED);
      ruledOut.keySet().retainAll(ruledOutBefore);
    };
  }

  /** Sets where the uncalled function that is being run starts, or -1 if none is. */
  void runningUncalled(int offset) {
    uncalled = offset;
  }

  /**
   * Returns the findings. A host that is empty, or is left to each clone, is dropped if another
   * path through the same commands gives a real one.
   */
  List<ScriptFinding> finish() {
    // A branch that a call rules out counts only if no other call shows where it goes.
    all.forEach(finding -> ruledOut.remove(finding.place()));
    all.addAll(ruledOut.values());
    Set<List<ScriptFinding.Place>> answered = new HashSet<>();
    for (ScriptFinding finding : all) {
      if (finding.endpoint() != null && finding.kind() == ScriptFinding.Kind.HOST) {
        answered.add(inFiles(finding));
      }
    }
    all.removeIf(
        each ->
            (each.detail().endsWith(UnknownInputs.EMPTY)
                    || each.detail().endsWith(ToolCall.SET_BY_CLONE))
                && answered.contains(inFiles(each)));
    all.removeIf(alternatives::isMisreadOption);
    return all;
  }

  private static List<ScriptFinding.Place> inFiles(ScriptFinding finding) {
    return finding.chain().stream()
        .map(ScriptFinding.Link::place)
        .filter(at -> at.step() >= 0 || at.file() != null)
        .toList();
  }
}
