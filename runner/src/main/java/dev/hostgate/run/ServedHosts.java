package dev.hostgate.run;

import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.jobs.Jobs;
import dev.hostgate.jobs.RunRecord;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.settings.SettingsLoader;
import dev.hostgate.state.LogEntry;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The hosts in a command that are servers run by the session's other commands. It reaches them
 * without an allow entry, so they neither turn its network off nor count as denials.
 */
record ServedHosts(Set<String> endpoints) {
  static ServedHosts in(Verdict verdict, HostgatePaths hostgatePaths) {
    List<Verdict.Host> local =
        verdict.hosts().stream()
            .filter(
                host ->
                    host.status() == Verdict.Status.UNLISTED
                        && HostNames.leadsToLoopback(host.host()))
            .toList();
    Set<String> endpoints = new HashSet<>();
    for (RunRecord run : local.isEmpty() ? List.<RunRecord>of() : Jobs.of(hostgatePaths).all()) {
      for (Verdict.Host host : local) {
        if (host.port() != null && run.ports().contains(host.port())) {
          endpoints.add(new Endpoint(host.host(), host.port()).toString());
        }
      }
    }
    return new ServedHosts(endpoints);
  }

  private boolean has(Verdict.Host host) {
    return endpoints.contains(new Endpoint(host.host(), host.port()).toString());
  }

  /** Tells whether the command names nothing else, and so has no use for the network. */
  boolean areAllOf(Verdict verdict) {
    return !endpoints.isEmpty()
        && verdict.unresolved().isEmpty()
        && verdict.hosts().stream().allMatch(this::has);
  }

  /**
   * Returns settings that also allow these hosts, for the verdict. Connections are still judged by
   * the real settings, so this opens no port of the machine.
   */
  PolicyContext allowedIn(PolicyContext policyContext, SettingsFlags flags)
      throws SettingsException {
    return policyContext.with(
        SettingsLoader.load(
            policyContext.workspace(),
            policyContext.hostgatePaths(),
            flags.allowing(List.copyOf(endpoints))));
  }

  static boolean mayBeServed(LogEntry entry) {
    return entry.port() != null && HostNames.leadsToLoopback(entry.host()) && entry.isDenial();
  }
}
