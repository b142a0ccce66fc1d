package dev.hostgate.script;

import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.shell.builtin.TrapBuiltin;
import dev.hostgate.shell.execution.AnalysisBudget;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.AnalysisStack;
import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.Handlers;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.interpreter.FunctionCalls;
import dev.hostgate.shell.interpreter.ShellInterpreter;
import dev.hostgate.shell.interpreter.ShellTextRunner;
import dev.hostgate.shell.interpreter.SimpleCommandCall;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.shell.state.WriteEffects;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.tool.api.TaughtCommand;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Analyses shell text that someone else will run, at some other time. Unlike {@link
 * CommandAnalyzer}, it treats the environment and the arguments as unknown, places each finding in
 * the file that holds it, and also runs the functions that nothing calls.
 *
 * <p>It uses the same interpreter, with its own {@link Handlers}.
 */
public final class ScriptAnalyzer {
  /**
   * The budget of a whole analysis. Each top-level line and each uncalled function has {@link
   * AnalysisBudget#STEPS} of it.
   */
  private static final long TOTAL_STEPS = 5L * AnalysisBudget.STEPS;

  private static final Pattern WORD = Pattern.compile("[\\w:.+-]++");

  /**
   * What an analysis found.
   *
   * @param sourced the files that the steps sourced
   * @param called the functions of other files that were called, each as {@link #function} names it
   * @param unfinished the sourced files that must be analysed by themselves: see {@link
   *     LargeLibraries}
   */
  public record Result(
      List<ScriptFinding> findings,
      Set<String> sourced,
      Set<String> called,
      Set<String> unfinished) {}

  private final AnalysisContext context;
  private final FindingCollector collector;
  private final FunctionTracker functions;
  private final LargeLibraries libraries;
  private final ScriptFiles files;
  private final FunctionRelevance relevance = new FunctionRelevance();
  private final DetailLevel detail = new DetailLevel();

  /** The whole budget is spent. That is reported only once. */
  private boolean gaveUp;

  private ScriptAnalyzer(Workspace workspace, List<TaughtCommand> taught, AnalysisStack stack) {
    CommandsInProgress inProgress = new CommandsInProgress();
    collector = new FindingCollector(inProgress);
    functions = new FunctionTracker(collector);
    libraries = new LargeLibraries(functions);
    DownloadTaint downloads = new DownloadTaint(collector);
    files = new ScriptFiles(downloads);
    CallMemo callMemo = new CallMemo(relevance);
    Handlers handlers =
        new Handlers(
            collector,
            new ScriptVariables(callMemo),
            files,
            new ScriptCommands(inProgress, downloads, detail),
            new ScriptFlow(functions, callMemo, libraries, detail));
    context = ShellInterpreter.newContext(workspace, taught, stack, handlers);
  }

  /** Follows the steps in turn. A fault inside the analysis is reported, never thrown. */
  public static Result of(List<ScriptStep> steps, Workspace workspace, List<TaughtCommand> taught) {
    return AnalysisStack.withEnough(
        stack -> new ScriptAnalyzer(workspace, taught, stack).follow(steps));
  }

  /** Makes a thread whose stack is large enough that no analysis on it has to start again. */
  public static Thread newThread(Runnable task) {
    return new AnalysisStack.LargeThread(task, "hostgate-script-analysis");
  }

  /** Names the function whose definition starts at {@code offset} of a file. */
  public static String function(String file, int offset) {
    return file + ":" + offset;
  }

  private Result follow(List<ScriptStep> steps) {
    ShellState state = ShellState.initial(context.workspace.cwd());
    for (int i = 0; i < steps.size(); i++) {
      ScriptStep step = steps.get(i);
      ShellState end = follow(i, step, state);
      if (step.isolated() || i == steps.size() - 1 || steps.get(i + 1).isolated()) {
        runUncalled(end);
      }
      state = step.isolated() ? state.with(end.effects()) : end;
    }
    return new Result(
        collector.finish(),
        files.sourcedFiles(),
        functions.calledInOtherFiles(),
        libraries.unfinished);
  }

  private ShellState follow(int index, ScriptStep step, ShellState before) {
    String file = step.file();
    PartialString path =
        PartialString.of(file == null ? "bash" : DiskSnapshot.child(context.workspace.cwd(), file));
    ShellSource source =
        file == null
            ? ShellSource.string(step.code(), PartialString.EMPTY)
            : ShellSource.script(step.code(), file, path);
    collector.begin(index, source);
    VariableScope global = before.scope();
    ValueTable<VariableBinding> variables =
        global
            .variables()
            .with("0", VariableBinding.of(path))
            .with(ShellVariables.POSITIONALS, UnknownInputs.arguments("the script"));
    ShellState state = before.with(global.replace(global, variables));
    if (!step.setup().isEmpty()) {
      state =
          runLines(
              CallFrame.of(ShellSource.string(step.setup(), PartialString.EMPTY)), state, true);
      state = state.with(confirmed(before.effects(), state.effects()));
    }
    CallFrame frame = CallFrame.of(source);
    ShellState end = runLines(frame, state, step.isolated());
    Span start = new Span(0, 0);
    attempt(frame, start, () -> ExitStates.ok(TrapBuiltin.atEnd(context, frame, start, end)));
    return end.with(end.definitions().withTraps(ValueTable.empty()));
  }

  /**
   * Marks the files that a step's setup wrote, as for a Dockerfile's COPY, as certainly written.
   * Each uncertain file would double the work.
   */
  private static WriteEffects confirmed(WriteEffects before, WriteEffects after) {
    WriteEffects certain = after;
    for (String path : after.files().names()) {
      PossibleValues<WrittenContent> now = after.files().get(path);
      if (now != null && !now.mayBeAbsent() && !now.equals(before.files().get(path))) {
        certain = certain.withConfirmedFile(path, now.values());
      }
    }
    return certain;
  }

  /**
   * Runs a text line by line, and returns the state after the last line that is reached. States in
   * which the script has exited earlier are left out.
   */
  private ShellState runLines(CallFrame frame, ShellState before, boolean endsAtExit) {
    String text = frame.source().text().chars();
    detail.reading(text);
    Script script = Bash.parse(text, AnalysisBudget.NODES);
    SyntaxError error = script.error();
    ShellState state = before;
    boolean exited = false;
    for (Command line : withoutBraces(script.lines())) {
      ShellState start = state;
      CallFrame reading = frame.withAliases(start.definitions().aliasesInForce());
      ExitStates outcome =
          attempt(frame, line.span(), () -> context.interpreter.exec(line, start, reading));
      ShellState next = outcome == null ? start : outcome.next();
      exited |= next == null && endsAtExit;
      // A conditional exit may not apply to another caller, such as one that sources the file, so
      // only an unconditional one ends the analysis.
      if (next == null && endsAtExit && isPlainExit(line)) {
        return start;
      }
      state = next == null ? start : next;
    }
    if (exited && error != null) {
      // What follows an exit is often no shell text at all, such as an archive.
      return state;
    }
    if (error != null) {
      int at = Math.min(error.offset(), text.length());
      collector.add(
          ScriptFinding.Kind.SYNTAX_ERROR, "bash", error.message(), frame, new Span(at, at));
    } else if (script.parsedEnd() < text.length()) {
      Span at = new Span(script.parsedEnd(), script.parsedEnd());
      collector.add(
          ScriptFinding.Kind.UNRESOLVED, "bash", "the rest is too long to analyse", frame, at);
    }
    if (script.parsedEnd() < text.length()) {
      Span rest = new Span(script.parsedEnd(), text.length());
      collector.add(ScriptFinding.Kind.UNREAD, "bash", text.substring(rest.start()), frame, rest);
    }
    return state;
  }

  /** Installers put all their text in braces, and each command in those needs its own budget. */
  private static List<Command> withoutBraces(List<Command> lines) {
    List<Command> flat = new ArrayList<>();
    for (Command line : lines) {
      if (line instanceof Command.Group group && group.body() instanceof Command.Sequence body) {
        flat.addAll(body.commands());
      } else {
        flat.add(line);
      }
    }
    return flat;
  }

  private static boolean isPlainExit(Command line) {
    if (line instanceof Command.Sequence sequence) {
      return sequence.commands().stream().anyMatch(ScriptAnalyzer::isPlainExit);
    }
    String name =
        line instanceof Command.Simple simple && !simple.words().isEmpty()
            ? simple.words().get(0).plain()
            : null;
    return "exit".equals(name) || "exec".equals(name) || "return".equals(name);
  }

  /**
   * Runs the functions that nothing has called. Callers go first, so that a wrapper is seen with
   * the arguments that it really gets. Functions that show no sign of the network go last, so that
   * they cannot use up the budget of the others.
   */
  private void runUncalled(ShellState state) {
    for (List<ShellFunction> batch = functions.takeUncalled();
        !batch.isEmpty();
        batch = functions.takeUncalled()) {
      List<ShellFunction> unlikely = new ArrayList<>();
      for (ShellFunction function : callersFirst(batch)) {
        if (functions.wasCalled(function)) {
          continue;
        }
        if (relevance.mayConnect(function, state, context)) {
          runUncalled(function, state, false);
        } else {
          unlikely.add(function);
        }
      }
      for (ShellFunction function : unlikely) {
        if (!functions.wasCalled(function)) {
          runUncalled(function, state, true);
        }
      }
    }
  }

  private void runUncalled(ShellFunction function, ShellState state, boolean coarsely) {
    CallFrame frame = CallFrame.of(function.source());
    Span span = function.definition().span();
    List<PartialString> argv = new ArrayList<>(PartialString.listOf(function.definition().name()));
    argv.addAll(UnknownInputs.arguments("the function").elements().values());
    collector.runningUncalled(span.start());
    detail.forceLow(coarsely);
    attempt(
        frame,
        span,
        () -> {
          Span start = new Span(span.start(), span.start());
          ExitStates outcome =
              ExecutionPath.explore(
                  context,
                  frame,
                  start,
                  state.withFlow(true, false),
                  execution ->
                      FunctionCalls.call(new SimpleCommandCall(execution, argv), function));
          return ShellTextRunner.endProcess(context, frame, start, outcome, state);
        });
    collector.runningUncalled(-1);
    detail.forceLow(false);
  }

  private static List<ShellFunction> callersFirst(List<ShellFunction> functions) {
    if (functions.size() == 1) {
      return functions;
    }
    Map<String, List<ShellFunction>> byName = new LinkedHashMap<>();
    for (ShellFunction function : functions) {
      byName.computeIfAbsent(function.definition().name(), name -> new ArrayList<>()).add(function);
    }
    // The result is the reverse of the order in which a depth-first search finishes the functions.
    Deque<ShellFunction> ordered = new ArrayDeque<>();
    for (String name : List.copyOf(byName.keySet())) {
      visit(name, byName, ordered, 0);
    }
    return List.copyOf(ordered);
  }

  private static void visit(
      String name, Map<String, List<ShellFunction>> left, Deque<ShellFunction> ordered, int depth) {
    List<ShellFunction> functions = depth > Bash.MAX_NESTING ? null : left.remove(name);
    for (ShellFunction function : functions == null ? List.<ShellFunction>of() : functions) {
      Matcher word = WORD.matcher(function.source().textAt(function.definition().span()));
      while (!left.isEmpty() && word.find()) {
        visit(word.group(), left, ordered, depth + 1);
      }
      ordered.addFirst(function);
    }
  }

  /**
   * Does one piece of work on a budget of its own. If that fails, it reports why and returns null.
   */
  private @Nullable ExitStates attempt(CallFrame frame, Span span, Supplier<ExitStates> work) {
    String why = "the analysis ran past its budget of steps";
    try {
      if (context.budget.total() < TOTAL_STEPS) {
        return work.get();
      }
    } catch (AnalysisStack.TooSmallException tooSmall) {
      throw tooSmall;
    } catch (AnalysisBudget.ExhaustedException exhausted) {
      functions.forgetUnfinishedCalls();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError fault) {
      why = "internal error in hostgate: " + CommandAnalyzer.describe(fault);
    } finally {
      context.budget.renew();
      context.firedTraps.clear();
    }
    if (!gaveUp) {
      collector.add(ScriptFinding.Kind.UNRESOLVED, "bash", why, frame, span);
    }
    gaveUp = context.budget.total() >= TOTAL_STEPS;
    collector.add(ScriptFinding.Kind.UNREAD, "bash", frame.source().textAt(span), frame, span);
    return null;
  }
}
