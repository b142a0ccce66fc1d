package dev.hostgate.shell.interpreter;

import dev.hostgate.shell.execution.DeclaredHosts;
import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.files.FileOverlay;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellDefinitions;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.GuessedCalls;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts a program on behalf of another, with the environment, folder and input that its model
 * sets.
 */
final class ChildProcess implements ChildLaunch {
  private final SimpleCommandCall parent;
  private final List<PartialString> argv;
  private ValueTable<VariableBinding> variables = ValueTable.empty();
  private boolean environmentCleared;
  private @Nullable String unknownVariables;
  private @Nullable PartialString folder;
  private @Nullable PartialString input;
  private @Nullable PartialString attached;
  private @Nullable String step;

  ChildProcess(SimpleCommandCall parent, List<PartialString> argv) {
    this.parent = parent;
    this.argv = List.copyOf(argv);
  }

  @Override
  public ChildLaunch env(String name, PartialString value) {
    variables = variables.with(name, VariableBinding.exported(value.asOneWord()));
    return this;
  }

  @Override
  public ChildLaunch unset(String name) {
    variables = variables.with(name, VariableBinding.UNSET);
    return this;
  }

  @Override
  public ChildLaunch clearEnv() {
    variables = ValueTable.empty();
    environmentCleared = true;
    return this;
  }

  @Override
  public ChildLaunch unknownEnv(String source) {
    unknownVariables = source;
    return this;
  }

  @Override
  public ChildLaunch in(FileRef where) {
    PartialString path = where.path();
    folder =
        path.isKnown()
            ? PartialString.of(parent.execution().context.disk.canonical(path.chars()))
            : path;
    return env("PWD", path);
  }

  @Override
  public ChildLaunch stdin(PartialString text) {
    input = text;
    return this;
  }

  @Override
  public ChildLaunch attach(PartialString text) {
    attached = text;
    return this;
  }

  @Override
  public ChildLaunch via(String next) {
    step = step == null ? next : step + ", " + next;
    return this;
  }

  @Override
  public void exec() {
    run();
    parent.print(PartialString.EMPTY);
  }

  @Override
  public void run() {
    start(frame(), parent.execution().state);
  }

  @Override
  public void runPerhaps() {
    ExecutionPath execution = parent.execution();
    ShellState before = execution.state;
    run();
    execution.state = before.with(before.effects().merge(execution.state.effects(), false));
  }

  @Override
  public PartialString output() {
    return parent.execution().pickText("output", possibleOutputs());
  }

  @Override
  public List<PartialString> possibleOutputs() {
    ExecutionPath execution = parent.execution();
    String pipe =
        DescriptorStreams.name(execution.context, execution.frame, execution.span, "output");
    start(frame(), DescriptorStreams.pipeOutput(execution.state, pipe));
    PossibleValues<WrittenContent> printed = execution.state.effects().streams().get(pipe);
    execution.state = execution.state.with(execution.state.effects().withoutStream(pipe));
    return printed == null
        ? List.of(PartialString.EMPTY)
        : printed.values().stream()
            .map(each -> new FileOverlay(execution).text(each).asOneWord())
            .distinct()
            .toList();
  }

  @Override
  public void delegate() {
    CallFrame frame = frame();
    start(
        frame.owner() == null ? frame.ownedBy(parent.invokedAs().toString()) : frame,
        parent.execution().state);
  }

  private CallFrame frame() {
    ExecutionPath execution = parent.execution();
    return execution.frame.enter(execution.span, execution.frame.source(), step, null);
  }

  private void start(CallFrame frame, ShellState outer) {
    if (argv.isEmpty()) {
      return;
    }
    ExecutionPath execution = parent.execution();
    execution.context.budget.steps(4 + argv.size() / 4);
    ShellState state = state(outer);
    Supplier<ExitStates> process =
        () ->
            execution.context.nesting.nested(
                frame,
                execution.span,
                state,
                4,
                () ->
                    ExecutionPath.explore(
                        execution.context, frame, execution.span, state, this::runIn));
    if (step != null && GuessedCalls.isStep(step)) {
      // It may never run, so what it would write must not mislead the rest of the command.
      execution.runOnce(process);
    } else {
      execution.runProcess(process);
    }
  }

  private ShellState state(ShellState outer) {
    ShellState state = folder == null ? outer : outer.withCwd(folder);
    return environmentCleared
        ? state
            .with(new VariableScope(VariableScope.Kind.GLOBAL_WITHOUT_ENVIRONMENT, variables, null))
            .with(ShellDefinitions.NONE)
        : state.with(state.scope().push(VariableScope.Kind.PROCESS, variables));
  }

  private ExitStates runIn(ExecutionPath child) {
    if (unknownVariables != null) {
      child.variables().noteUnknownExports(unknownVariables);
    }
    if (input != null) {
      new DescriptorStreams(child)
          .openForReading("0", List.of(new WrittenContent.Literal(input)), true);
    }
    if (attached != null) {
      String descriptor = DiskSnapshot.name(ATTACHED.chars());
      new DescriptorStreams(child)
          .openForReading(descriptor, List.of(new WrittenContent.Literal(attached)), true);
    }
    SimpleCommandCall call = new SimpleCommandCall(child, argv);
    DeclaredHosts outer = child.context.declaredHosts;
    try {
      DeclaredHosts.enter(call);
      return ProgramRunner.run(call);
    } finally {
      child.context.declaredHosts = outer;
    }
  }
}
