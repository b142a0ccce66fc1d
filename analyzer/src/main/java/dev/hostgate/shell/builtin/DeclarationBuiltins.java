package dev.hostgate.shell.builtin;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.expansion.VariableReference;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellDefinitions;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableBinding.Attribute;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.shell.words.VariableNames;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Map;

/**
 * The builtins {@code declare}, {@code typeset}, {@code local}, {@code export}, {@code readonly}
 * and {@code unset}. /
 */
final class DeclarationBuiltins {
  private static final OptionTable UNSET =
      OptionTable.of("-f -v -n", OptionTable.Style.STOP_AT_OPERAND);

  /** The attributes that take effect before the value is assigned. */
  private static final Map<Character, Attribute> ATTRIBUTES =
      Map.of(
          'x', Attribute.EXPORTED,
          'i', Attribute.INTEGER,
          'l', Attribute.LOWER_CASE,
          'u', Attribute.UPPER_CASE,
          'A', Attribute.ASSOCIATIVE);

  private final ShellCall call;
  private final ExecutionPath execution;

  /** The option letters after a minus, and those after a plus. */
  private String on = "";

  private String off = "";

  private DeclarationBuiltins(ShellCall call) {
    this.call = call;
    this.execution = call.execution();
  }

  static ExitStates declare(ShellCall call) {
    return new DeclarationBuiltins(call).declare();
  }

  static ExitStates unset(ShellCall call) {
    ExecutionPath execution = call.execution();
    ParsedOptions options = UNSET.parse(call.args());
    for (PartialString name : options.operands()) {
      VariableReference variable =
          options.has("-f") ? null : VariableReference.parse(execution, name);
      boolean function =
          options.has("-f")
              || (!options.has("-v", "-n")
                  && (variable == null || variable.values(execution).isEmpty()));
      if (function) {
        ShellDefinitions defined = execution.state.definitions();
        execution.state =
            execution.state.with(defined.withFunctions(defined.functions().without(name.chars())));
      }
      if (variable != null && options.has("-n")) {
        execution
            .variables()
            .updateOwn(
                variable.name(), old -> old.has(Attribute.REFERENCE) ? VariableBinding.UNSET : old);
      } else if (variable != null) {
        variable.unset(execution);
      } else if (!name.isKnown()) {
        execution.variables().noteUnknownAssignments("unset");
      }
    }
    return ExitStates.ok(execution.state);
  }

  private ExitStates declare() {
    List<PartialString> operands = readOptions();
    String builtin = call.program();
    if (builtin.equals("local") && !execution.variables().isInFunction()) {
      return ExitStates.failed(execution.state);
    }
    if (on.contains("f") || on.contains("F")) {
      operands.forEach(name -> function(name.chars()));
      return ExitStates.either(execution.state);
    }
    if (operands.isEmpty() || (on.contains("p") && !builtin.equals("export"))) {
      call.printUnknown();
      return ExitStates.either(execution.state);
    }
    boolean scoped = !builtin.equals("export") && !builtin.equals("readonly");
    VariableScope scope = execution.state.scope();
    boolean global = on.contains("g");
    // The global variable is meant even where a local one hides it.
    execution.state = global ? execution.state.with(scope.global()) : execution.state;
    operands.forEach(operand -> variable(operand, scoped));
    if (global) {
      execution.state =
          execution.state.with(scope.replace(scope.global(), execution.state.scope().variables()));
    }
    return ExitStates.ok(execution.state);
  }

  private List<PartialString> readOptions() {
    List<PartialString> args = call.args();
    int next = 0;
    while (next < args.size()
        && (args.get(next).startsWith("-") || args.get(next).startsWith("+"))) {
      String arg = args.get(next++).chars();
      if (arg.equals("--")) {
        break;
      }
      on += arg.startsWith("-") ? arg : "";
      off += arg.startsWith("+") ? arg : "";
    }
    if (call.program().equals("export")) {
      off += on.contains("n") ? "x" : "";
      on = on.contains("n") ? on.replace("n", "") : on + "x";
    }
    on += call.program().equals("readonly") ? "r" : "";
    return args.subList(next, args.size());
  }

  private void function(String name) {
    ValueTable<ShellFunction> functions = execution.state.definitions().functions();
    PossibleValues<ShellFunction> possible = functions.get(name);
    if (possible != null && on.contains("x")) {
      PossibleValues<ShellFunction> exported =
          new PossibleValues<>(
              possible.values().stream().map(ShellFunction::export).toList(),
              possible.mayBeAbsent());
      execution.state =
          execution.state.with(
              execution.state.definitions().withFunctions(functions.withValues(name, exported)));
    } else if (possible != null && new DescriptorStreams(execution).isCaptured("1")) {
      // Printing a function is how scripts pass it to a shell under sudo or on another machine.
      ShellFunction function = execution.pick(name, possible.values());
      String text = function.source().textAt(function.definition().span());
      call.print(
          text.contains("<<") || on.contains("F")
              ? PartialString.unknown("a function's text")
              : PartialString.of(text + "\n"));
    }
  }

  private void variable(PartialString operand, boolean scoped) {
    String known = operand.knownPrefix();
    int length = VariableNames.length(known);
    int bracket = known.startsWith("[", length) ? known.indexOf(']', length) : -1;
    int equals = known.indexOf('=', Math.max(length, bracket));
    if ((operand.maySplit() && !operand.contains("=" + Assignments.ARRAY))
        || (equals < 0 && !operand.isKnown())) {
      unknownOperand(operand);
    }
    if (length == 0 || (equals < 0 && !operand.isKnown())) {
      return;
    }
    String name = known.substring(0, length);
    if (scoped) {
      execution.variables().declare(name);
    }
    if (on.contains("x") || on.contains("r")) {
      execution.variables().keepAfterCommand(name);
    }
    if (on.contains("n") || off.contains("n")) {
      execution
          .variables()
          .updateOwn(
              name,
              old ->
                  (equals < 0 ? old : old.withValue(operand.substring(equals + 1)))
                      .with(Attribute.REFERENCE, on.contains("n")));
      return;
    }
    execution.variables().updateAttributes(name, this::withAttributes);
    if (equals >= 0) {
      assign(name, operand, equals);
    }
    if (on.contains("r")) {
      execution.variables().updateAttributes(name, old -> old.with(Attribute.READ_ONLY, true));
    }
  }

  private void unknownOperand(PartialString operand) {
    if (on.contains("x")) {
      execution.variables().noteUnknownExports(operand.source());
    } else {
      execution.variables().noteUnknownAssignments(call.program() + " of " + operand.source());
    }
  }

  private VariableBinding withAttributes(VariableBinding old) {
    VariableBinding binding = old;
    for (Map.Entry<Character, Attribute> attribute : ATTRIBUTES.entrySet()) {
      boolean set = on.indexOf(attribute.getKey()) >= 0;
      if (set || off.indexOf(attribute.getKey()) >= 0) {
        binding = binding.with(attribute.getValue(), set);
      }
    }
    boolean becomesArray = (on.contains("a") || on.contains("A")) && binding.array() == null;
    return becomesArray ? binding.withElements(binding.elements()) : binding;
  }

  private void assign(String name, PartialString operand, int equals) {
    boolean append = operand.chars().charAt(equals - 1) == '+';
    PartialString value = operand.substring(equals + 1);
    boolean written = value.startsWith(Assignments.ARRAY);
    // Bash also reads a quoted "(…)" as a list, and expands it, if the variable is an array.
    if (written
        || (value.startsWith("(")
            && value.endsWith(")")
            && execution.variables().read(name).array() != null)) {
      assignList(
          name,
          PartialString.of(name + (append ? "+=" : "=")).plus(value.substring(written ? 1 : 0)));
      return;
    }
    VariableReference target =
        VariableReference.parse(execution, operand.substring(0, append ? equals - 1 : equals));
    if (target != null) {
      Assignments.assign(execution, target, append, value.asOneWord());
    }
  }

  private void assignList(String name, PartialString assignment) {
    Script script = execution.context.parse(assignment.chars());
    if (script.error() != null
        || script.lines().size() != 1
        || !(script.lines().get(0) instanceof Command.Simple)) {
      execution.variables().assign(name, ArrayElements.unknown("a list that bash cannot parse"));
      return;
    }
    CallFrame frame =
        execution
            .frame
            .enter(execution.span, ShellSource.string(assignment, PartialString.EMPTY), null, null)
            .withinTrap(true);
    execution.runInShell(
        () -> execution.context.interpreter.exec(script.lines().get(0), execution.state, frame));
  }
}
