package dev.hostgate.workspace;

import java.util.Collection;

/**
 * Recognises what analysis has guessed from a call in a script file of Python, JavaScript or the
 * like. Such a host is predicted like any other, but gets none of the user's credentials or keys. /
 */
public final class GuessedCalls {
  private static final String START = "a call of ";

  private GuessedCalls() {}

  /** Returns the step of a derivation for a call at {@code file:line}. */
  public static String step(String callee, String place) {
    return START + callee + " in " + place;
  }

  public static boolean isStep(String step) {
    return step.startsWith(START);
  }

  /** Tells whether any step in a finding's derivation is such a guess. */
  public static boolean areAmong(Collection<String> steps) {
    return steps.stream().anyMatch(GuessedCalls::isStep);
  }
}
