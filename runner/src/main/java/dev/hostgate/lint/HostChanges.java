package dev.hostgate.lint;

import dev.hostgate.net.Endpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a change does to the hosts that a repository contacts. Each list has the uses of each host.
 *
 * @param unresolved the commands with an unknown destination that the change adds
 */
public record HostChanges(
    List<List<LintFinding>> added, List<List<LintFinding>> removed, List<LintFinding> unresolved) {

  public static HostChanges between(LintReport base, LintReport changed) {
    Set<String> known =
        base.all().stream().map(LintFinding::fingerprint).collect(Collectors.toSet());
    return new HostChanges(
        onlyIn(changed, base),
        onlyIn(base, changed),
        changed.findings().stream()
            .filter(
                each -> each.rule() == LintRule.UNRESOLVED && !known.contains(each.fingerprint()))
            .toList());
  }

  /** Returns the findings that the change brings in. */
  public List<LintFinding> findings() {
    List<LintFinding> findings = new ArrayList<>(unresolved);
    added.forEach(findings::addAll);
    return findings;
  }

  private static List<List<LintFinding>> onlyIn(LintReport one, LintReport other) {
    Map<String, List<LintFinding>> hosts = byHost(one);
    hosts.keySet().removeAll(byHost(other).keySet());
    return List.copyOf(hosts.values());
  }

  private static Map<String, List<LintFinding>> byHost(LintReport report) {
    Map<String, List<LintFinding>> hosts = new TreeMap<>();
    for (LintFinding use : report.all()) {
      Endpoint host = use.endpoint();
      if (host != null) {
        hosts.computeIfAbsent(host.toString(), first -> new ArrayList<>()).add(use);
      }
    }
    return hosts;
  }
}
