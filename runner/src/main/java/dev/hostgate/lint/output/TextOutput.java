package dev.hostgate.lint.output;

import com.google.common.collect.Lists;
import dev.hostgate.lint.FileLocation;
import dev.hostgate.lint.FindingGroups;
import dev.hostgate.lint.LintFinding;
import dev.hostgate.lint.LintReport;
import dev.hostgate.lint.LintRule;
import dev.hostgate.lint.SettingsAdditions;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.SourceLine;
import dev.hostgate.settings.SettingKey;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Writes findings and the inventory for a person. */
public final class TextOutput {
  private static final int MAX_SHOWN = 3;

  private final LintReport report;
  private final Path root;
  private final Path folder;
  private final boolean colour;
  private final Writer out;

  /** Paths are shown from {@code folder}, so that an editor or a terminal can open them. */
  public TextOutput(LintReport report, Path root, Path folder, boolean colour, Writer out) {
    this.report = report;
    this.root = root;
    this.folder = folder;
    this.colour = colour;
    this.out = out;
  }

  /** Writes each group of findings with its first source line, and a summary. */
  public void findings(PolicyContext policy) throws IOException {
    Set<LintFinding> doubts = Set.copyOf(report.partlyResolved());
    List<List<LintFinding>> groups =
        FindingGroups.of(
            report.findings().stream().filter(each -> !doubts.contains(each)).toList());
    boolean managed = policy.settings().switchedOn(SettingKey.MANAGED_DOMAINS_ONLY) != null;
    boolean advised = false;
    for (List<LintFinding> group : groups) {
      LintFinding first = group.get(0);
      String tone = report.fails(first) ? "1;31" : "1;33";
      out.append(paint(place(first.location()) + ":", "1"))
          .append(" " + paint(report.level(first) + ":", tone))
          .append(
              " " + LogSafeText.text(first.message()) + " [" + first.requireRule().id() + "]\n");
      List<String> notes = notes(group);
      if (first.rule() == LintRule.UNLISTED_HOST && !managed) {
        notes.add(remedy(SettingsAdditions.of(group, policy.impliesDefaultPreset())));
        advised = true;
      }
      details(first, notes, tone);
    }
    if (!doubts.isEmpty()) {
      out.append(LintSummary.count(doubts.size(), "command"))
          .append(" with known hosts may contact others too: see 'hostgate lint --hosts'.\n");
    }
    out.append(LintSummary.of(report, Lists.transform(groups, group -> group.get(0))));
    if (advised) {
      out.append("Those settings go under sandbox.network in .hostgate/settings.json.")
          .append(" 'hostgate init' adds the ones for errors.\n");
    }
  }

  private List<String> notes(List<LintFinding> group) {
    LintFinding first = group.get(0);
    List<String> notes = new ArrayList<>();
    if (!first.via().isEmpty()) {
      notes.add("via " + LogSafeText.text(String.join(", ", first.via())));
    }
    if (!first.related().isEmpty()) {
      notes.add("through " + String.join(", ", Lists.transform(first.related(), this::place)));
    }
    List<String> hosts =
        group.stream().map(each -> String.valueOf(each.endpoint())).distinct().toList();
    if (hosts.size() > 1) {
      notes.add(
          "also "
              + LogSafeText.text(LintSummary.firstOf(hosts.subList(1, hosts.size()), MAX_SHOWN)));
    }
    List<String> places = group.stream().map(each -> place(each.location())).distinct().toList();
    if (places.size() > 1) {
      notes.add(
          "at "
              + places.size()
              + " places: here, "
              + LintSummary.firstOf(places.subList(1, places.size()), MAX_SHOWN));
    }
    return notes;
  }

  private static String remedy(SettingsAdditions additions) {
    List<String> uploads = additions.uploadHosts();
    return "allow with "
        + LogSafeText.text(additions.line())
        + (uploads.isEmpty() ? "" : ", which includes " + String.join(", ", uploads));
  }

  private void details(LintFinding finding, List<String> notes, String tone) throws IOException {
    int width =
        String.valueOf(finding.source().get(finding.source().size() - 1).number()).length() + 2;
    String margin = " ".repeat(width);
    for (SourceLine line : finding.source()) {
      out.append(StringUtils.leftPad(String.valueOf(line.number()), width))
          .append(" | " + LogSafeText.text(line.text()) + "\n")
          .append(margin + " | " + paint(line.marks(), tone) + "\n");
    }
    for (String note : notes) {
      out.append(margin + " = " + note + "\n");
    }
    out.append('\n');
  }

  /** Writes each host with its status and its uses, and then the destinations that are unknown. */
  public void hosts() throws IOException {
    for (List<LintFinding> uses : report.hosts()) {
      LintFinding first = uses.get(0);
      String tone = first.rule() == null ? "1;32" : "1;31";
      out.append(paint(LogSafeText.text(String.valueOf(first.endpoint())), "1"))
          .append("  " + paint(first.status(), tone))
          .append(first.entry() == null ? "\n" : " by " + first.entry() + "\n");
      for (LintFinding use : uses) {
        use(use, use.program());
      }
    }
    List<LintFinding> mirrors =
        report.all().stream()
            .filter(each -> each.rule() == null && each.endpoint() == null)
            .toList();
    out.append(mirrors.isEmpty() ? "" : paint("package mirrors of images", "1") + "\n");
    for (LintFinding use : mirrors) {
      use(use, use.message());
    }
    List<LintFinding> unknown =
        report.all().stream()
            .filter(
                each ->
                    each.rule() == LintRule.UNRESOLVED
                        || (each.entry() != null && each.endpoint() == null))
            .toList();
    out.append(unknown.isEmpty() ? "" : paint("unresolved", "1;33") + "\n");
    for (LintFinding use : unknown) {
      use(use, use.message());
    }
    out.append(
        LintSummary.count(report.hosts().size(), "host")
            + " in "
            + LintSummary.count(report.files(), "file")
            + ".\n");
  }

  private void use(LintFinding use, String what) throws IOException {
    LintFinding.Excuse excuse = use.excuse();
    String note =
        excuse == null
            ? ""
            : " (" + (excuse.inSource() ? "suppressed: " : "") + excuse.reason() + ")";
    out.append("  " + place(use.location()) + "  " + LogSafeText.text(what + note) + "\n");
  }

  private String place(FileLocation location) {
    Path file = root.resolve(location.file());
    Path shown = file.startsWith(root) || file.startsWith(folder) ? folder.relativize(file) : file;
    return LogSafeText.path(shown.toString()) + ":" + location.line() + ":" + location.column();
  }

  private String paint(String text, String code) {
    return colour ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
