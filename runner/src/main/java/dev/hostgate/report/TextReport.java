package dev.hostgate.report;

import dev.hostgate.Decision;
import dev.hostgate.Reason;
import dev.hostgate.Verdict;
import dev.hostgate.policy.DecisionEngine;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingOrigin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Explains a verdict to a person: the command, the findings, the decision and the way out. */
public final class TextReport {
  private static final int MAX_ENTRIES = 20;

  private final Verdict verdict;
  private final PolicyContext policyContext;
  private final boolean colour;
  private final List<String> paragraphs = new ArrayList<>();

  private TextReport(Verdict verdict, PolicyContext policyContext, boolean colour) {
    this.verdict = verdict;
    this.policyContext = policyContext;
    this.colour = colour;
  }

  /**
   * Returns the report on the verdict that {@code policyContext} gave for {@code command}, ending
   * in a line feed. Credentials are masked and control characters escaped. Warnings are not part of
   * it.
   */
  public static String render(
      String command, Verdict verdict, PolicyContext policyContext, boolean colour) {
    TextReport report = new TextReport(verdict, policyContext, colour);
    if (verdict.reason() != Reason.LIMIT && !command.isBlank()) {
      report.findings(command);
    }
    report.decision();
    report.advice();
    String mode = policyContext.sandbox().mode().value().label();
    if (verdict.decision() != Decision.REFUSED && !mode.equals("preflight")) {
      report.paragraphs.add(
          "The mode is "
              + mode
              + ", so a run goes through the proxy, which judges each connection.\n");
    }
    return String.join("\n", report.paragraphs);
  }

  private void findings(String command) {
    BitSet hidden = SecretMasking.find(command);
    FindingTable table = new FindingTable(command, hidden, verdict);
    paragraphs.add(new CommandExcerpt(command, hidden, colour).draw(table.underlines()));
    String rows = table.draw(command.stripTrailing().contains("\n"), colour);
    if (!rows.isEmpty()) {
      paragraphs.add(rows);
    }
  }

  private void decision() {
    String heading =
        switch (verdict.decision()) {
          case ON -> ReportColour.GOOD.paint("Network on", colour);
          case OFF ->
              (verdict.reason() == Reason.NO_HOST ? ReportColour.STRONG : ReportColour.WARNING)
                  .paint("Network off", colour);
          case REFUSED -> ReportColour.BAD.paint("Refused", colour);
        };
    String text = heading + ": " + Printable.escape(verdict.message()) + "\n";
    if (verdict.reason() == Reason.ALLOWED && !verdict.opaque().isEmpty()) {
      text +=
          policyContext.sandbox().holdsConnections()
              ? "The opaque code is held to the same lists.\n"
              : "The opaque code gets the whole network too, since network.hold is false.\n";
    }
    paragraphs.add(text);
  }

  private void advice() {
    if (verdict.reason() == Reason.LIMIT) {
      paragraphs.add("Split the command into smaller ones. No setting lifts the limit.\n");
    } else if (verdict.decision() == Decision.REFUSED) {
      denials();
    } else if (verdict.reason() == Reason.SYNTAX_ERROR) {
      paragraphs.add("Fix the syntax: the allowlist applies only to a command that can be read.\n");
    } else if (verdict.decision() == Decision.OFF) {
      unlistedHosts();
      unknownDestinations();
    }
  }

  private void denials() {
    Set<String> entries = new LinkedHashSet<>();
    for (Verdict.Host host : verdict.hosts()) {
      if (host.status() == Verdict.Status.DENIED && entries.size() < MAX_ENTRIES) {
        entries.add("  " + Printable.escape(host.entry() + " (" + host.entryOrigin() + ")") + "\n");
      }
    }
    String what = entries.size() <= 1 ? "that entry.\n" : "these:\n" + String.join("", entries);
    paragraphs.add("Nothing overrides a deny entry. To run the command, remove " + what);
  }

  private void unlistedHosts() {
    AllowAdvice remedy = AllowAdvice.of(verdict.hosts());
    int count = remedy.entries().size();
    SettingOrigin entry = new IgnoredProjectKeys(policyContext).allowingOnceTrusted(verdict);
    if (entry != null) {
      paragraphs.add(
          (Printable.escape(entry.toString()) + " allows a blocked host once it is trusted. Run:\n")
              + code("hostgate trust"));
    }
    if (count > 0 && policyContext.sandbox().allowManagedDomainsOnly().value()) {
      paragraphs.add(
          "Only the administrator can allow a host, in " + HostgatePaths.MANAGED_FILE + "\n");
    } else if (count > MAX_ENTRIES) {
      paragraphs.add(
          "To allow the hosts, add each to sandbox.network.allowedDomains in " + file() + "\n");
    } else if (count > 0) {
      String them = count == 1 ? "it" : "them";
      paragraphs.add(
          ("To allow " + them + " for one command, add:\n" + code(remedy.flags()))
              + ("To allow " + them + " for this session, run:\n")
              + code("hostgate net allow " + remedy.operands())
              + ("To allow " + them + " for good, merge this into " + file() + ":\n")
              + code(remedy.setting(policyContext))
              + String.join("", remedy.presetHints().stream().map(hint -> hint + ".\n").toList()));
    }
  }

  private void unknownDestinations() {
    String declaration = code("HOSTGATE_HOSTS=HOST:PORT PROGRAM ...");
    boolean strict = policyContext.isStrict() && !verdict.opaque().isEmpty();
    if (verdict.unresolved().stream().anyMatch(DecisionEngine::isInternalError)) {
      paragraphs.add("This is a fault in hostgate, which no setting overrides.\n");
    } else if (strict) {
      paragraphs.add(
          "Under strict, opaque code has a network only in the mode filter:\n"
              + code("hostgate run --mode filter ..."));
    } else if (!verdict.unresolved().isEmpty()) {
      String lead = "No entry can allow an unresolved destination: write it out in the command.\n";
      paragraphs.add(
          policyContext.sandbox().holdsConnections()
              ? lead + "Or declare its hosts in front of the program:\n" + declaration
              : lead
                  + "Or open the whole network for one command:\n"
                  + code("HOSTGATE_NET=1 hostgate run ..."));
    } else if (!verdict.opaque().isEmpty() && verdict.reason() == Reason.NO_HOST) {
      paragraphs.add(
          "If the opaque code needs the network, declare its hosts in front of it:\n"
              + declaration);
    }
  }

  private String file() {
    return Printable.shellQuote(policyContext.userSettingsFile().toString());
  }

  private String code(String text) {
    return "  " + ReportColour.STRONG.paint(text, colour) + "\n";
  }
}
