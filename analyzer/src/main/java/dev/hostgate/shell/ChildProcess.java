package dev.hostgate.shell;

import dev.hostgate.program.FileRef;
import dev.hostgate.program.Launch;
import dev.hostgate.shell.state.Binding;
import dev.hostgate.shell.state.Content;
import dev.hostgate.shell.state.Definitions;
import dev.hostgate.shell.state.Scope;
import dev.hostgate.shell.state.Slot;
import dev.hostgate.shell.state.State;
import dev.hostgate.shell.state.Table;
import dev.hostgate.text.Text;
import dev.hostgate.workspace.GuessedCalls;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A program that another one starts. */
final class ChildProcess implements Launch {
  private final Invocation parent;
  private final List<Text> argv;
  private Table<Binding> variables = Table.empty();
  private boolean sealed;
  private @Nullable String unknownVariables;
  private @Nullable Text folder;
  private @Nullable Text input;
  private @Nullable Text attached;
  private @Nullable String step;

  ChildProcess(Invocation parent, List<Text> argv) {
    this.parent = parent;
    this.argv = List.copyOf(argv);
  }

  @Override
  public Launch env(String name, Text value) {
    variables = variables.with(name, Binding.exported(value.asOneWord()));
    return this;
  }

  @Override
  public Launch unset(String name) {
    variables = variables.with(name, Binding.UNSET);
    return this;
  }

  @Override
  public Launch clearEnv() {
    variables = Table.empty();
    sealed = true;
    return this;
  }

  @Override
  public Launch unknownEnv(String source) {
    unknownVariables = source;
    return this;
  }

  @Override
  public Launch in(FileRef where) {
    Text path = where.path();
    folder = path.isKnown() ? Text.of(parent.world().run.disk.canonical(path.chars())) : path;
    return env("PWD", path);
  }

  @Override
  public Launch stdin(Text text) {
    input = text;
    return this;
  }

  @Override
  public Launch attach(Text text) {
    attached = text;
    return this;
  }

  @Override
  public Launch via(String next) {
    step = step == null ? next : step + ", " + next;
    return this;
  }

  @Override
  public void exec() {
    run();
    parent.print(Text.EMPTY);
  }

  @Override
  public void run() {
    start(frame(), parent.world().state);
  }

  @Override
  public void runPerhaps() {
    World world = parent.world();
    State before = world.state;
    run();
    world.state = before.with(before.effects().merge(world.state.effects(), false));
  }

  @Override
  public Text output() {
    return parent.world().pickText("output", possibleOutputs());
  }

  @Override
  public List<Text> possibleOutputs() {
    World world = parent.world();
    String pipe = Streams.name(world.run, world.frame, world.span, "output");
    start(frame(), Streams.pipeOutput(world.state, pipe));
    Slot<Content> printed = world.state.effects().streams().get(pipe);
    world.state = world.state.with(world.state.effects().withoutStream(pipe));
    return printed == null
        ? List.of(Text.EMPTY)
        : printed.values().stream()
            .map(each -> world.files().text(each).asOneWord())
            .distinct()
            .toList();
  }

  @Override
  public void delegate() {
    Frame frame = frame();
    start(
        frame.owner() == null ? frame.ownedBy(parent.invokedAs().toString()) : frame,
        parent.world().state);
  }

  private Frame frame() {
    World world = parent.world();
    return world.frame.enter(world.span, world.frame.source(), step, null);
  }

  private void start(Frame frame, State outer) {
    if (argv.isEmpty()) {
      return;
    }
    World world = parent.world();
    world.run.budget.steps(4 + argv.size() / 4);
    State state = state(outer);
    Supplier<Outcome> process =
        () ->
            world.run.interpreter.nested(
                frame,
                world.span,
                state,
                4,
                () -> World.explore(world.run, frame, world.span, state, this::runIn));
    if (step != null && GuessedCalls.isStep(step)) {
      // It may never run, so what it would write must not mislead the rest of the command.
      world.once(process);
    } else {
      world.adopt(process);
    }
  }

  private State state(State outer) {
    State state = folder == null ? outer : outer.withCwd(folder);
    return sealed
        ? state.with(new Scope(Scope.Kind.SEALED, variables, null)).with(Definitions.NONE)
        : state.with(state.scope().push(Scope.Kind.PROCESS, variables));
  }

  private Outcome runIn(World child) {
    if (unknownVariables != null) {
      child.variables().doubtExports(unknownVariables);
    }
    if (input != null) {
      new Redirections(child).openForReading("0", List.of(new Content.Literal(input)), true);
    }
    if (attached != null) {
      String descriptor = Disk.name(ATTACHED.chars());
      new Redirections(child)
          .openForReading(descriptor, List.of(new Content.Literal(attached)), true);
    }
    Invocation call = new Invocation(child, argv);
    DeclaredHosts outer = child.run.declared;
    try {
      DeclaredHosts.enter(call);
      return Programs.run(call);
    } finally {
      child.run.declared = outer;
    }
  }
}
