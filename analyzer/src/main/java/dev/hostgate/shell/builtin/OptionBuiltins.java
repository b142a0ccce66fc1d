package dev.hostgate.shell.builtin;

import com.google.common.primitives.Ints;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.expansion.ParameterExpansion;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.tool.api.ShellStart;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;

/** The builtins {@code set}, {@code shopt} and {@code shift}. */
final class OptionBuiltins {
  private static final OptionTable SHOPT =
      OptionTable.of("-s -u -q -p -o", OptionTable.Style.STOP_AT_OPERAND);

  private OptionBuiltins() {}

  static ExitStates set(ShellCall call) {
    ExecutionPath execution = call.execution();
    List<PartialString> args = call.args();
    boolean replaces = false;
    int next = 0;
    while (!replaces
        && next < args.size()
        && (args.get(next).startsWith("-") || args.get(next).startsWith("+"))) {
      String arg = args.get(next++).chars();
      replaces = arg.equals("--") || (arg.equals("-") && next < args.size());
      for (int i = 1; i < arg.length() && !replaces; i++) {
        boolean named = arg.charAt(i) == 'o' && next < args.size();
        setOption(
            call,
            named ? args.get(next++).chars() : ShellStart.optionName(arg.charAt(i)),
            arg.startsWith("-"));
      }
    }
    if (replaces || next < args.size()) {
      setPositionals(execution, ArrayElements.of(args.subList(next, args.size())));
    } else if (args.isEmpty() || args.get(args.size() - 1).endsWith("o")) {
      call.printUnknown();
    }
    return ExitStates.ok(execution.state);
  }

  static ExitStates shopt(ShellCall call) {
    ParsedOptions options = SHOPT.parse(call.args());
    if (options.has("-s", "-u")) {
      options.operands().forEach(name -> setOption(call, name.chars(), options.has("-s")));
    } else {
      call.printUnknown();
    }
    return ExitStates.either(call.execution().state);
  }

  static ExitStates shift(ShellCall call) {
    ExecutionPath execution = call.execution();
    ArrayElements positionals = execution.variables().positionals();
    List<PartialString> values = positionals.values();
    List<PartialString> args = call.argsAfterDashes();
    Integer count = args.isEmpty() ? Integer.valueOf(1) : Ints.tryParse(args.get(0).chars());
    if (count == null) {
      setPositionals(execution, positionals.madeUncertain("the arguments after a shift"));
      return ExitStates.either(execution.state);
    }
    boolean countUnknown = positionals.firstUncertainKey() != null;
    if (count < 0 || (count > values.size() && !countUnknown)) {
      return ExitStates.failed(execution.state);
    }
    // A value that may be several words is not dropped, since some of those words may remain.
    int dropped = 0;
    while (dropped < count && !values.get(dropped).maySplit()) {
      dropped++;
    }
    setPositionals(execution, ArrayElements.of(values.subList(dropped, values.size())));
    return countUnknown ? ExitStates.either(execution.state) : ExitStates.ok(execution.state);
  }

  private static void setPositionals(ExecutionPath execution, ArrayElements elements) {
    execution.context.budget.steps(elements.byKey().size() / 4);
    execution
        .variables()
        .updateOwn(ShellVariables.POSITIONALS, old -> VariableBinding.of(elements));
  }

  private static void setOption(ShellCall call, String option, boolean on) {
    ExecutionPath execution = call.execution();
    if (option.isEmpty()) {
      return;
    }
    execution.state = execution.state.withOption(option, on);
    if (on && option.equals("posix")) {
      execution.state = execution.state.withOption("expand_aliases", true);
    }
    PartialString prompt =
        on && option.equals("xtrace") ? execution.variables().readOwn("PS4").scalar() : null;
    if (prompt != null) {
      ParameterExpansion.prompt(execution, prompt);
    }
    if (on
        && (option.equals("keyword")
            || option.equals("cdable_vars")
            || option.equals("localvar_inherit"))) {
      call.unresolved("the shell option " + option + " changes what commands mean");
    }
  }
}
