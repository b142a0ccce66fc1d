package dev.hostgate.shell.builtin;

import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.expansion.ConditionEvaluator;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.value.PartialString;
import java.util.List;

/** The builtins {@code test} and {@code [}. */
final class TestBuiltin {
  private TestBuiltin() {}

  static ExitStates run(ShellCall call) {
    List<PartialString> args = call.args();
    Boolean truth = null;
    boolean bracket = call.program().equals("[");
    if (args.stream().noneMatch(PartialString::maySplit) && (!bracket || endsWithBracket(args))) {
      truth =
          ConditionEvaluator.test(
              bracket ? args.subList(0, args.size() - 1) : args, call.execution());
    }
    return ExitStates.of(truth, call.execution().state);
  }

  private static boolean endsWithBracket(List<PartialString> args) {
    return !args.isEmpty() && args.get(args.size() - 1).is("]");
  }
}
