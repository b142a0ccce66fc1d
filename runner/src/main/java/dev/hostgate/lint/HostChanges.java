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
    List<List<Finding>> added, List<List<Finding>> removed, List<Finding> unresolved) {

  public static HostChanges between(Report base, Report changed) {
    Set<String> known = base.all().stream().map(Finding::fingerprint).collect(Collectors.toSet());
    return new HostChanges(
        onlyIn(changed, base),
        onlyIn(base, changed),
        changed.findings().stream()
            .filter(each -> each.rule() == Rule.UNRESOLVED && !known.contains(each.fingerprint()))
            .toList());
  }

  /** Returns the findings that the change brings in. */
  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>(unresolved);
    added.forEach(findings::addAll);
    return findings;
  }

  private static List<List<Finding>> onlyIn(Report one, Report other) {
    Map<String, List<Finding>> hosts = byHost(one);
    hosts.keySet().removeAll(byHost(other).keySet());
    return List.copyOf(hosts.values());
  }

  private static Map<String, List<Finding>> byHost(Report report) {
    Map<String, List<Finding>> hosts = new TreeMap<>();
    for (Finding use : report.all()) {
      Endpoint host = use.endpoint();
      if (host != null) {
        hosts.computeIfAbsent(host.toString(), first -> new ArrayList<>()).add(use);
      }
    }
    return hosts;
  }
}
