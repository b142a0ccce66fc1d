package dev.hostgate.shell.builtin;

import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.files.FileOverlay;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;

/** The builtins {@code cd}, {@code pushd}, {@code popd} and {@code pwd}. */
final class DirectoryBuiltins {
  /** The variable, under a name that no command can write, that holds the directory stack. */
  private static final String STACK = "directory stack";

  private static final OptionTable OPTIONS =
      OptionTable.of("-L -P -e -@", OptionTable.Style.STOP_AT_OPERAND);

  private DirectoryBuiltins() {}

  static ExitStates cd(ShellCall call) {
    ExecutionPath execution = call.execution();
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> operands = options.operands();
    boolean back = !operands.isEmpty() && operands.get(0).is("-");
    PartialString target =
        operands.isEmpty() || back
            ? execution.variables().value(back ? "OLDPWD" : "HOME")
            : operands.get(0);
    if (target == null || (options.isDoubtful() && !target.maySplit())) {
      return ExitStates.failed(execution.state);
    }
    if (back) {
      call.print(target.plus("\n"));
    }
    ShellState before = execution.state;
    ExitStates changed = change(execution, target.asOneWord(), options.has("-P"));
    return operands.size() > 1 ? changed.join(ExitStates.failed(before)) : changed;
  }

  static ExitStates pushd(ShellCall call) {
    ExecutionPath execution = call.execution();
    call.printUnknown();
    List<PartialString> args = call.argsAfterDashes();
    if (args.size() != 1 || args.get(0).startsWith("+") || args.get(0).startsWith("-")) {
      return rearrangeStack(execution);
    }
    ShellState before = execution.state;
    PartialString here = logical(execution);
    execution
        .variables()
        .updateOwn(
            STACK,
            old ->
                old.withElements(
                    old.elements().with(Long.toString(old.elements().nextIndex()), here)));
    ExitStates changed = change(execution, args.get(0).asOneWord(), false);
    return changed.withEnds(changed.ok(), changed.failed() == null ? null : before);
  }

  static ExitStates popd(ShellCall call) {
    ExecutionPath execution = call.execution();
    call.printUnknown();
    ArrayElements stack = execution.variables().readOwn(STACK).elements();
    if (!call.args().isEmpty() || stack.firstUncertainKey() != null) {
      return rearrangeStack(execution);
    }
    String top = Long.toString(stack.nextIndex() - 1);
    PartialString target = stack.byKey().get(top);
    if (target == null) {
      return ExitStates.failed(execution.state);
    }
    execution.variables().updateOwn(STACK, old -> VariableBinding.of(stack.without(top)));
    return change(execution, target, false);
  }

  static ExitStates pwd(ShellCall call) {
    ExecutionPath execution = call.execution();
    call.print(
        (OPTIONS.parse(call.args()).has("-P") ? execution.cwd() : logical(execution)).plus("\n"));
    return ExitStates.ok(execution.state);
  }

  private static ExitStates rearrangeStack(ExecutionPath execution) {
    String source = "a folder on the directory stack";
    execution
        .variables()
        .updateOwn(STACK, old -> VariableBinding.of(ArrayElements.unknown(source)));
    return change(execution, PartialString.unknown(source), false);
  }

  /**
   * Changes the working folder. One that is not there may have been made by then, so both success
   * and failure are possible.
   */
  private static ExitStates change(
      ExecutionPath execution, PartialString target, boolean physical) {
    ShellState before = execution.state;
    DiskSnapshot disk = execution.context.disk;
    PartialString from = logical(execution);
    PartialString path = inSearchPath(execution, target);
    path = path.startsWith("/") ? path : from.plus("/").plus(path);
    PartialString shown =
        path.isKnown() ? PartialString.of(disk.normalise(path.chars(), physical)) : path;
    PartialString real = path.isKnown() ? PartialString.of(disk.canonical(shown.chars())) : path;
    execution.state = execution.state.withCwd(real);
    execution.variables().updateOwn("OLDPWD", old -> old.withValue(from));
    execution.variables().updateOwn("PWD", old -> old.withValue(physical ? real : shown));
    boolean certain = real.isKnown() && new FileOverlay(execution).isDirectory(real.chars());
    return ExitStates.NONE.withEnds(execution.state, certain ? null : before);
  }

  private static PartialString inSearchPath(ExecutionPath execution, PartialString target) {
    PartialString folders =
        target.startsWith("/") || target.startsWith(".")
            ? null
            : execution.variables().value("CDPATH");
    for (PartialString folder : folders == null ? List.<PartialString>of() : folders.split(':')) {
      PartialString path =
          new FileOverlay(execution)
              .absolute(folder.isEmpty() ? target : folder.plus("/").plus(target));
      if (!path.isKnown() || new FileOverlay(execution).isDirectory(path.chars())) {
        return path;
      }
    }
    return target;
  }

  /**
   * Returns the logical working folder, which keeps the symbolic links through which it was
   * entered.
   */
  private static PartialString logical(ExecutionPath execution) {
    PartialString real = execution.cwd();
    for (VariableBinding binding : execution.variables().candidates("PWD")) {
      PartialString shown = binding.scalar();
      if (shown != null
          && shown.isKnown()
          && shown.startsWith("/")
          && real.is(execution.context.disk.canonical(shown.chars()))) {
        return PartialString.of(shown.chars());
      }
    }
    return real;
  }
}
