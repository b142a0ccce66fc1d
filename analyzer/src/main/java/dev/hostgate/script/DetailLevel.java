package dev.hostgate.script;

import dev.hostgate.shell.execution.AnalysisBudget;

/** Decides when the analysis of a script gives up detail, so that a large one still ends soon. */
final class DetailLevel {
  private static final int DETAILED_STEPS = 20_000;
  private static final int DETAILED_STEPS_WITHOUT_URL = 500;

  private boolean metUrl;
  private boolean forcedLow;

  /** Notes shell text that is about to run. */
  void reading(String text) {
    for (int at = text.indexOf("://"); at >= 0 && !metUrl; at = text.indexOf("://", at + 1)) {
      // Only a guess at a comment, since no more than effort depends on it.
      metUrl =
          !text.substring(Math.max(text.lastIndexOf('\n', at) + 1, at - 200), at).contains("# ");
    }
  }

  /** Gives up detail at once, for a function that shows no sign of the network, or ends that. */
  void forceLow(boolean low) {
    forcedLow = low;
  }

  /** Tells whether it is time to give up detail, which is worth little where there is no URL. */
  boolean isLow(AnalysisBudget budget) {
    return forcedLow
        || budget.total() > DETAILED_STEPS
        || (!metUrl && budget.taken() > DETAILED_STEPS_WITHOUT_URL);
  }
}
