package dev.hostgate.lint.output;

import static dev.hostgate.document.JsonWriter.object;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.hostgate.document.JsonWriter;
import dev.hostgate.lint.AllowlistSuggestion;
import dev.hostgate.lint.Baseline;
import dev.hostgate.lint.FileLocation;
import dev.hostgate.lint.LintFinding;
import dev.hostgate.lint.LintReport;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.settings.SettingsLayer;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the report, a baseline or suggested settings as JSON. */
public final class JsonOutput {
  private JsonOutput() {}

  /** Writes the findings, the inventory and the files that were not linted. */
  public static void report(LintReport report, Writer out) throws IOException {
    Map<String, @Nullable Object> top =
        object("version", Baseline.VERSION, "files", report.files());
    top.put("findings", Lists.transform(report.findings(), each -> finding(each, report)));
    top.put("suppressed", Lists.transform(report.excused(), each -> finding(each, report)));
    top.put("hosts", Iterables.transform(report.hosts(), JsonOutput::host));
    top.put(
        "errors",
        Lists.transform(
            report.faults(), fault -> object("file", fault.file(), "message", fault.message())));
    top.put("unread", report.unread());
    JsonWriter.report(top, out);
  }

  private static Object finding(LintFinding finding, LintReport report) {
    Map<String, @Nullable Object> json =
        object("rule", finding.requireRule().id(), "level", report.level(finding));
    json.putAll(place(finding.location()));
    json.put("endLine", finding.location().endLine());
    json.put("endColumn", finding.location().endColumn());
    json.put("message", finding.message());
    json.putAll(endpoint(finding));
    json.put("program", finding.program());
    json.put("via", finding.via());
    json.put("through", Lists.transform(finding.related(), JsonOutput::place));
    json.put("fingerprint", finding.fingerprint());
    LintFinding.Excuse excuse = finding.excuse();
    if (excuse != null) {
      json.putAll(
          object("by", excuse.inSource() ? "comment" : "baseline", "reason", excuse.reason()));
    }
    return json;
  }

  private static Object host(List<LintFinding> uses) {
    LintFinding first = uses.get(0);
    Map<String, @Nullable Object> json = endpoint(first);
    json.put("status", first.status());
    json.put("entry", first.entry() == null ? null : first.entry().toString());
    json.put("uses", Lists.transform(uses, JsonOutput::use));
    return json;
  }

  private static Object use(LintFinding use) {
    Map<String, @Nullable Object> json = place(use.location());
    json.put("program", use.program());
    return json;
  }

  private static Map<String, @Nullable Object> place(FileLocation at) {
    return object("file", at.file(), "line", at.line(), "column", at.column());
  }

  private static Map<String, @Nullable Object> endpoint(LintFinding finding) {
    Endpoint host = finding.endpoint();
    return object(
        "host", host == null ? null : host.host(), "port", host == null ? null : host.port());
  }

  /** Writes the findings without their lines, in an order that moving them does not change. */
  public static void baseline(LintReport report, Writer out) throws IOException {
    List<LintFinding> findings = new ArrayList<>(report.findings());
    findings.sort(
        Comparator.comparing((LintFinding each) -> each.location().file())
            .thenComparing(LintFinding::requireRule)
            .thenComparing(LintFinding::fingerprint));
    List<Object> entries = new ArrayList<>();
    for (LintFinding finding : findings) {
      Map<String, @Nullable Object> entry =
          object("file", finding.location().file(), "rule", finding.requireRule().id());
      entry.putAll(finding.endpoint() == null ? Map.of() : endpoint(finding));
      entry.put("fingerprint", finding.fingerprint());
      entries.add(entry);
    }
    JsonWriter.report(object("version", Baseline.VERSION, "findings", entries), out);
  }

  /** Writes a settings file, which keeps the deny entries and taught commands that are in force. */
  public static void settings(
      AllowlistSuggestion suggestion, PolicyContext policyContext, Writer out) throws IOException {
    Map<String, @Nullable Object> network =
        object("presets", suggestion.presets(), "allowedDomains", suggestion.allowedDomains());
    List<SettingValue> denied = own(policyContext, SettingKey.DENIED_DOMAINS);
    if (!denied.isEmpty()) {
      network.put("deniedDomains", Lists.transform(denied, SettingValue::text));
    }
    List<SettingValue> commands = own(policyContext, SettingKey.COMMANDS);
    if (!commands.isEmpty()) {
      network.put(
          "commands",
          Lists.transform(
              commands,
              each ->
                  object(
                      "match",
                      each.node().textOf("match"),
                      "hosts",
                      each.node().textsOf("hosts"))));
    }
    JsonWriter.report(object("sandbox", object("network", network)), out);
  }

  private static List<SettingValue> own(PolicyContext policyContext, SettingKey key) {
    return policyContext.settings().items(key).stream()
        .filter(item -> item.origin().layer() != SettingsLayer.MANAGED)
        .toList();
  }
}
