package dev.hostgate.shell;

import dev.hostgate.grammar.tree.Assignment;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.program.Catalogue;
import dev.hostgate.program.Model;
import dev.hostgate.shell.state.Binding;
import dev.hostgate.shell.state.Scope;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.State;
import dev.hostgate.shell.state.Table;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Runs a simple command: expands it, redirects, assigns, and finds what its name stands for. */
final class SimpleCommands {
  /** In a POSIX shell, an assignment before one of these outlives it. */
  private static final Set<String> SPECIAL_BUILTINS =
      Set.of(
          ":",
          ".",
          "source",
          "eval",
          "exec",
          "export",
          "readonly",
          "set",
          "shift",
          "trap",
          "unset");

  /** These contact nothing, and some of them are how an exported declaration of hosts is ended. */
  private static final Set<String> STATE_BUILTINS =
      Set.of("cd", "declare", "export", "local", "readonly", "set", "shift", "unset");

  /** These fail if they cannot write what they print. */
  private static final Set<String> PRINTERS = Set.of("echo", "printf", "cat");

  private SimpleCommands() {}

  static Outcome run(Run run, Command.Simple command, State state, Frame frame) {
    Outcome outcome =
        World.explore(run, frame, command.span(), state, world -> run(world, command));
    return Traps.afterCommand(run, frame, command.span(), outcome);
  }

  private static Outcome run(World world, Command.Simple command) {
    Outcome aliased = Aliases.run(world, command);
    if (aliased != null) {
      return aliased;
    }
    List<Text> argv = arguments(world, command);
    DeclaredHosts outer = world.run.declared;
    try {
      return run(world, command, argv);
    } finally {
      world.reportDeferred();
      world.run.declared = outer;
    }
  }

  private static Outcome run(World world, Command.Simple command, List<Text> argv) {
    boolean permanent = argv.size() == 1 && argv.get(0).is("exec");
    if (argv.isEmpty()) {
      command.assignments().forEach(assignment -> Assignments.perform(world, assignment));
    }
    if (!command.redirects().isEmpty()) {
      // Redirections come before the assignment that may declare where they lead.
      world.deferUnresolved();
      if (!argv.isEmpty() && PRINTERS.contains(argv.get(0).chars())) {
        world.successConfirmsWrites();
      }
    }
    new Redirections(world).apply(command.redirects(), !permanent);
    if (argv.isEmpty()) {
      return world.substituted ? Outcome.either(world.state) : Outcome.ok(world.state);
    }
    assignFor(world, command.assignments(), argv.get(0));
    Invocation call = new Invocation(world, argv);
    if (!STATE_BUILTINS.contains(argv.get(0).chars())) {
      DeclaredHosts.enter(call);
    }
    world.reportDeferred();
    Sightings survey = world.run.survey;
    Outcome outcome =
        survey == null ? dispatch(call) : survey.commands.during(world, argv, () -> dispatch(call));
    if (world.frame.source().usesLastArgument()) {
      Binding last = Binding.of(argv.get(argv.size() - 1).asOneWord());
      outcome = outcome.map(state -> withGlobal(state, "_", last));
    }
    return outcome;
  }

  /** Runs a function, a builtin or a program, whichever the name finds first. */
  static Outcome dispatch(Invocation call) {
    ShellFunction function = Functions.find(call.world(), call.invokedAs());
    return function == null ? withoutFunctions(call) : Functions.call(call, function);
  }

  static Outcome withoutFunctions(Invocation call) {
    Outcome outcome = Builtins.run(call);
    return outcome != null ? outcome : Programs.run(call);
  }

  private static List<Text> arguments(World world, Command.Simple command) {
    String name = command.words().isEmpty() ? null : command.words().get(0).plain();
    world.narrowing = "[".equals(name) || "test".equals(name);
    world.indifferent =
        name != null && command.redirects().isEmpty() && ignoresArguments(world, name);
    List<Text> argv = new ArrayList<>();
    for (Word word : command.words()) {
      world.run.budget.characters(32);
      argv.addAll(world.expansion().fields(word, !world.indifferent));
    }
    world.indifferent = false;
    if (world.run.survey != null) {
      argv.replaceAll(Outside::inUrl);
    }
    return argv;
  }

  private static boolean ignoresArguments(World world, String name) {
    if (world.state.definitions().functions().get(name) != null) {
      return false;
    }
    if (name.equals("echo")) {
      return !world.streams().isCaptured("1");
    }
    Model model = Builtins.isAlsoProgram(name) ? null : Catalogue.find(name);
    return model != null && !model.readsArguments();
  }

  private static void assignFor(World world, List<Assignment> assignments, Text program) {
    if (assignments.isEmpty()) {
      return;
    }
    boolean lasting = SPECIAL_BUILTINS.contains(program.chars()) && world.option("posix");
    world.state = world.state.with(world.state.scope().push(Scope.Kind.TEMPORARY, Table.empty()));
    world.onExit(state -> state.with(state.scope().popTemporary()));
    for (Assignment assignment : assignments) {
      Text value;
      if (assignment instanceof Assignment.Scalar scalar && scalar.index() == null) {
        value = world.expansion().value(scalar.value());
        if (scalar.append()) {
          value = Assignments.appended(world, Reference.of(scalar.name(), null, false), value);
        }
      } else {
        Assignments.render(world, assignment);
        value = Text.unknown("an array in the environment");
      }
      Binding binding =
          Binding.exported(world.variables().traced(assignment.name(), value))
              .with(Binding.Attribute.LASTING, lasting);
      Scope top = world.state.scope();
      world.state =
          world.state.with(top.replace(top, top.variables().with(assignment.name(), binding)));
    }
  }

  private static State withGlobal(State state, String name, Binding binding) {
    Scope global = state.scope().global();
    return state.with(state.scope().replace(global, global.variables().with(name, binding)));
  }
}
