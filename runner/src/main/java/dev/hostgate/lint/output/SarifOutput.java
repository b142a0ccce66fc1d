package dev.hostgate.lint.output;

import static dev.hostgate.document.JsonWriter.object;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.net.PercentEscaper;
import dev.hostgate.document.JsonWriter;
import dev.hostgate.lint.FileLocation;
import dev.hostgate.lint.FindingGroups;
import dev.hostgate.lint.LintFinding;
import dev.hostgate.lint.LintReport;
import dev.hostgate.lint.LintRule;
import dev.hostgate.report.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes SARIF 2.1.0. */
public final class SarifOutput {
  private static final PercentEscaper URI_PATH = new PercentEscaper("/._-~", false);

  private SarifOutput() {}

  /** Excused findings are left out, since GitHub's code scanning would show them as open. */
  public static void write(LintReport report, Writer out) throws IOException {
    Object driver =
        object(
            "name",
            "hostgate",
            "rules",
            Lists.transform(List.of(LintRule.values()), rule -> rule(rule, report)));
    Object invocation =
        object(
            "executionSuccessful",
            report.faults().isEmpty(),
            "toolExecutionNotifications",
            Iterables.concat(
                Lists.transform(report.faults(), fault -> notification("error", fault)),
                Lists.transform(
                    report.unread(),
                    file ->
                        notification("note", new LintReport.Fault(file, "is not read by lint")))));
    Map<String, @Nullable Object> run = object("tool", object("driver", driver));
    run.put("invocations", List.of(invocation));
    run.put("columnKind", "unicodeCodePoints");
    run.put(
        "results",
        Lists.transform(
            FindingGroups.oncePerCommand(report.findings()), finding -> result(finding, report)));
    Map<String, @Nullable Object> log =
        object("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    log.putAll(object("version", "2.1.0", "runs", List.of(run)));
    JsonWriter.report(log, out);
  }

  private static Object rule(LintRule rule, LintReport report) {
    Map<String, @Nullable Object> json = object("id", rule.id());
    json.put("shortDescription", object("text", rule.description()));
    json.put("fullDescription", object("text", rule.description() + " " + rule.remedy()));
    json.put(
        "help",
        object(
            "text",
            rule.remedy()
                + " To accept one finding, put this comment above it: # hostgate: ignore "
                + rule.id()
                + " REASON"));
    json.put("defaultConfiguration", object("level", report.level(rule)));
    return json;
  }

  private static Object result(LintFinding finding, LintReport report) {
    LintRule rule = finding.requireRule();
    Map<String, @Nullable Object> json =
        object("ruleId", rule.id(), "ruleIndex", List.of(LintRule.values()).indexOf(rule));
    json.put("level", report.level(finding));
    json.put("message", message(finding.message()));
    json.put("locations", List.of(location(finding.location())));
    json.put("relatedLocations", Lists.transform(finding.related(), SarifOutput::location));
    json.put("partialFingerprints", object("hostgate/v1", finding.fingerprint()));
    return json;
  }

  private static Object notification(String level, LintReport.Fault fault) {
    Map<String, @Nullable Object> json = object("level", level);
    json.put("message", message(fault.file() + " " + fault.message()));
    json.put("locations", List.of(object("physicalLocation", artifact(fault.file()))));
    return json;
  }

  /** In SARIF's plain text, square brackets make a link unless they are escaped. */
  private static Object message(String text) {
    return object(
        "text",
        Printable.escape(text).replace("\\[", "\\\\[").replace("[", "\\[").replace("]", "\\]"));
  }

  private static Object location(FileLocation at) {
    Map<String, @Nullable Object> region =
        object("startLine", at.line(), "startColumn", at.column());
    region.putAll(object("endLine", at.endLine(), "endColumn", at.endColumn()));
    Map<String, @Nullable Object> physical = artifact(at.file());
    physical.put("region", region);
    return object("physicalLocation", physical);
  }

  private static Map<String, @Nullable Object> artifact(String file) {
    String uri = URI_PATH.escape(file);
    return object(
        "artifactLocation",
        file.startsWith("/")
            ? object("uri", "file://" + uri)
            : object("uri", uri, "uriBaseId", "%SRCROOT%"));
  }
}
