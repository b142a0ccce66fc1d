package dev.hostgate.shell.execution;

import dev.hostgate.grammar.tree.Script;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts the work of one analysis, so that it ends after the same steps on every machine. A step is
 * about one command, or 512 characters of text.
 */
public final class AnalysisBudget {
  /** After this many steps the analysis stops, and the command is unresolved. */
  public static final int STEPS = 200_000;

  /** Parsing a text costs this many times as much as copying it. */
  public static final int PARSE_COST = 16;

  /** A text whose tree has more nodes would not fit in memory, and spends the whole budget. */
  public static final int NODES = 600_000;

  /** After this many steps, loops and recursion are no longer followed round by round. */
  private static final int PRECISE_STEPS = 40_000;

  /** After this many steps, no further script in another language is read. */
  private static final int SCRIPT_FILE_STEPS = 10_000;

  private static final int LONGEST_VALUE = 8 << 20;

  private static final int CHARACTERS_PER_STEP = 512;
  private static final long MAX_CHARACTERS = (long) STEPS * CHARACTERS_PER_STEP;

  /** Thrown when the budget is spent. */
  public static final class ExhaustedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ExhaustedException() {
      super(null, null, false, false);
    }
  }

  private long characters;
  private long stepsBeforeRenewal;
  private long limit = MAX_CHARACTERS;

  public void steps(int count) {
    charge((long) count * CHARACTERS_PER_STEP);
  }

  /**
   * Charges for one expanded value. A value longer than any file would go on to fill memory, so it
   * spends the whole budget.
   */
  public void value(int length) {
    if (length > LONGEST_VALUE) {
      steps(STEPS);
    }
    charge(16L + length);
  }

  public void characters(int count) {
    charge(count);
  }

  /** Ends the analysis if a text was parsed only as far as {@link #NODES} allows. */
  public static void requireWhole(Script script, String text) {
    if (script.error() == null && script.parsedEnd() < text.length()) {
      throw new ExhaustedException();
    }
  }

  /** Returns the result of some work, or null if it takes more than so many steps. */
  public <T> @Nullable T within(int steps, Supplier<T> work) {
    long outer = limit;
    limit = Math.min(outer, characters + (long) steps * CHARACTERS_PER_STEP);
    try {
      return work.get();
    } catch (ExhaustedException exhausted) {
      if (characters > outer) {
        throw exhausted;
      }
      return null;
    } finally {
      limit = outer;
    }
  }

  /** Gives the analysis a full budget again. */
  public void renew() {
    stepsBeforeRenewal += taken();
    characters = 0;
  }

  /** Returns the steps taken since the start, including those before each {@link #renew}. */
  public long total() {
    return stepsBeforeRenewal + taken();
  }

  /** Returns the steps taken since the last {@link #renew}. */
  public long taken() {
    return characters / CHARACTERS_PER_STEP;
  }

  boolean allowsScriptFiles() {
    return taken() < SCRIPT_FILE_STEPS;
  }

  public boolean allowsPrecision() {
    return characters < (long) PRECISE_STEPS * CHARACTERS_PER_STEP;
  }

  private void charge(long count) {
    characters += count;
    if (characters > limit) {
      throw new ExhaustedException();
    }
  }
}
