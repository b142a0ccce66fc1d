package dev.hostgate.lint;

import dev.hostgate.net.Endpoint;
import dev.hostgate.registry.Presets;
import dev.hostgate.value.Wildcards;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The smallest lists under which a report has no unlisted host. */
public record AllowlistSuggestion(List<String> presets, List<String> allowedDomains) {
  private static final Set<Integer> USUAL_PORTS = Set.of(22, 80, 443);

  /** Works the lists out. They also hold the hosts that are allowed now, and are used. */
  public static AllowlistSuggestion of(LintReport report) {
    Set<Endpoint> left = new LinkedHashSet<>();
    for (LintFinding use : report.all()) {
      if (use.endpoint() != null
          && use.rule() != LintRule.DENIED_HOST
          && !use.guessed()
          && use.excuse() == null) {
        left.add(use.endpoint());
      }
    }
    return covering(left);
  }

  /** Works out the lists that allow these hosts. */
  public static AllowlistSuggestion covering(Set<Endpoint> hosts) {
    Set<Endpoint> left = new LinkedHashSet<>(hosts);
    Set<String> presets = new TreeSet<>();
    for (String best = best(left); best != null; best = best(left)) {
      List<String> entries = Presets.entries(best);
      left.removeIf(host -> covers(entries, host));
      presets.add(best);
    }
    Set<String> entries = new TreeSet<>();
    for (Endpoint host : left) {
      boolean anyPort =
          left.stream()
              .anyMatch(
                  use ->
                      use.host().equals(host.host())
                          && (use.port() == null || USUAL_PORTS.contains(use.port())));
      entries.add((anyPort ? new Endpoint(host.host(), null) : host).toString());
    }
    return new AllowlistSuggestion(List.copyOf(presets), List.copyOf(entries));
  }

  /**
   * Returns the preset that covers the most hosts, and of equals the narrowest. A preset is only
   * offered for its own registry, not for a storage host that it happens to share.
   */
  private static @Nullable String best(Set<Endpoint> hosts) {
    String best = null;
    long most = 0;
    for (String name : Presets.names()) {
      List<String> entries = Presets.entries(name);
      List<String> own = name.equals("github") ? entries : entries.subList(0, 1);
      if (name.equals(Presets.DEFAULT)
          || Presets.isCloud(name)
          || hosts.stream().noneMatch(host -> covers(own, host))) {
        continue;
      }
      long count = hosts.stream().filter(host -> covers(entries, host)).count();
      if (best == null
          || count > most
          || (count == most && entries.size() < Presets.entries(best).size())) {
        best = name;
        most = count;
      }
    }
    return best;
  }

  private static boolean covers(List<String> entries, Endpoint host) {
    return entries.stream().anyMatch(entry -> Wildcards.matches(entry, host.host()));
  }
}
