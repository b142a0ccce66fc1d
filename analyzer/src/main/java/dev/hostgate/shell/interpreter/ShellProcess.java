package dev.hostgate.shell.interpreter;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.builtin.CodeBuiltins;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.execution.SpecialVariables;
import dev.hostgate.shell.expansion.SecondExpansion;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellDefinitions;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableBinding.Attribute;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ShellStart;
import dev.hostgate.tool.support.UnknownProgram;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A new shell: it gets the exported variables and functions, runs its code, and ends. */
final class ShellProcess {
  private static final List<String> OPTION_LISTS = List.of("SHELLOPTS", "BASHOPTS");

  private ShellProcess() {}

  static void run(SimpleCommandCall call, ShellStart start) {
    ExecutionPath execution = call.execution();
    execution.context.handlers.commands().shellStarting(call, start);
    ShellSource source = sourceOf(call, start);
    if (source == null) {
      call.opaque();
      UnknownProgram.reportArguments(call, start.arguments());
      return;
    }
    ShellState state = initialState(execution, start);
    execution.runProcess(() -> run(call, start, source, state));
    call.print(PartialString.EMPTY);
  }

  private static ExitStates run(
      SimpleCommandCall call, ShellStart start, ShellSource source, ShellState initial) {
    ExecutionPath execution = call.execution();
    String step =
        source.isScript() ? null : call.program() + (start.command() == null ? "'s input" : " -c");
    CallFrame frame =
        execution
            .frame
            .enter(execution.span, source, step, source.text())
            .inFunction(null)
            .withinTrap(false);
    ShellState started =
        start.isBash()
            ? ExecutionPath.explore(
                    execution.context,
                    execution.frame,
                    execution.span,
                    initial,
                    ShellProcess::startUp)
                .end()
            : null;
    ShellState ready = started == null ? initial : started;
    ExitStates outcome =
        execution.context.nesting.unlessRecursive(
            execution,
            source.text(),
            ready,
            "a script starts itself",
            () -> ShellTextRunner.runText(execution, call.program(), frame, ready, true));
    return ShellTextRunner.endProcess(
        execution.context, frame, new Span(0, 0), outcome, execution.state);
  }

  static boolean hasStartup(Map<String, String> environment) {
    return environment.containsKey("BASH_ENV")
        || OPTION_LISTS.stream().anyMatch(environment::containsKey);
  }

  /** Does what bash does before its first command: takes options from variables, reads BASH_ENV. */
  static ExitStates startUp(ExecutionPath execution) {
    for (String variable : OPTION_LISTS) {
      PartialString options = execution.variables().exported(variable);
      for (PartialString option : options == null ? List.<PartialString>of() : options.split(':')) {
        execution.state = execution.state.withOption(option.chars(), true);
      }
    }
    PartialString startup = execution.variables().exported("BASH_ENV");
    if (startup == null || startup.isEmpty()) {
      return ExitStates.ok(execution.state);
    }
    SimpleCommandCall source =
        new SimpleCommandCall(
            execution,
            List.of(PartialString.of("BASH_ENV"), SecondExpansion.expand(execution, startup)));
    FileRef file = source.fileWithTilde(source.args().get(0));
    return file.exists()
        ? CodeBuiltins.source(source, file, List.of())
        : ExitStates.ok(execution.state);
  }

  private static @Nullable ShellSource sourceOf(SimpleCommandCall call, ShellStart start) {
    if (start.command() != null) {
      return ShellSource.string(start.command().asOneWord(), PartialString.EMPTY);
    }
    PartialString path = start.script();
    if (path == null) {
      PartialString input = call.stdin().read();
      return input == null || (!input.isKnown() && input.length() == 1)
          ? null
          : ShellSource.string(input, PartialString.EMPTY);
    }
    FileRef file = call.file(path);
    FileRef onPath = file.exists() || path.contains("/") ? null : call.which(path.chars());
    PartialString text = (onPath == null ? file : onPath).read();
    // Bash refuses a binary file.
    return text == null || (!text.isKnown() && text.length() == 1) || text.startsWith("\177ELF")
        ? null
        : ShellSource.script(text, (onPath == null ? file : onPath).toString(), path);
  }

  private static ShellState initialState(ExecutionPath execution, ShellStart start) {
    ShellState parent = execution.state;
    ValueTable<VariableBinding> variables = exportedVariables(execution);
    variables =
        variables.with(
            ShellVariables.POSITIONALS, VariableBinding.of(ArrayElements.of(start.arguments())));
    variables = variables.with("0", VariableBinding.of(start.name().asOneWord()));
    if (execution.variables().exported("PWD") == null) {
      variables = variables.with("PWD", VariableBinding.exported(execution.cwd()));
    }
    ShellDefinitions old = parent.definitions();
    ValueTable<PartialString> options = ValueTable.empty();
    for (String marker : List.of(ShellVariables.UNREAD_CODE, ShellVariables.UNKNOWN_EXPORTS)) {
      options = options.withValues(marker, old.options().get(marker));
    }
    for (String option : start.options()) {
      options = options.with(option, PartialString.EMPTY);
    }
    // What is left of a script on standard input is not known to the commands in it.
    boolean readsInput = start.command() == null && start.script() == null;
    return parent
        .withDescriptors(readsInput ? parent.descriptors().without("0") : parent.descriptors())
        .with(new VariableScope(parent.scope().global().kind(), variables, null))
        .with(
            ShellDefinitions.NONE.withOptions(options).withFunctions(exportedFunctions(old, start)))
        .withFlow(parent.reachable(), false);
  }

  private static ValueTable<VariableBinding> exportedVariables(ExecutionPath execution) {
    Set<String> names = new HashSet<>();
    for (VariableScope scope = execution.state.scope(); scope != null; scope = scope.outer()) {
      names.addAll(scope.variables().names());
    }
    names.removeAll(Set.of("IFS", "OPTIND"));
    execution.context.budget.steps(names.size() / 4);
    ValueTable<VariableBinding> variables = ValueTable.empty();
    for (String name : names) {
      List<VariableBinding> passed = new ArrayList<>();
      for (VariableBinding binding : execution.variables().candidates(name, true)) {
        PartialString value = binding.exportedValue();
        VariableBinding inherited =
            value == null
                ? SpecialVariables.preset(
                    name,
                    VariableBinding.UNSET.with(
                        Attribute.FROM_CALLER, binding.has(Attribute.FROM_CALLER)))
                : VariableBinding.exported(value);
        passed.add(inherited.with(Attribute.STALE, binding.has(Attribute.STALE)));
      }
      variables =
          variables.withValues(
              name, new PossibleValues<>(PossibleValues.union(List.of(), passed), false));
    }
    return variables;
  }

  /** A shell called sh may be bash or not, so there the function may be absent. */
  private static ValueTable<ShellFunction> exportedFunctions(
      ShellDefinitions parent, ShellStart start) {
    ValueTable<ShellFunction> functions = ValueTable.empty();
    for (String name : parent.functions().names()) {
      PossibleValues<ShellFunction> possible = parent.functions().get(name);
      List<ShellFunction> all = possible == null ? List.of() : possible.values();
      List<ShellFunction> passed = all.stream().filter(ShellFunction::exported).toList();
      if (possible != null && !passed.isEmpty()) {
        boolean absent = possible.mayBeAbsent() || passed.size() < all.size() || !start.isBash();
        functions = functions.withValues(name, new PossibleValues<>(passed, absent));
      }
    }
    return functions;
  }
}
