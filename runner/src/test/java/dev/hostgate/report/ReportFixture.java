package dev.hostgate.report;

import dev.hostgate.Verdict;
import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.DecisionEngine;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.settings.SettingsFlags;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A command with its findings given, so that a report does not change with a model's wording. */
final class ReportFixture {
  private final String name;
  private final String command;
  private final List<Finding> findings = new ArrayList<>();
  private SyntaxError error;
  private String network = "";

  ReportFixture(String name, String command) {
    this.name = name;
    this.command = command;
  }

  /** Sets the members of {@code sandbox.network} in the user's file, with ' for ". */
  ReportFixture network(String members) {
    network = members.replace('\'', '"');
    return this;
  }

  ReportFixture host(String within, String program, String host, Integer port, String... via) {
    findings.add(new Finding.Host(new Endpoint(host, port), program, List.of(via), span(within)));
    return this;
  }

  ReportFixture unresolved(String within, String program, String why) {
    findings.add(new Finding.Unresolved(program, why, null, span(within)));
    return this;
  }

  ReportFixture opaque(String within, String program) {
    findings.add(new Finding.Opaque(program, span(within)));
    return this;
  }

  ReportFixture syntaxError(int offset, String message, boolean tooDeep) {
    error = new SyntaxError(message, offset, tooDeep);
    return this;
  }

  private Span span(String text) {
    int start = command.indexOf(text);
    return new Span(start, start + text.length());
  }

  Verdict verdict(Path home) throws Exception {
    Files.writeString(
        Files.createDirectories(home.resolve(".config/hostgate")).resolve("settings.json"),
        "{\"sandbox\": {\"network\": {" + network + "}}}");
    NetworkPolicy policy = gate(home).network().policy();
    return DecisionEngine.decide(command, policy, text -> new Analysis(findings, error));
  }

  String text(Path home, boolean colour) throws Exception {
    Verdict verdict = verdict(home);
    return TextReport.render(command, verdict, gate(home), colour);
  }

  private static PolicyContext gate(Path home) throws Exception {
    return PolicyContext.open(home, Map.of("HOME", home.toString()), SettingsFlags.NONE);
  }

  @Override
  public String toString() {
    return name;
  }
}
