package dev.hostgate.shell.execution;

import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.StringGeneralisation;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.GuessedCalls;
import dev.hostgate.workspace.InstallScripts;
import dev.hostgate.workspace.KeyUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One way that one command may go. Where the state has several possible values, a path takes one,
 * and {@link #explore} repeats the command for the others. So expansion, builtins and models deal
 * with single values only, and a variable that is used twice has the same value both times.
 */
public final class ExecutionPath {
  /**
   * Past this many combinations, a set of values is generalised into one instead of being tried one
   * by one.
   */
  private static final int MAX_COMBINATIONS = 64;

  /** Bash gives up on the current command, as it does for <code>${unset:?}</code>. */
  public static final class AbandonedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public AbandonedException() {
      super(null, null, false, false);
    }
  }

  /** Identifies a choice. Only the name is hashed, because the values can be long. */
  private record ChoiceKey(String name, List<?> values) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ChoiceKey that
          && name.equals(that.name)
          && values.equals(that.values);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  public final AnalysisContext context;
  public final CallFrame frame;
  public final Span span;
  public ShellState state;

  /** Whether a variable keeps the value that was chosen for it, as it should after a test. */
  public boolean narrowing;

  /** Whether the values make no difference, as for {@code echo} to a terminal. */
  public boolean valuesIgnored;

  /** A command substitution ran, so the status of a bare assignment is not known. */
  public boolean ranSubstitution;

  /**
   * Whether the analysis had given up detail when this command began. This and the other flags that
   * depend on the budget are the same on all paths of a command, so that a replay makes the same
   * choices.
   */
  public boolean lowDetail;

  /** Whether the budget still allowed precision when this command began. */
  public boolean precise;

  /** Null unless this command's success shows that its writes were made. */
  public @Nullable CertainWrites certainWrites;

  /**
   * Whether the budget still allowed reading scripts in other languages when this command began.
   */
  public boolean mayReadScriptFiles;

  private final ChoiceEnumerator choices;
  private final Map<ChoiceKey, Object> chosen = new HashMap<>(0);
  private final List<UnaryOperator<ShellState>> cleanups = new ArrayList<>(0);
  private @Nullable ShellState stateIfNotStarted;
  private @Nullable List<Finding> deferred;

  private ExecutionPath(
      AnalysisContext context,
      CallFrame frame,
      Span span,
      ShellState state,
      ChoiceEnumerator choices) {
    this.context = context;
    this.frame = frame;
    this.span = span;
    this.state = state;
    this.choices = choices;
  }

  /** Runs {@code step} once for each path that it can take, and joins the outcomes. */
  public static ExitStates explore(
      AnalysisContext context,
      CallFrame frame,
      Span span,
      ShellState state,
      Function<ExecutionPath, ExitStates> step) {
    ChoiceEnumerator choices = new ChoiceEnumerator();
    boolean lowDetail = context.handlers.flow().wantsLowDetail(context.budget);
    boolean precise = context.budget.allowsPrecision();
    boolean mayReadScriptFiles = context.budget.allowsScriptFiles();
    ExitStates all = null;
    do {
      context.budget.steps(all == null ? 1 : 1 + state.size() / 32);
      ExecutionPath execution = new ExecutionPath(context, frame, span, state, choices);
      execution.lowDetail = lowDetail;
      execution.precise = precise;
      execution.mayReadScriptFiles = mayReadScriptFiles;
      ExitStates outcome;
      try {
        outcome = execution.finish(step.apply(execution));
      } catch (AbandonedException abandoned) {
        outcome = ExitStates.failed(state.ruledOut());
      }
      all = all == null ? outcome : all.join(outcome);
    } while (choices.advance());
    return all;
  }

  /** Has {@code cleanup} applied to every state in which this command ends. */
  public void onExit(UnaryOperator<ShellState> cleanup) {
    cleanups.add(cleanup);
  }

  /** Notes that the command may fail in the state {@code before}, without having run. */
  public void mayNotStart(ShellState before) {
    stateIfNotStarted = before;
  }

  private ExitStates finish(ExitStates raw) {
    ExitStates outcome = raw;
    for (int i = cleanups.size() - 1; i >= 0; i--) {
      outcome = outcome.map(cleanups.get(i));
    }
    ShellState end = stateIfNotStarted == null ? null : outcome.end();
    if (stateIfNotStarted != null && end != null) {
      outcome = outcome.join(ExitStates.failed(stateIfNotStarted.with(end.effects())));
    }
    return certainWrites == null ? outcome : certainWrites.confirm(outcome);
  }

  public void successConfirmsWrites() {
    if (certainWrites == null && context.handlers.files().confirmsWrites()) {
      certainWrites = new CertainWrites();
    }
  }

  /** Answers a question that cannot be decided. Another path gets the other answer. */
  public boolean either() {
    return choices.choose(2) == 0;
  }

  /**
   * Chooses one of the values. The same values under the same name give the same choice on this
   * path.
   */
  @SuppressWarnings("unchecked") // A choice is one of the values in its key.
  public <T> T pick(String name, List<T> values, UnaryOperator<List<T>> generalise) {
    if (values.size() == 1) {
      return values.get(0);
    }
    ChoiceKey key = new ChoiceKey(name, values);
    T choice = (T) chosen.get(key);
    if (choice == null) {
      List<T> offered = shouldGeneralise(values.size()) ? generalise.apply(values) : values;
      choice = offered.get(choices.choose(offered.size()));
      chosen.put(key, choice);
    }
    return choice;
  }

  public <T> T pick(String name, List<T> values) {
    return pick(name, values, UnaryOperator.identity());
  }

  /** Takes one value of a table's entry, or null for its absence. */
  public <T> @Nullable T pick(String name, @Nullable PossibleValues<T> possible) {
    if (possible == null || (possible.mayBeAbsent() && pick(name, List.of(false, true)))) {
      return null;
    }
    return pick(name, possible.values());
  }

  public PartialString pickText(String name, List<PartialString> values) {
    return pick(name, values, StringGeneralisation::ofTexts);
  }

  private boolean shouldGeneralise(int count) {
    return valuesIgnored || choices.combinations() * count > MAX_COMBINATIONS;
  }

  /** Tells whether a shell option is on. */
  public boolean option(String name) {
    return pick(name, state.definitions().options().get(name)) != null;
  }

  public PartialString cwd() {
    return pickText("cwd", state.cwd().values());
  }

  /**
   * Runs other commands in the middle of this one. A replay reuses the outcome: running them again
   * would cost more, and with less of the budget left might not give the same.
   */
  public ExitStates runOnce(Supplier<ExitStates> commands) {
    return choices.once(commands);
  }

  /** Runs a subshell or a child process, and keeps only what it has written. */
  public void runProcess(Supplier<ExitStates> process) {
    ShellState end = runOnce(process).end();
    if (end != null) {
      state = state.with(end.effects());
    }
  }

  /** Runs commands in this shell, and goes on in the state after them. */
  public void runInShell(Supplier<ExitStates> commands) {
    ShellState after = runOnce(commands).next();
    if (after != null) {
      state = after;
    }
  }

  public ShellVariables variables() {
    return new ShellVariables(this);
  }

  void reportHost(Endpoint endpoint, String program, List<String> via) {
    context.handlers.findings().host(this, nameFor(program), endpoint, via);
  }

  /** Tells whether a contact that these steps lead to may be lent a credential or a key. */
  static boolean mayReceiveCredentials(Set<String> trail) {
    return !InstallScripts.areAmong(trail) && !GuessedCalls.areAmong(trail);
  }

  public void reportKeyUse(String program, KeyUse use) {
    if (mayReceiveCredentials(frame.stepsTo(span))) {
      context.workspace.noteKeyUse(new KeyUse.By(DiskSnapshot.name(nameFor(program)), use));
    }
  }

  public void reportUnresolved(String program, String why, @Nullable Endpoint ending) {
    context.handlers.findings().unresolved(this, nameFor(program), why, ending);
  }

  void reportOrDefer(Finding unresolved) {
    if (deferred == null) {
      context.report(unresolved);
    } else {
      deferred.add(unresolved);
    }
  }

  /** Reports text that could not be parsed, unless it is only a guess that it runs. */
  public void reportUnread(String program, String text) {
    if (frame.guessedCalls() == 0) {
      context.report(new Finding.Unread(text, program, frame.spanInCommand(span)));
    }
  }

  /** Holds this path's unresolved findings back until {@link #reportDeferred}. */
  public void deferUnresolved() {
    deferred = new ArrayList<>(0);
  }

  public void reportDeferred() {
    if (deferred != null) {
      for (Finding unresolved : deferred) {
        context.report(unresolved);
      }
      deferred = null;
    }
  }

  public void reportOpaque(String program) {
    context.report(new Finding.Opaque(nameFor(program), frame.spanInCommand(span)));
  }

  String nameFor(String program) {
    return frame.owner() == null ? program : frame.owner();
  }
}
