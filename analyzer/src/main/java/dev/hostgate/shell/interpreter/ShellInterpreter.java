package dev.hostgate.shell.interpreter;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.AnalysisStack;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.FlowHandler;
import dev.hostgate.shell.execution.Handlers;
import dev.hostgate.shell.execution.Interpreter;
import dev.hostgate.shell.expansion.ArithmeticEvaluator;
import dev.hostgate.shell.expansion.ConditionEvaluator;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.DescriptorTarget;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellDefinitions;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.tool.api.TaughtCommand;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Walks the syntax tree. From a command and the state before it, it computes the states in which
 * the command may end.
 */
public final class ShellInterpreter implements Interpreter {
  private final AnalysisContext context;

  private ShellInterpreter(AnalysisContext context) {
    this.context = context;
  }

  /** Starts an analysis that this interpreter carries out. */
  public static AnalysisContext newContext(
      Workspace workspace, List<TaughtCommand> taught, AnalysisStack stack, Handlers handlers) {
    return new AnalysisContext(workspace, taught, stack, handlers, ShellInterpreter::new);
  }

  @Override
  public ExitStates runText(
      ExecutionPath execution, String program, CallFrame frame, ShellState state) {
    return ShellTextRunner.runText(execution, program, frame, state, true);
  }

  @Override
  public ExitStates runWithoutFunctions(ExecutionPath execution, List<PartialString> argv) {
    return SimpleCommands.withoutFunctions(new SimpleCommandCall(execution, argv));
  }

  @Override
  public ExitStates exec(Command command, ShellState state, CallFrame frame) {
    if (command instanceof Command.Sequence sequence) {
      return sequence(sequence.commands(), state, frame);
    }
    if (command instanceof Command.AndOr chain) {
      return andOr(chain, state, frame);
    }
    if (command instanceof Command.Pipeline pipeline) {
      ExitStates outcome = pipeline(pipeline.stages(), state, frame);
      return pipeline.negated() ? outcome.negated() : outcome;
    }
    context.handlers.findings().starting(frame, command.span());
    return context.nesting.nested(
        frame, command.span(), state, 1, () -> dispatch(command, state, frame));
  }

  private ExitStates dispatch(Command command, ShellState state, CallFrame frame) {
    if (command instanceof Command.Simple simple) {
      return SimpleCommands.run(context, simple, state, frame);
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
      return new LoopRun(context, frame).runWhile(loop, state);
    }
    if (command instanceof Command.ForArithmetic loop) {
      return new LoopRun(context, frame).runArithmetic(loop, state);
    }
    if (command instanceof Command.FunctionDefinition definition) {
      ShellDefinitions defined = state.definitions();
      ShellFunction function =
          new ShellFunction(definition, frame.source(), frame.aliases(), false);
      context.handlers.flow().functionDefined(function);
      boolean exported = FunctionCalls.isExported(state, definition.name());
      return ExitStates.ok(
          state.with(
              defined.withFunctions(
                  defined
                      .functions()
                      .with(definition.name(), exported ? function.export() : function))));
    }
    return ExecutionPath.explore(context, frame, command.span(), state, expandingStep(command));
  }

  /** Returns the work for a command that expands words, and so needs an {@link ExecutionPath}. */
  private Function<ExecutionPath, ExitStates> expandingStep(Command command) {
    if (command instanceof Command.Redirected redirected) {
      return execution -> {
        new Redirections(execution).apply(redirected.redirects(), true);
        return exec(redirected.body(), execution.state, execution.frame);
      };
    }
    if (command instanceof Command.ForEach loop) {
      return execution -> new LoopRun(context, execution.frame).runForEach(loop, execution);
    }
    if (command instanceof Command.Case selection) {
      return execution -> CaseCommand.run(selection, execution);
    }
    if (command instanceof Command.Test test) {
      return execution -> ConditionEvaluator.run(test.condition(), execution);
    }
    if (command instanceof Command.Arithmetic arithmetic) {
      return execution -> ArithmeticEvaluator.test(execution, arithmetic.expression());
    }
    if (command instanceof Command.Coproc coproc) {
      return execution -> coproc(coproc, execution);
    }
    return execution -> background(((Command.Background) command).body(), execution);
  }

  private ExitStates sequence(List<Command> commands, ShellState state, CallFrame frame) {
    ExitStates outcome = ExitStates.ok(state);
    for (Command command : commands) {
      ShellState before = next(context, outcome);
      if (before == null) {
        break;
      }
      outcome = outcome.onlyJumps().join(exec(command, before, frame));
    }
    return outcome;
  }

  /** Like {@link ExitStates#next}, but charges the budget for merging the two states. */
  @SuppressWarnings("ReferenceEquality") // Identical states cost nothing to merge.
  static @Nullable ShellState next(AnalysisContext context, ExitStates outcome) {
    ShellState ok = outcome.ok();
    if (ok != null && outcome.failed() != null && ok != outcome.failed()) {
      context.budget.steps(ok.size() / 32);
    }
    return outcome.next();
  }

  private ExitStates andOr(Command.AndOr chain, ShellState state, CallFrame frame) {
    ExitStates outcome = exec(chain.first(), state, frame);
    Span tested = chain.first().span();
    for (Command.Link link : chain.rest()) {
      ShellState before = outcome.branch(link.onSuccess());
      if (before != null) {
        ExitStates skipped =
            link.onSuccess()
                ? outcome.withEnds(null, outcome.failed())
                : outcome.withEnds(outcome.ok(), null);
        context.budget.steps(before.size() / 32);
        outcome =
            skipped.join(branch(context, link.command(), before, frame, state, List.of(tested)));
      }
      tested = new Span(tested.start(), link.command().span().end());
    }
    return outcome;
  }

  private ExitStates conditional(Command.If conditional, ShellState state, CallFrame frame) {
    ExitStates outcome = ExitStates.NONE;
    ExitStates test = ExitStates.failed(state);
    List<Span> tested = new ArrayList<>();
    for (Command.Branch branch : conditional.branches()) {
      ShellState untaken = test.branch(false);
      if (untaken == null) {
        return outcome;
      }
      context.budget.steps(untaken.size() / 32);
      test = exec(branch.condition(), untaken, frame);
      tested.add(branch.condition().span());
      outcome = outcome.join(test.onlyJumps());
      ShellState taken = test.branch(true);
      if (taken != null) {
        outcome = outcome.join(branch(context, branch.body(), taken, frame, state, tested));
      }
    }
    ShellState untaken = test.branch(false);
    if (conditional.otherwise() == null || untaken == null) {
      return outcome.join(ExitStates.NONE.withEnds(test.failed(), null));
    }
    return outcome.join(branch(context, conditional.otherwise(), untaken, frame, state, tested));
  }

  /**
   * Runs a branch. It leads nowhere if conditions that the {@link FlowHandler} trusts rule it out.
   *
   * @param untested the state before the conditions, which stand at {@code tested}
   */
  static ExitStates branch(
      AnalysisContext context,
      Command body,
      ShellState start,
      CallFrame frame,
      ShellState untested,
      List<Span> tested) {
    ExitStates outcome = context.interpreter.exec(body, start, frame);
    boolean ends =
        untested.reachable()
            && !start.reachable()
            && tested.stream()
                .allMatch(span -> context.handlers.flow().trustsCondition(frame, untested, span));
    return ends ? ExitStates.NONE : outcome;
  }

  @Override
  public ExitStates subshell(Command body, ShellState state, CallFrame frame) {
    ShellState forked =
        state
            .with(state.definitions().withTraps(ValueTable.empty()))
            .withFlow(state.reachable(), false);
    ExitStates outcome = exec(body, forked, frame);
    return ShellTextRunner.endProcess(context, frame, body.span(), outcome, state);
  }

  private ExitStates pipeline(List<Command> stages, ShellState state, CallFrame frame) {
    if (stages.size() <= 1) {
      return sequence(stages, state, frame);
    }
    ShellState shell = state;
    String input = null;
    ExitStates last = ExitStates.NONE;
    for (int i = 0; i < stages.size(); i++) {
      Command stage = stages.get(i);
      ShellState forked = input == null ? shell : DescriptorStreams.attach(shell, "0", input);
      String output =
          i == stages.size() - 1 ? null : DescriptorStreams.name(context, frame, stage.span(), "|");
      if (output != null) {
        forked = DescriptorStreams.pipeOutput(forked, output);
      }
      last = subshell(stage, forked, frame);
      ShellState end = last.next();
      shell = end == null ? shell : shell.with(end.effects());
      if (output == null && state.definitions().options().get("lastpipe") != null) {
        last = last.join(exec(stage, forked, frame));
      } else if (output == null && state.definitions().options().get("pipefail") != null) {
        last = last.join(ExitStates.failed(shell));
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
  private ExitStates background(Command body, ExecutionPath execution) {
    ShellState before = execution.state;
    ShellState end = execution.runOnce(() -> subshell(body, before, execution.frame)).next();
    if (end != null) {
      execution.state = before.with(before.effects().merge(end.effects(), false));
    }
    return ExitStates.ok(execution.state);
  }

  private ExitStates coproc(Command.Coproc coproc, ExecutionPath execution) {
    ValueTable<DescriptorTarget> descriptors = execution.state.descriptors();
    execution.state = execution.state.withDescriptors(descriptors.without("0").without("1"));
    background(coproc.body(), execution);
    execution.state = execution.state.withDescriptors(descriptors);
    execution
        .variables()
        .makeUnknown(coproc.name() == null ? "COPROC" : coproc.name(), "a coprocess");
    return ExitStates.ok(execution.state);
  }
}
