package dev.hostgate.lint.output;

import dev.hostgate.lint.LintFinding;
import dev.hostgate.lint.LintReport;
import java.util.List;
import java.util.Objects;

/** The lines that end a report for a person. */
final class LintSummary {
  private static final int MAX_UNREAD = 10;

  private LintSummary() {}

  /** {@code shown} has one finding for each entry that was written. */
  static String of(LintReport report, List<LintFinding> shown) {
    long errors = shown.stream().filter(report::fails).count();
    long warnings = shown.size() - errors;
    long suppressed =
        report.excused().stream()
            .filter(each -> Objects.requireNonNull(each.excuse()).inSource())
            .count();
    long accepted = report.excused().size() - suppressed;
    return unread(report.unread())
        + (shown.isEmpty()
            ? "No findings"
            : count(errors, "error") + " and " + count(warnings, "warning"))
        + (" in " + count(report.files(), "file"))
        + (suppressed == 0 ? "" : "; " + suppressed + " suppressed")
        + (accepted == 0 ? "" : "; " + accepted + " in the baseline")
        + (report.faults().isEmpty()
            ? ""
            : "; " + count(report.faults().size(), "file") + " not linted")
        + ".\n";
  }

  private static String unread(List<String> files) {
    return files.isEmpty()
        ? ""
        : "Not read, since lint does not know the format: "
            + LogSafeText.text(firstOf(files, MAX_UNREAD))
            + "\n";
  }

  static String firstOf(List<String> items, int most) {
    return items.size() <= most
        ? String.join(", ", items)
        : String.join(", ", items.subList(0, most)) + " and " + (items.size() - most) + " more";
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
