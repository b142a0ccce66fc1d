package dev.hostgate.doctor;

import com.google.common.base.Strings;
import dev.hostgate.report.Printable;

/**
 * The result of one of the doctor's checks.
 *
 * @param remedy empty if there is nothing to do
 */
public record CheckResult(Level level, String subject, String finding, String remedy) {
  private static final int LEVEL_WIDTH = 6;
  private static final int SUBJECT_WIDTH = 13;

  /** How serious the result is. */
  public enum Level {
    OK("ok"),
    SKIPPED("-"),
    /** hostgate works, but with less convenience, speed or protection. */
    WARNING("warn"),
    /** Commands do not run, or run unguarded. */
    FAILURE("FAIL");

    private final String label;

    Level(String label) {
      this.label = label;
    }
  }

  public static CheckResult ok(String subject, String finding) {
    return new CheckResult(Level.OK, subject, finding, "");
  }

  public static CheckResult skipped(String subject, String why) {
    return new CheckResult(Level.SKIPPED, subject, "not tried: " + why, "");
  }

  public static CheckResult warning(String subject, String finding, String remedy) {
    return new CheckResult(Level.WARNING, subject, finding, remedy);
  }

  public static CheckResult failure(String subject, String finding, String remedy) {
    return new CheckResult(Level.FAILURE, subject, finding, remedy);
  }

  /**
   * Returns the lines to print. The remedy is never wrapped, so that its commands can be pasted.
   */
  public String text() {
    String head =
        Strings.padEnd(level.label, LEVEL_WIDTH, ' ') + Strings.padEnd(subject, SUBJECT_WIDTH, ' ');
    String line = head + Printable.escape(finding) + "\n";
    return remedy.isEmpty()
        ? line
        : line + " ".repeat(head.length()) + "Remedy: " + Printable.escape(remedy) + "\n";
  }
}
