package dev.hostgate.lint.output;

import dev.hostgate.lint.Finding;
import dev.hostgate.lint.FindingGroups;
import dev.hostgate.lint.Location;
import dev.hostgate.lint.Report;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;

/** Writes the workflow commands that GitHub turns into annotations. */
public final class GithubOutput {
  private GithubOutput() {}

  /** A suppressed finding is a notice, so that a reviewer sees what a comment has excused. */
  public static void write(Report report, Writer out) throws IOException {
    for (Report.Fault fault : report.faults()) {
      out.append("::error file=" + property(fault.file()) + ",title=hostgate::")
          .append(data(fault.file() + " " + fault.message()) + "\n");
    }
    List<Finding> findings = FindingGroups.oncePerCommand(report.findings());
    for (Finding finding : findings) {
      out.append(annotation(report.level(finding), finding, finding.message()));
    }
    for (Finding finding : FindingGroups.oncePerCommand(report.excused())) {
      Finding.Excuse excuse = Objects.requireNonNull(finding.excuse());
      if (excuse.inSource()) {
        String message = finding.message() + " (suppressed: " + excuse.reason() + ")";
        out.append(annotation("notice", finding, message));
      }
    }
    out.append(Summary.of(report, findings));
  }

  private static String annotation(String level, Finding finding, String message) {
    Location at = finding.location();
    // GitHub takes columns only for an annotation on one line.
    return ("::"
            + level
            + " file="
            + property(at.file())
            + ",line="
            + at.line()
            + ",col="
            + at.column())
        + (",title=" + finding.broken().id() + "::" + data(message) + "\n");
  }

  private static String data(String text) {
    return Inert.text(text).replace("%", "%25");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
