package dev.hostgate.lint;

import dev.hostgate.net.Endpoint;
import dev.hostgate.registry.Presets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Puts together the findings that a person settles with one decision. */
public final class FindingGroups {
  private FindingGroups() {}

  /**
   * Returns one group for each host or registry. The unknown destinations of one tool in one file
   * are a group too, which takes in those of other files that start with the same message. So are
   * the piped downloads of one file.
   */
  public static List<List<LintFinding>> of(List<LintFinding> findings) {
    Map<Object, List<LintFinding>> groups = new LinkedHashMap<>();
    for (List<LintFinding> group : groupBy(findings, FindingGroups::subject)) {
      LintFinding first = group.get(0);
      Object key = first.rule() == LintRule.UNRESOLVED ? first.message() : subject(first);
      groups.computeIfAbsent(key, fresh -> new ArrayList<>()).addAll(group);
    }
    return groups.values().stream().map(FindingGroups::mainHostFirst).toList();
  }

  /** Returns one finding for all the hosts that a command contacts of one registry. */
  public static List<LintFinding> oncePerCommand(List<LintFinding> findings) {
    return groupBy(findings, FindingGroups::use).stream()
        .map(group -> mainHostFirst(group).get(0))
        .toList();
  }

  /** Returns what is equal for the findings of one command's use of one registry. */
  static Object use(LintFinding finding) {
    boolean registry = !registry(finding).isEmpty();
    return registry ? List.of(finding.location(), registry(finding)) : finding;
  }

  /** Returns the preset of an unlisted host, or "". A cloud's hosts are each their owner's. */
  static String registry(LintFinding finding) {
    Endpoint host = finding.endpoint();
    return host == null || finding.rule() != LintRule.UNLISTED_HOST ? "" : registry(host);
  }

  static String registry(Endpoint host) {
    String preset = Presets.ofHost(host.host());
    return preset == null || Presets.isCloud(preset) ? "" : preset;
  }

  private static Object subject(LintFinding finding) {
    Endpoint host = finding.endpoint();
    if (host != null) {
      String registry = registry(finding);
      return List.of(
          finding.requireRule(), finding.guessed(), registry.isEmpty() ? host.host() : registry);
    }
    return switch (finding.requireRule()) {
      case UNRESOLVED -> List.of(finding.location().file(), finding.program());
      case PIPED_DOWNLOAD -> List.of(finding.location().file());
      default -> finding;
    };
  }

  private static Collection<List<LintFinding>> groupBy(
      List<LintFinding> findings, Function<LintFinding, Object> key) {
    return findings.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private static List<LintFinding> mainHostFirst(List<LintFinding> group) {
    return group.stream()
        .sorted(
            Comparator.comparing(LintFinding::location).thenComparing(each -> !isMainHost(each)))
        .toList();
  }

  private static boolean isMainHost(LintFinding finding) {
    Endpoint host = finding.endpoint();
    String registry = registry(finding);
    return host != null
        && !registry.isEmpty()
        && Presets.entries(registry).indexOf(host.host()) == 0;
  }
}
