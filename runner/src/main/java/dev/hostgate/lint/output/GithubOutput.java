package dev.hostgate.lint.output;

import dev.hostgate.lint.FileLocation;
import dev.hostgate.lint.FindingGroups;
import dev.hostgate.lint.LintFinding;
import dev.hostgate.lint.LintReport;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;

/** Writes the workflow commands that GitHub turns into annotations. */
public final class GithubOutput {
  private GithubOutput() {}

  /** A suppressed finding is a notice, so that a reviewer sees what a comment has excused. */
  public static void write(LintReport report, Writer out) throws IOException {
    for (LintReport.Fault fault : report.faults()) {
      out.append("::error file=" + property(fault.file()) + ",title=hostgate::")
          .append(data(fault.file() + " " + fault.message()) + "\n");
    }
    List<LintFinding> findings = FindingGroups.oncePerCommand(report.findings());
    for (LintFinding finding : findings) {
      out.append(annotation(report.level(finding), finding, finding.message()));
    }
    for (LintFinding finding : FindingGroups.oncePerCommand(report.excused())) {
      LintFinding.Excuse excuse = Objects.requireNonNull(finding.excuse());
      if (excuse.inSource()) {
        String message = finding.message() + " (suppressed: " + excuse.reason() + ")";
        out.append(annotation("notice", finding, message));
      }
    }
    out.append(LintSummary.of(report, findings));
  }

  private static String annotation(String level, LintFinding finding, String message) {
    FileLocation at = finding.location();
    // GitHub takes columns only for an annotation on one line.
    return ("::"
            + level
            + " file="
            + property(at.file())
            + ",line="
            + at.line()
            + ",col="
            + at.column())
        + (",title=" + finding.requireRule().id() + "::" + data(message) + "\n");
  }

  private static String data(String text) {
    return LogSafeText.text(text).replace("%", "%25");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
