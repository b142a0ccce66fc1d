package dev.hostgate.shell.interpreter;

import dev.hostgate.grammar.tree.Assignment;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.shell.builtin.BuiltinTable;
import dev.hostgate.shell.builtin.TrapBuiltin;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.CommandHandler;
import dev.hostgate.shell.execution.DeclaredHosts;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.expansion.VariableReference;
import dev.hostgate.shell.expansion.WordExpander;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolCatalog;
import dev.hostgate.value.PartialString;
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

  /**
   * These contact nothing, so {@code HOSTGATE_HOSTS} is not reported for them. Some of them are how
   * that variable is unset.
   */
  private static final Set<String> STATE_BUILTINS =
      Set.of("cd", "declare", "export", "local", "readonly", "set", "shift", "unset");

  /** These fail if they cannot write what they print. */
  private static final Set<String> PRINTERS = Set.of("echo", "printf", "cat");

  private SimpleCommands() {}

  static ExitStates run(
      AnalysisContext context, Command.Simple command, ShellState state, CallFrame frame) {
    ExitStates outcome =
        ExecutionPath.explore(
            context, frame, command.span(), state, execution -> run(execution, command));
    return TrapBuiltin.afterCommand(context, frame, command.span(), outcome);
  }

  private static ExitStates run(ExecutionPath execution, Command.Simple command) {
    ExitStates aliased = AliasExpansion.run(execution, command);
    if (aliased != null) {
      return aliased;
    }
    List<PartialString> argv = arguments(execution, command);
    DeclaredHosts outer = execution.context.declaredHosts;
    try {
      return run(execution, command, argv);
    } finally {
      execution.reportDeferred();
      execution.context.declaredHosts = outer;
    }
  }

  private static ExitStates run(
      ExecutionPath execution, Command.Simple command, List<PartialString> argv) {
    boolean permanent = argv.size() == 1 && argv.get(0).is("exec");
    if (argv.isEmpty()) {
      command.assignments().forEach(assignment -> Assignments.perform(execution, assignment));
    }
    if (!command.redirects().isEmpty()) {
      // Redirections come before the assignment that may declare where they lead.
      execution.deferUnresolved();
      if (!argv.isEmpty() && PRINTERS.contains(argv.get(0).chars())) {
        execution.successConfirmsWrites();
      }
    }
    new Redirections(execution).apply(command.redirects(), !permanent);
    if (argv.isEmpty()) {
      return execution.ranSubstitution
          ? ExitStates.either(execution.state)
          : ExitStates.ok(execution.state);
    }
    assignFor(execution, command.assignments(), argv.get(0));
    SimpleCommandCall call = new SimpleCommandCall(execution, argv);
    if (!STATE_BUILTINS.contains(argv.get(0).chars())) {
      DeclaredHosts.enter(call);
    }
    execution.reportDeferred();
    CommandHandler handler = execution.context.handlers.commands();
    ExitStates outcome;
    handler.enteredCommand(execution, argv);
    try {
      outcome = dispatch(call);
    } finally {
      handler.leftCommand();
    }
    if (execution.frame.source().usesLastArgument()) {
      VariableBinding last = VariableBinding.of(argv.get(argv.size() - 1).asOneWord());
      outcome = outcome.map(state -> withGlobal(state, "_", last));
    }
    return outcome;
  }

  /** Runs a function, a builtin or a program, whichever the name finds first. */
  static ExitStates dispatch(SimpleCommandCall call) {
    ShellFunction function = FunctionCalls.find(call.execution(), call.invokedAs());
    return function == null ? withoutFunctions(call) : FunctionCalls.call(call, function);
  }

  static ExitStates withoutFunctions(SimpleCommandCall call) {
    ExitStates outcome = BuiltinTable.run(call);
    return outcome != null ? outcome : ProgramRunner.run(call);
  }

  private static List<PartialString> arguments(ExecutionPath execution, Command.Simple command) {
    String name = command.words().isEmpty() ? null : command.words().get(0).plain();
    execution.narrowing = "[".equals(name) || "test".equals(name);
    execution.valuesIgnored =
        name != null && command.redirects().isEmpty() && ignoresArguments(execution, name);
    List<PartialString> argv = new ArrayList<>();
    for (Word word : command.words()) {
      execution.context.budget.characters(32);
      argv.addAll(new WordExpander(execution).fields(word, !execution.valuesIgnored));
    }
    execution.valuesIgnored = false;
    execution.context.handlers.commands().adjustWords(argv);
    return argv;
  }

  private static boolean ignoresArguments(ExecutionPath execution, String name) {
    if (execution.state.definitions().functions().get(name) != null) {
      return false;
    }
    if (name.equals("echo")) {
      return !new DescriptorStreams(execution).isCaptured("1");
    }
    ToolModel model = BuiltinTable.isAlsoProgram(name) ? null : ToolCatalog.find(name);
    return model != null && !model.readsArguments();
  }

  private static void assignFor(
      ExecutionPath execution, List<Assignment> assignments, PartialString program) {
    if (assignments.isEmpty()) {
      return;
    }
    boolean lasting = SPECIAL_BUILTINS.contains(program.chars()) && execution.option("posix");
    execution.state =
        execution.state.with(
            execution.state.scope().push(VariableScope.Kind.TEMPORARY, ValueTable.empty()));
    execution.onExit(state -> state.with(state.scope().popTemporary()));
    for (Assignment assignment : assignments) {
      PartialString value;
      if (assignment instanceof Assignment.Scalar scalar && scalar.index() == null) {
        value = new WordExpander(execution).value(scalar.value());
        if (scalar.append()) {
          value =
              Assignments.appended(
                  execution, VariableReference.of(scalar.name(), null, false), value);
        }
      } else {
        Assignments.render(execution, assignment);
        value = PartialString.unknown("an array in the environment");
      }
      VariableBinding binding =
          VariableBinding.exported(execution.variables().withOrigin(assignment.name(), value))
              .with(VariableBinding.Attribute.OUTLIVES_COMMAND, lasting);
      VariableScope top = execution.state.scope();
      execution.state =
          execution.state.with(top.replace(top, top.variables().with(assignment.name(), binding)));
    }
  }

  private static ShellState withGlobal(ShellState state, String name, VariableBinding binding) {
    VariableScope global = state.scope().global();
    return state.with(state.scope().replace(global, global.variables().with(name, binding)));
  }
}
