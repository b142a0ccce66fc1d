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
public record Report(
    int files, List<Finding> all, List<Fault> faults, List<String> unread, Set<Rule> failing) {
  /** A file that could not be linted. The message completes a sentence that starts with it. */
  public record Fault(String file, String message) {}

  Report with(List<Finding> changed) {
    return new Report(files, changed, faults, unread, failing);
  }

  /** Returns the findings that count. */
  public List<Finding> findings() {
    return all.stream().filter(each -> each.rule() != null && each.excuse() == null).toList();
  }

  /** Returns the warnings that a command whose hosts are known may contact others too. */
  public List<Finding> doubts() {
    Set<Location> known = new HashSet<>();
    all.stream()
        .filter(each -> each.endpoint() != null && !each.guessed())
        .forEach(each -> known.add(each.location()));
    return findings().stream()
        .filter(each -> each.rule() == Rule.UNRESOLVED && !fails(each))
        .filter(each -> known.contains(each.location()))
        .toList();
  }

  /** Returns the findings that a suppression or the baseline excuses. */
  public List<Finding> excused() {
    return all.stream().filter(each -> each.excuse() != null).toList();
  }

  /** Returns the uses of each host, by name and port. */
  public Collection<List<Finding>> hosts() {
    Map<Endpoint, List<Finding>> hosts =
        new TreeMap<>(
            Comparator.comparing(Endpoint::host)
                .thenComparing(Endpoint::port, Comparator.nullsFirst(Comparator.naturalOrder())));
    for (Finding use : all) {
      if (use.endpoint() != null) {
        hosts.computeIfAbsent(use.endpoint(), host -> new ArrayList<>()).add(use);
      }
    }
    return hosts.values();
  }

  public boolean fails(Finding finding) {
    return finding.rule() != null && finding.excuse() == null && isError(finding);
  }

  /** A host that is only guessed fails the build if an unknown destination would. */
  private boolean isError(Finding finding) {
    return failing.contains(finding.broken())
        && (!finding.guessed() || failing.contains(Rule.UNRESOLVED));
  }

  /** Returns {@code error} for a finding that fails the build unless it is excused. */
  public String level(Finding finding) {
    return isError(finding) ? "error" : "warning";
  }

  /** Returns {@code error} for a rule that fails the build, else {@code warning}. */
  public String level(Rule rule) {
    return failing.contains(rule) ? "error" : "warning";
  }

  /** Returns the exit status. A file that was not read may hide anything, so it is an error. */
  public int status() {
    return !faults.isEmpty() ? 2 : all.stream().anyMatch(this::fails) ? 1 : 0;
  }
}
