package dev.hostgate.shell.builtin;

import com.google.common.primitives.Ints;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ExitStates.Target;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.value.PartialString;
import java.util.List;

/**
 * The builtins {@code exit}, {@code return}, {@code break} and {@code continue}. A misused one may
 * not jump.
 */
final class JumpBuiltins {
  private static final int MAX_LEVELS = 4;

  private JumpBuiltins() {}

  static ExitStates exit(ShellCall call) {
    return unlessMisused(call, ExitStates.jump(Target.EXIT, 0, call.execution().state));
  }

  static ExitStates leaveFunction(ShellCall call) {
    ShellState state = call.execution().state;
    if (call.execution().frame.function() == null) {
      // Bash complains and goes on; other shells end.
      return ExitStates.either(state);
    }
    List<PartialString> args = call.argsAfterDashes();
    Integer status = args.isEmpty() ? null : Ints.tryParse(args.get(0).chars());
    ExitStates ok = ExitStates.jump(Target.RETURN_OK, 0, state);
    ExitStates failed = ExitStates.jump(Target.RETURN_FAILED, 0, state);
    return unlessMisused(
        call, status == null ? ok.join(failed) : (status & 0xff) == 0 ? ok : failed);
  }

  static ExitStates leaveLoop(ShellCall call) {
    ShellState state = call.execution().state;
    if (!state.inLoop()) {
      return ExitStates.either(state);
    }
    Target target = call.program().equals("break") ? Target.BREAK : Target.CONTINUE;
    List<PartialString> args = call.argsAfterDashes();
    Integer levels = args.isEmpty() ? Integer.valueOf(1) : Ints.tryParse(args.get(0).chars());
    if (levels != null && levels > 0) {
      return unlessMisused(call, ExitStates.jump(target, levels, state));
    }
    ExitStates any = ExitStates.jump(Target.BREAK, Integer.MAX_VALUE, state);
    for (int level = 1; level <= MAX_LEVELS; level++) {
      any = any.join(ExitStates.jump(target, level, state));
    }
    return unlessMisused(call, any);
  }

  /** With too many arguments, or --help, bash goes on at the next line. */
  private static ExitStates unlessMisused(ShellCall call, ExitStates jump) {
    List<PartialString> args = call.argsAfterDashes();
    boolean misused =
        args.size() > 1 || args.stream().anyMatch(arg -> arg.maySplit() || arg.is("--help"));
    return misused ? jump.join(ExitStates.failed(call.execution().state)) : jump;
  }
}
