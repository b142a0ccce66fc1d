package dev.hostgate.lint;

import dev.hostgate.net.Endpoint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The result of a run. Every list is in a fixed order.
 *
 * @param files how many were linted
 * @param all the findings, those that are excused, and the uses of allowed hosts, by place
 * @param unread the files of automation that lint has no reader for
 * @param failing the rules that fail the build
 */
public record LintReport(
    int files,
    List<LintFinding> all,
    List<Fault> faults,
    List<String> unread,
    Set<LintRule> failing) {
  /** A file that could not be linted. The message completes a sentence that starts with it. */
  public record Fault(String file, String message) {}

  LintReport with(List<LintFinding> changed) {
    return new LintReport(files, changed, faults, unread, failing);
  }

  /** Returns the findings that count. */
  public List<LintFinding> findings() {
    return all.stream().filter(each -> each.rule() != null && each.excuse() == null).toList();
  }

  /** Returns the warnings that a command whose hosts are known may contact others too. */
  public List<LintFinding> partlyResolved() {
    Set<FileLocation> known = new HashSet<>();
    all.stream()
        .filter(each -> each.endpoint() != null && !each.guessed())
        .forEach(each -> known.add(each.location()));
    return findings().stream()
        .filter(each -> each.rule() == LintRule.UNRESOLVED && !fails(each))
        .filter(each -> known.contains(each.location()))
        .toList();
  }

  /** Returns the findings that a suppression or the baseline excuses. */
  public List<LintFinding> excused() {
    return all.stream().filter(each -> each.excuse() != null).toList();
  }

  /** Returns the uses of each host, by name and port. */
  public Collection<List<LintFinding>> hosts() {
    Map<Endpoint, List<LintFinding>> hosts =
        new TreeMap<>(
            Comparator.comparing(Endpoint::host)
                .thenComparing(Endpoint::port, Comparator.nullsFirst(Comparator.naturalOrder())));
    for (LintFinding use : all) {
      if (use.endpoint() != null) {
        hosts.computeIfAbsent(use.endpoint(), host -> new ArrayList<>()).add(use);
      }
    }
    return hosts.values();
  }

  public boolean fails(LintFinding finding) {
    return finding.rule() != null && finding.excuse() == null && isError(finding);
  }

  /** A host that is only guessed fails the build if an unknown destination would. */
  private boolean isError(LintFinding finding) {
    return failing.contains(finding.requireRule())
        && (!finding.guessed() || failing.contains(LintRule.UNRESOLVED));
  }

  /** Returns {@code error} for a finding that fails the build unless it is excused. */
  public String level(LintFinding finding) {
    return isError(finding) ? "error" : "warning";
  }

  /** Returns {@code error} for a rule that fails the build, else {@code warning}. */
  public String level(LintRule rule) {
    return failing.contains(rule) ? "error" : "warning";
  }

  /** Returns the exit status. A file that was not read may hide anything, so it is an error. */
  public int status() {
    return !faults.isEmpty() ? 2 : all.stream().anyMatch(this::fails) ? 1 : 0;
  }
}
