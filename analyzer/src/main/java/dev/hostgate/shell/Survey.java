package dev.hostgate.shell;

import dev.hostgate.finding.Sighting;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.program.TaughtCommand;
import dev.hostgate.shell.state.Binding;
import dev.hostgate.shell.state.Content;
import dev.hostgate.shell.state.Effects;
import dev.hostgate.shell.state.Scope;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.Slot;
import dev.hostgate.shell.state.Source;
import dev.hostgate.shell.state.State;
import dev.hostgate.shell.state.Table;
import dev.hostgate.text.Text;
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
 * Analyses shell text that someone else will run, at some other time. Unlike {@link Analyzer} it
 * takes the environment and the arguments for unknown (see {@link Outside}), places each finding in
 * the file that holds it, and also runs the functions that nothing calls.
 */
public final class Survey {
  /** The steps of one survey, all lines and functions together. Each has {@link Budget#STEPS}. */
  private static final long TOTAL_STEPS = 5L * Budget.STEPS;

  private static final Pattern WORD = Pattern.compile("[\\w:.+-]++");

  /**
   * What a survey found.
   *
   * @param sourced the files that the steps included
   * @param called the functions of other files that were called, each as {@link #function} names it
   * @param unfinished the sourced files that need a survey of their own: see {@link LargeLibraries}
   */
  public record Result(
      List<Sighting> sightings, Set<String> sourced, Set<String> called, Set<String> unfinished) {}

  private final Run run;
  private final Sightings sightings = new Sightings();

  /** The total is spent, which is said once. */
  private boolean gaveUp;

  private Survey(Workspace workspace, List<TaughtCommand> taught, Stack stack) {
    run = new Run(workspace, taught, stack);
    run.survey = sightings;
  }

  /** Follows the steps in turn. A fault inside the analysis is reported, never thrown. */
  public static Result of(List<Step> steps, Workspace workspace, List<TaughtCommand> taught) {
    return Stack.withEnough(stack -> new Survey(workspace, taught, stack).follow(steps));
  }

  /** Makes a thread with so large a stack that no survey on it has to start again on another. */
  public static Thread newThread(Runnable task) {
    return new Stack.LargeThread(task, "hostgate-survey");
  }

  /** Names the function whose definition starts at {@code offset} of a file. */
  public static String function(String file, int offset) {
    return file + ":" + offset;
  }

  private Result follow(List<Step> steps) {
    State state = State.initial(run.workspace.cwd());
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      State end = follow(i, step, state);
      if (step.isolated() || i == steps.size() - 1 || steps.get(i + 1).isolated()) {
        runUncalled(end);
      }
      state = step.isolated() ? state.with(end.effects()) : end;
    }
    return sightings.result();
  }

  private State follow(int index, Step step, State before) {
    String file = step.file();
    Text path = Text.of(file == null ? "bash" : Disk.child(run.workspace.cwd(), file));
    Source source =
        file == null
            ? Source.string(step.code(), Text.EMPTY)
            : Source.script(step.code(), file, path);
    sightings.begin(index, source);
    Scope global = before.scope();
    Table<Binding> variables =
        global
            .variables()
            .with("0", Binding.of(path))
            .with(Variables.POSITIONALS, Outside.arguments("the script"));
    State state = before.with(global.replace(global, variables));
    if (!step.setup().isEmpty()) {
      state = runLines(Frame.of(Source.string(step.setup(), Text.EMPTY)), state, true);
      state = state.with(confirmed(before.effects(), state.effects()));
    }
    Frame frame = Frame.of(source);
    State end = runLines(frame, state, step.isolated());
    Span start = new Span(0, 0);
    attempt(frame, start, () -> Outcome.ok(Traps.atEnd(run, frame, start, end)));
    return end.with(end.definitions().withTraps(Table.empty()));
  }

  /** What a setup writes, as for COPY, is certainly there. Each doubt would double the work. */
  private static Effects confirmed(Effects before, Effects after) {
    Effects certain = after;
    for (String path : after.files().names()) {
      Slot<Content> now = after.files().get(path);
      if (now != null && !now.mayBeAbsent() && !now.equals(before.files().get(path))) {
        certain = certain.withConfirmedFile(path, now.values());
      }
    }
    return certain;
  }

  /** Returns the state after the last line that is reached, without those of earlier exits. */
  private State runLines(Frame frame, State before, boolean endsAtExit) {
    String text = frame.source().text().chars();
    sightings.reading(text);
    Script script = Bash.parse(text, Budget.NODES);
    SyntaxError error = script.error();
    State state = before;
    boolean exited = false;
    for (Command line : withoutBraces(script.lines())) {
      State start = state;
      Frame reading = frame.withAliases(Aliases.inForce(start));
      Outcome outcome =
          attempt(frame, line.span(), () -> run.interpreter.exec(line, start, reading));
      State next = outcome == null ? start : outcome.next();
      exited |= next == null && endsAtExit;
      // A guard may let another caller pass, such as one that sources the file.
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
      sightings.add(Sighting.Kind.SYNTAX_ERROR, "bash", error.message(), frame, new Span(at, at));
    } else if (script.parsedEnd() < text.length()) {
      Span at = new Span(script.parsedEnd(), script.parsedEnd());
      sightings.add(Sighting.Kind.UNRESOLVED, "bash", "the rest is too long to analyse", frame, at);
    }
    if (script.parsedEnd() < text.length()) {
      Span rest = new Span(script.parsedEnd(), text.length());
      sightings.add(Sighting.Kind.UNREAD, "bash", text.substring(rest.start()), frame, rest);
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
      return sequence.commands().stream().anyMatch(Survey::isPlainExit);
    }
    String name =
        line instanceof Command.Simple simple && !simple.words().isEmpty()
            ? simple.words().get(0).plain()
            : null;
    return "exit".equals(name) || "exec".equals(name) || "return".equals(name);
  }

  /**
   * Callers go first, so that a wrapper is seen with the arguments that it is really given. Those
   * that show no sign of the network go last, so that they spend none of the others' steps.
   */
  private void runUncalled(State state) {
    for (List<ShellFunction> batch = sightings.takeUncalled();
        !batch.isEmpty();
        batch = sightings.takeUncalled()) {
      List<ShellFunction> unlikely = new ArrayList<>();
      for (ShellFunction function : callersFirst(batch)) {
        if (sightings.wasCalled(function)) {
          continue;
        }
        if (sightings.reach.mayConnect(function, state, run)) {
          runUncalled(function, state, false);
        } else {
          unlikely.add(function);
        }
      }
      for (ShellFunction function : unlikely) {
        if (!sightings.wasCalled(function)) {
          runUncalled(function, state, true);
        }
      }
    }
  }

  private void runUncalled(ShellFunction function, State state, boolean coarsely) {
    Frame frame = Frame.of(function.source());
    Span span = function.definition().span();
    List<Text> argv = new ArrayList<>(Text.listOf(function.definition().name()));
    argv.addAll(Outside.arguments("the function").elements().values());
    sightings.runningUncalled(span.start(), coarsely);
    attempt(
        frame,
        span,
        () -> {
          Span start = new Span(span.start(), span.start());
          Outcome outcome =
              World.explore(
                  run,
                  frame,
                  start,
                  state.withFlow(true, false),
                  world -> Functions.call(new Invocation(world, argv), function));
          return Scripts.endProcess(run, frame, start, outcome, state);
        });
    sightings.runningUncalled(-1, false);
  }

  private static List<ShellFunction> callersFirst(List<ShellFunction> functions) {
    if (functions.size() == 1) {
      return functions;
    }
    Map<String, List<ShellFunction>> byName = new LinkedHashMap<>();
    for (ShellFunction function : functions) {
      byName.computeIfAbsent(function.definition().name(), name -> new ArrayList<>()).add(function);
    }
    // The reverse of the order in which a depth-first search finishes them.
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

  /** Does one piece of work on a budget of its own; returns null, and says so, if that fails. */
  private @Nullable Outcome attempt(Frame frame, Span span, Supplier<Outcome> work) {
    String why = "the analysis ran past its budget of steps";
    try {
      if (run.budget.total() < TOTAL_STEPS) {
        return work.get();
      }
    } catch (Stack.TooSmallException tooSmall) {
      throw tooSmall;
    } catch (Budget.ExhaustedException exhausted) {
      sightings.forgetUnfinishedCalls();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError fault) {
      why = "internal error in hostgate: " + Analyzer.describe(fault);
    } finally {
      run.budget.renew();
      run.firedTraps.clear();
    }
    if (!gaveUp) {
      sightings.add(Sighting.Kind.UNRESOLVED, "bash", why, frame, span);
    }
    gaveUp = run.budget.total() >= TOTAL_STEPS;
    sightings.add(Sighting.Kind.UNREAD, "bash", frame.source().textAt(span), frame, span);
    return null;
  }
}
