package dev.hostgate.shell;

import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.state.Definitions;
import dev.hostgate.shell.state.Descriptor;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.State;
import dev.hostgate.shell.state.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Walks the syntax tree: takes a command and the state before it to the ways it may end. */
final class Interpreter {
  /** Leaves room for a command at the nesting limit. */
  private static final int MAX_DEPTH = 2 * Bash.MAX_NESTING + 20;

  private final Run run;
  private int depth;
  private Span progress = new Span(0, 0);

  Interpreter(Run run) {
    this.run = run;
  }

  /** Returns the part of the analysed command that was last begun. */
  Span progress() {
    return progress;
  }

  /** Returns how many commands enclose the current one. */
  int depth() {
    return depth;
  }

  Outcome exec(Command command, State state, Frame frame) {
    if (command instanceof Command.Sequence sequence) {
      return sequence(sequence.commands(), state, frame);
    }
    if (command instanceof Command.AndOr chain) {
      return andOr(chain, state, frame);
    }
    if (command instanceof Command.Pipeline pipeline) {
      Outcome outcome = pipeline(pipeline.stages(), state, frame);
      return pipeline.negated() ? outcome.negated() : outcome;
    }
    if (frame.source().isCommand()) {
      progress = command.span();
    } else if (run.survey != null) {
      run.survey.at(frame, command.span());
    }
    return nested(frame, command.span(), state, 1, () -> dispatch(command, state, frame));
  }

  /** Does work that lies {@code levels} deeper, unless that is past the limit. */
  Outcome nested(Frame frame, Span span, State state, int levels, Supplier<Outcome> work) {
    if (depth >= MAX_DEPTH) {
      return skip(frame, span, state, "commands call each other too deeply to be followed");
    }
    depth += levels;
    try {
      run.stack.require(depth);
      return work.get();
    } finally {
      depth -= levels;
    }
  }

  /** Leaves out the command at {@code span}, and reports that. */
  Outcome skip(Frame frame, Span span, State state, String why) {
    Span anchor = frame.anchor(span);
    run.report(new Finding.Unresolved("bash", why, null, anchor));
    run.report(new Finding.Unread(frame.source().text().chars(), "bash", anchor));
    return Outcome.either(state);
  }

  private Outcome dispatch(Command command, State state, Frame frame) {
    if (command instanceof Command.Simple simple) {
      return SimpleCommands.run(run, simple, state, frame);
    }
    if (command instanceof Command.Group group) {
      return exec(group.body(), state, frame);
    }
    if (command instanceof Command.Subshell subshell) {
      return subshell(subshell.body(), state, frame);
    }
    if (command instanceof Command.If conditional) {
      return conditional(conditional, state, frame);
    }
    if (command instanceof Command.While loop) {
      return new Loop(run, frame).runWhile(loop, state);
    }
    if (command instanceof Command.ForArithmetic loop) {
      return new Loop(run, frame).runArithmetic(loop, state);
    }
    if (command instanceof Command.FunctionDefinition definition) {
      Definitions defined = state.definitions();
      ShellFunction function =
          new ShellFunction(definition, frame.source(), frame.aliases(), false);
      if (run.survey != null) {
        run.survey.defined(function);
      }
      boolean exported = Functions.isExported(state, definition.name());
      return Outcome.ok(
          state.with(
              defined.withFunctions(
                  defined
                      .functions()
                      .with(definition.name(), exported ? function.export() : function))));
    }
    return World.explore(run, frame, command.span(), state, inWorld(command));
  }

  /** Returns the step for a command that expands words. */
  private Function<World, Outcome> inWorld(Command command) {
    if (command instanceof Command.Redirected redirected) {
      return world -> {
        new Redirections(world).apply(redirected.redirects(), true);
        return exec(redirected.body(), world.state, world.frame);
      };
    }
    if (command instanceof Command.ForEach loop) {
      return world -> new Loop(run, world.frame).runForEach(loop, world);
    }
    if (command instanceof Command.Case selection) {
      return world -> Cases.run(selection, world);
    }
    if (command instanceof Command.Test test) {
      return world -> Conditions.run(test.condition(), world);
    }
    if (command instanceof Command.Arithmetic arithmetic) {
      return world -> Arithmetic.test(world, arithmetic.expression());
    }
    if (command instanceof Command.Coproc coproc) {
      return world -> coproc(coproc, world);
    }
    return world -> background(((Command.Background) command).body(), world);
  }

  private Outcome sequence(List<Command> commands, State state, Frame frame) {
    Outcome outcome = Outcome.ok(state);
    for (Command command : commands) {
      State before = next(outcome);
      if (before == null) {
        break;
      }
      outcome = outcome.onlyJumps().join(exec(command, before, frame));
    }
    return outcome;
  }

  /** Like {@link Outcome#next}, but charges for the merge. */
  @SuppressWarnings("ReferenceEquality") // Identical states cost nothing to merge.
  @Nullable State next(Outcome outcome) {
    State ok = outcome.ok();
    if (ok != null && outcome.failed() != null && ok != outcome.failed()) {
      run.budget.steps(ok.size() / 32);
    }
    return outcome.next();
  }

  private Outcome andOr(Command.AndOr chain, State state, Frame frame) {
    Outcome outcome = exec(chain.first(), state, frame);
    Span tested = chain.first().span();
    for (Command.Link link : chain.rest()) {
      State before = outcome.branch(link.onSuccess());
      if (before != null) {
        Outcome skipped =
            link.onSuccess()
                ? outcome.withEnds(null, outcome.failed())
                : outcome.withEnds(outcome.ok(), null);
        run.budget.steps(before.size() / 32);
        outcome = skipped.join(branch(link.command(), before, frame, state, List.of(tested)));
      }
      tested = new Span(tested.start(), link.command().span().end());
    }
    return outcome;
  }

  private Outcome conditional(Command.If conditional, State state, Frame frame) {
    Outcome outcome = Outcome.NONE;
    Outcome test = Outcome.failed(state);
    List<Span> tested = new ArrayList<>();
    for (Command.Branch branch : conditional.branches()) {
      State untaken = test.branch(false);
      if (untaken == null) {
        return outcome;
      }
      run.budget.steps(untaken.size() / 32);
      test = exec(branch.condition(), untaken, frame);
      tested.add(branch.condition().span());
      outcome = outcome.join(test.onlyJumps());
      State taken = test.branch(true);
      if (taken != null) {
        outcome = outcome.join(branch(branch.body(), taken, frame, state, tested));
      }
    }
    State untaken = test.branch(false);
    if (conditional.otherwise() == null || untaken == null) {
      return outcome.join(Outcome.NONE.withEnds(test.failed(), null));
    }
    return outcome.join(branch(conditional.otherwise(), untaken, frame, state, tested));
  }

  /**
   * Runs a branch, which leads nowhere if {@link ArgumentBranches} rule it out.
   *
   * @param untested the state before the conditions, which stand at {@code tested}
   */
  Outcome branch(Command body, State start, Frame frame, State untested, List<Span> tested) {
    Outcome outcome = exec(body, start, frame);
    boolean ends =
        untested.reachable()
            && !start.reachable()
            && tested.stream()
                .allMatch(span -> ArgumentBranches.decide(run, frame, untested, span));
    return ends ? Outcome.NONE : outcome;
  }

  /** Runs a command in a subshell, of which only the status and what it wrote remain. */
  Outcome subshell(Command body, State state, Frame frame) {
    State forked =
        state.with(state.definitions().withTraps(Table.empty())).withFlow(state.reachable(), false);
    Outcome outcome = exec(body, forked, frame);
    return Scripts.endProcess(run, frame, body.span(), outcome, state);
  }

  private Outcome pipeline(List<Command> stages, State state, Frame frame) {
    if (stages.size() <= 1) {
      return sequence(stages, state, frame);
    }
    State shell = state;
    String input = null;
    Outcome last = Outcome.NONE;
    for (int i = 0; i < stages.size(); i++) {
      Command stage = stages.get(i);
      State forked = input == null ? shell : Streams.attach(shell, "0", input);
      String output = i == stages.size() - 1 ? null : Streams.name(run, frame, stage.span(), "|");
      if (output != null) {
        forked = Streams.pipeOutput(forked, output);
      }
      last = subshell(stage, forked, frame);
      State end = last.next();
      shell = end == null ? shell : shell.with(end.effects());
      if (output == null && state.definitions().options().get("lastpipe") != null) {
        last = last.join(exec(stage, forked, frame));
      } else if (output == null && state.definitions().options().get("pipefail") != null) {
        last = last.join(Outcome.failed(shell));
      }
      if (input != null) {
        String read = input;
        shell = shell.with(shell.effects().withoutStream(read));
        last = last.map(each -> each.with(each.effects().withoutStream(read)));
      }
      input = output;
    }
    return last.map(each -> each.withDescriptors(state.descriptors()));
  }

  /** A background command may have done its writing at any later time, or not yet. */
  private Outcome background(Command body, World world) {
    State before = world.state;
    State end = world.once(() -> subshell(body, before, world.frame)).next();
    if (end != null) {
      world.state = before.with(before.effects().merge(end.effects(), false));
    }
    return Outcome.ok(world.state);
  }

  private Outcome coproc(Command.Coproc coproc, World world) {
    Table<Descriptor> descriptors = world.state.descriptors();
    world.state = world.state.withDescriptors(descriptors.without("0").without("1"));
    background(coproc.body(), world);
    world.state = world.state.withDescriptors(descriptors);
    world.variables().forget(coproc.name() == null ? "COPROC" : coproc.name(), "a coprocess");
    return Outcome.ok(world.state);
  }
}
