package dev.hostgate.shell;

import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.shell.state.Source;
import dev.hostgate.shell.state.State;
import dev.hostgate.text.Hole;
import dev.hostgate.text.Text;
import java.util.function.Supplier;

/** Runs whole shell texts: the command itself, and the scripts and strings that it leads to. */
final class Scripts {
  private static final int MAX_RECURSION = 16;

  /** Nested text takes about this many times the stack of a nested command. */
  private static final int TEXT_DEPTH = 4;

  private Scripts() {}

  /** Runs the analysed command as {@code bash -c} does. */
  static void runCommand(Run run, Frame frame, Script script, State initial) {
    Span all = new Span(0, script.parsedEnd());
    State state = initial;
    if (ShellProcess.hasStartup(run.workspace.environment())) {
      state = World.explore(run, frame, all, initial, ShellProcess::startUp).end();
    }
    Outcome outcome = runLines(run, frame, script, state == null ? initial : state, true);
    endProcess(
        run,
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
  static Outcome runText(
      World world, String program, Frame frame, State state, boolean readsAliases) {
    Run run = world.run;
    Text text = frame.source().text();
    if (holdsUnknownCode(text)) {
      world.reportOpaque(program);
    }
    Script script = run.parse(run.survey == null ? text.chars() : Outside.namingArrays(text));
    Outcome outcome =
        run.interpreter.nested(
            frame,
            new Span(0, 0),
            state,
            TEXT_DEPTH,
            () -> runLines(run, frame, script, state, readsAliases));
    SyntaxError error = script.error();
    if (error == null || outcome.next() == null) {
      return outcome;
    }
    String place = frame.source().locate(new Span(error.offset(), error.offset()));
    String where = place == null ? "the text given to " + program : place;
    world.reportUnresolved(program, "syntax error in " + where + ": " + error.message(), null);
    String rest = text.chars().substring(script.parsedEnd());
    world.reportUnread(program, rest);
    return outcome.withEnds(outcome.next(), outcome.next());
  }

  /** Tells whether a hole in shell text may be commands of its own. */
  static boolean holdsUnknownCode(Text text) {
    return text.indexOf(Hole.ANY.mark()) >= 0 || text.maySplit();
  }

  /**
   * Calls a function or a script, unless it is running too often already. A recursive call in a
   * branch that its condition rules out is where the recursion ends.
   */
  static Outcome unlessRecursive(
      World world, Object routine, State state, String why, Supplier<Outcome> call) {
    int running = world.frame.activations(routine);
    if (running > 0 && !state.reachable()) {
      return Outcome.either(state);
    }
    if (running >= (world.run.budget.allowsPrecision() ? MAX_RECURSION : 2)) {
      return world.run.interpreter.skip(
          world.frame, world.span, state, why + " too often to be followed");
    }
    return call.get();
  }

  /** Ends a subshell or a shell, and returns that as its parent sees it. */
  static Outcome endProcess(Run run, Frame frame, Span span, Outcome outcome, State parent) {
    State end = outcome.end();
    if (end == null) {
      return Outcome.either(parent);
    }
    State after = parent.with(Traps.atEnd(run, frame, span, end).effects());
    boolean exact = outcome.jumps().isEmpty() && end.definitions().options().get("errexit") == null;
    return exact
        ? outcome.map(state -> state.reachable() ? after : after.ruledOut())
        : Outcome.either(after);
  }

  /** Expands text as if it were a heredoc's body, which runs the substitutions in it. */
  static Text expand(World world, Text text) {
    if (text.indexOf('$') < 0 && text.indexOf('`') < 0) {
      return text;
    }
    Run run = world.run;
    run.budget.characters(Budget.PARSE_COST * text.length());
    Frame frame = world.frame.enter(world.span, Source.string(text, Text.EMPTY), null, null);
    Span all = new Span(0, text.length());
    Supplier<Outcome> expansion =
        () ->
            World.explore(
                run,
                frame,
                all,
                world.state,
                inner -> {
                  inner.expansion().text(Bash.parseExpansions(text.chars()));
                  return Outcome.ok(inner.state);
                });
    world.include(() -> run.interpreter.nested(frame, all, world.state, 2 * TEXT_DEPTH, expansion));
    return Text.unknown("text that bash expands a second time");
  }

  /** Like {@link #expand}, but keeps the value of a subscript that is a plain variable. */
  static Text expandSubscript(World world, Text subscript) {
    String name = subscript.chars().replaceFirst("^\"?\\$\\{?(\\w++)}?\"?$", "$1");
    if (name.equals(subscript.chars())) {
      return expand(world, subscript);
    }
    return Text.join("", Reference.of(name, null, false).values(world));
  }

  private static Outcome runLines(
      Run run, Frame frame, Script script, State state, boolean readsAliases) {
    Outcome outcome = Outcome.ok(state);
    for (Command line : script.lines()) {
      State before = run.interpreter.next(outcome);
      if (before == null) {
        break;
      }
      Frame reading = readsAliases ? frame.withAliases(Aliases.inForce(before)) : frame;
      outcome = outcome.onlyJumps().join(run.interpreter.exec(line, before, reading));
    }
    return outcome;
  }
}
