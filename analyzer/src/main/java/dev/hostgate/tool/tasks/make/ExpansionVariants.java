package dev.hostgate.tool.tasks.make;

import java.util.HashMap;
import java.util.Map;

/** Goes through the ways to expand one text, whose variables may each have several values. */
final class ExpansionVariants {
  private static final int MAX_COMBINATIONS = 32;

  private final boolean everyCombination;
  private final Map<String, Integer> taken = new HashMap<>(0);
  private int count = 1;
  private int current;
  private int combinations = 1;

  /**
   * @param everyCombination if false, the first values of all variables go together, then the
   *     second ones, and so on
   */
  ExpansionVariants(boolean everyCombination) {
    this.everyCombination = everyCombination;
  }

  /** Takes one of several options, the same for the same key; -1 if there are too many ways. */
  int choose(String key, int options) {
    if (options == 1) {
      return 0;
    }
    if (!everyCombination) {
      count = Math.max(count, Math.min(options, MakeVariables.MAX_VALUES));
      return current % options;
    }
    return taken.computeIfAbsent(options + key, unused -> next(options));
  }

  private int next(int options) {
    if (combinations * options > MAX_COMBINATIONS) {
      return -1;
    }
    int option = current / combinations % options;
    combinations *= options;
    count = Math.max(count, combinations);
    return option;
  }

  /** Tells whether the text is known to expand in more than one way. */
  boolean areSeveral() {
    return count > 1;
  }

  /** Moves on to the next way; false if there is none. */
  boolean advance() {
    taken.clear();
    combinations = 1;
    return ++current < count;
  }
}
