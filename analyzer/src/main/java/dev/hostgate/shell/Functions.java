package dev.hostgate.shell;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.shell.state.Binding;
import dev.hostgate.shell.state.Elements;
import dev.hostgate.shell.state.Scope;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.Slot;
import dev.hostgate.shell.state.Source;
import dev.hostgate.shell.state.State;
import dev.hostgate.shell.state.Table;
import dev.hostgate.text.Text;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds and calls shell functions. */
final class Functions {
  private Functions() {}

  static boolean isExported(State state, String name) {
    Slot<ShellFunction> slot = state.definitions().functions().get(name);
    return slot != null && slot.values().stream().anyMatch(ShellFunction::exported);
  }

  static @Nullable ShellFunction find(World world, Text name) {
    ShellFunction function =
        world.pick(name.chars(), world.state.definitions().functions().get(name.chars()));
    return function != null ? function : imported(world, name.chars());
  }

  static Outcome call(Invocation call, ShellFunction function) {
    Sightings survey = call.world().run.survey;
    if (survey == null) {
      return run(call, function);
    }
    Supplier<Outcome> body = () -> survey.repeats.call(call, function, () -> run(call, function));
    return survey.isOwn(function) ? body.get() : survey.libraries.call(call, function, body);
  }

  private static Outcome run(Invocation call, ShellFunction function) {
    World world = call.world();
    State caller = world.state;
    String name = function.definition().name();
    Table<Binding> locals =
        Table.<Binding>empty().with(Variables.POSITIONALS, Binding.of(Elements.of(call.args())));
    // A break does not reach the caller's loop.
    State entry =
        caller
            .with(caller.scope().push(Scope.Kind.FUNCTION, locals))
            .withFlow(caller.reachable(), false);
    Frame frame =
        world
            .frame
            .enter(world.span, function.source(), "function " + name, function)
            .withAliases(function.aliases())
            .inFunction(name);
    Sightings survey = world.run.survey;
    if (survey != null) {
      survey.entering(function);
    }
    Outcome outcome =
        Scripts.unlessRecursive(
            world,
            function,
            entry,
            "the function " + name + " calls itself",
            () -> world.run.interpreter.exec(function.definition().body(), entry, frame));
    if (survey != null) {
      survey.left();
    }
    return outcome
        .returned()
        .map(end -> end.with(end.scope().pop()).withFlow(end.reachable(), caller.inLoop()));
  }

  /**
   * Returns a function that bash imports from the environment. The command may have unset it, so
   * the program of that name counts as well.
   */
  private static @Nullable ShellFunction imported(World world, String name) {
    Text body = world.variables().exported("BASH_FUNC_" + name + "%%");
    if (body == null || world.either()) {
      return null;
    }
    Text text = Text.of(name + " ").plus(body);
    Script script = world.run.parse(text.chars());
    if (!script.lines().isEmpty()
        && script.lines().get(0) instanceof Command.FunctionDefinition found) {
      return new ShellFunction(found, Source.string(text, Text.EMPTY), Table.empty(), true);
    }
    world.reportOpaque(name);
    return null;
  }
}
