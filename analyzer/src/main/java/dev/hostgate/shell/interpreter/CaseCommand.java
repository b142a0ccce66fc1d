package dev.hostgate.shell.interpreter;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.expansion.ConditionEvaluator;
import dev.hostgate.shell.expansion.WordExpander;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code case} command. Every arm is analysed, also one that the subject rules out. */
final class CaseCommand {
  private CaseCommand() {}

  static ExitStates run(Command.Case selection, ExecutionPath execution) {
    execution.narrowing = true;
    PartialString subject = new WordExpander(execution).text(selection.subject());
    // All patterns are matched first, because a choice made after an arm had run would make it run
    // again.
    List<Boolean> mayMatch = new ArrayList<>();
    List<Boolean> mustMatch = new ArrayList<>();
    for (Command.Arm arm : selection.arms()) {
      Boolean matches = matches(arm, subject, execution);
      mayMatch.add(matches == null || matches);
      mustMatch.add(matches != null && matches);
    }
    ExitStates outcome = ExitStates.NONE;
    ShellState testing = execution.state;
    ShellState falling = null;
    for (int i = 0; i < selection.arms().size(); i++) {
      Command.Arm arm = selection.arms().get(i);
      ShellState start = ShellState.joinPaths(mayMatch.get(i) ? testing : null, falling);
      testing = mustMatch.get(i) ? null : testing;
      execution.context.budget.steps(1 + execution.state.size() / 32);
      ExitStates ran =
          ShellInterpreter.branch(
              execution.context,
              arm.body(),
              start == null ? execution.state.ruledOut() : start,
              execution.frame,
              execution.state,
              List.of(selection.subject().span()));
      boolean stops = arm.end() == Command.ArmEnd.STOP || i == selection.arms().size() - 1;
      outcome = outcome.join(stops ? ran : ran.onlyJumps());
      falling = !stops && arm.end() == Command.ArmEnd.FALL_THROUGH ? ran.next() : null;
      if (!stops && arm.end() == Command.ArmEnd.TEST_NEXT) {
        testing = ShellState.joinPaths(testing, ran.next());
      }
    }
    return outcome.join(ExitStates.either(testing));
  }

  private static @Nullable Boolean matches(
      Command.Arm arm, PartialString subject, ExecutionPath execution) {
    Boolean any = false;
    for (Word pattern : arm.patterns()) {
      any =
          ConditionEvaluator.or(
              any,
              ConditionEvaluator.matches(
                  execution, subject, new WordExpander(execution).pattern(pattern)));
    }
    return any;
  }
}
