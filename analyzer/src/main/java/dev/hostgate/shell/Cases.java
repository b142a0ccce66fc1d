package dev.hostgate.shell;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.shell.state.State;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code case} command. Every arm is analysed, also one that the subject rules out. */
final class Cases {
  private Cases() {}

  static Outcome run(Command.Case selection, World world) {
    world.narrowing = true;
    Text subject = world.expansion().text(selection.subject());
    // All patterns first: a choice made after an arm had run would have it run again.
    List<Boolean> mayMatch = new ArrayList<>();
    List<Boolean> mustMatch = new ArrayList<>();
    for (Command.Arm arm : selection.arms()) {
      Boolean matches = matches(arm, subject, world);
      mayMatch.add(matches == null || matches);
      mustMatch.add(matches != null && matches);
    }
    Outcome outcome = Outcome.NONE;
    State testing = world.state;
    State falling = null;
    for (int i = 0; i < selection.arms().size(); i++) {
      Command.Arm arm = selection.arms().get(i);
      State start = State.joinPaths(mayMatch.get(i) ? testing : null, falling);
      testing = mustMatch.get(i) ? null : testing;
      world.run.budget.steps(1 + world.state.size() / 32);
      Outcome ran =
          world.run.interpreter.branch(
              arm.body(),
              start == null ? world.state.ruledOut() : start,
              world.frame,
              world.state,
              List.of(selection.subject().span()));
      boolean stops = arm.end() == Command.ArmEnd.STOP || i == selection.arms().size() - 1;
      outcome = outcome.join(stops ? ran : ran.onlyJumps());
      falling = !stops && arm.end() == Command.ArmEnd.FALL_THROUGH ? ran.next() : null;
      if (!stops && arm.end() == Command.ArmEnd.TEST_NEXT) {
        testing = State.joinPaths(testing, ran.next());
      }
    }
    return outcome.join(Outcome.either(testing));
  }

  private static @Nullable Boolean matches(Command.Arm arm, Text subject, World world) {
    Boolean any = false;
    for (Word pattern : arm.patterns()) {
      any =
          Conditions.or(
              any, Conditions.matches(world, subject, world.expansion().pattern(pattern)));
    }
    return any;
  }
}
