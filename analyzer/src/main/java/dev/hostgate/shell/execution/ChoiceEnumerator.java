package dev.hostgate.shell.execution;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.hostgate.shell.state.ExitStates;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Enumerates every combination of the choices that a deterministic piece of work makes. The work is
 * run once for each combination, and each run replays the choices of the last up to the one that
 * changes.
 */
final class ChoiceEnumerator {
  /** A choice among {@code count} options, or a result that later runs reuse. */
  private static final class Step {
    final int count;
    final @Nullable ExitStates result;
    int taken;

    Step(int count, @Nullable ExitStates result) {
      this.count = count;
      this.result = result;
    }
  }

  private final List<Step> steps = new ArrayList<>(0);
  private int position;
  private long combinations = 1;

  /** Returns the option to take, below {@code count}, in this run. */
  int choose(int count) {
    if (count == 1) {
      return 0;
    }
    combinations = Math.min(combinations * count, Integer.MAX_VALUE);
    if (position == steps.size()) {
      steps.add(new Step(count, null));
    }
    Step step = steps.get(position++);
    checkState(step.count == count, "a replay took another course");
    return step.taken;
  }

  /**
   * Does work that makes no choice of its own. Later runs with the same choices so far reuse its
   * result.
   */
  ExitStates once(Supplier<ExitStates> work) {
    if (position == steps.size()) {
      steps.add(new Step(1, work.get()));
    }
    return requireNonNull(steps.get(position++).result, "a replay took another course");
  }

  /** Returns the product of the counts of this run's choices. */
  long combinations() {
    return combinations;
  }

  /** Prepares the next run; false if there is none left. */
  boolean advance() {
    position = 0;
    combinations = 1;
    while (!steps.isEmpty()) {
      Step last = steps.get(steps.size() - 1);
      if (++last.taken < last.count) {
        return true;
      }
      steps.remove(steps.size() - 1);
    }
    return false;
  }
}
