package dev.hostgate.shell.execution;

import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code HOSTGATE_HOSTS} declares for a simple command. It is in force for all that the
 * command starts, even behind a wrapper that clears the environment.
 *
 * @param isValid whether every item is a host, so that the list can stand for destinations that are
 *     not known /
 */
public record DeclaredHosts(PartialString value, boolean isValid) {
  static final DeclaredHosts NONE = new DeclaredHosts(PartialString.EMPTY, false);

  private static final String VARIABLE = "HOSTGATE_HOSTS";

  /**
   * Puts the declaration in the call's environment in force, and reports its hosts. The caller
   * restores {@link AnalysisContext#declaredHosts} when the call ends.
   */
  public static void enter(ShellCall call) {
    ExecutionPath execution = call.execution();
    PartialString value = execution.variables().exported(VARIABLE);
    // A value that is only inherited has already been reported, for the command that was given it.
    if (value == null || value.equals(execution.context.declaredHosts.value)) {
      return;
    }
    List<Endpoint> hosts = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    for (PartialString item : value.split(',')) {
      execution.context.budget.steps(1);
      read(item, hosts, faults);
    }
    if (hosts.isEmpty() && faults.isEmpty()) {
      return;
    }
    execution.context.declaredHosts = new DeclaredHosts(value, faults.isEmpty());
    for (Endpoint host : hosts) {
      execution.reportHost(host, call.shownName(), List.of(VARIABLE));
    }
    for (String fault : faults) {
      execution.reportUnresolved(call.shownName(), fault, null);
    }
  }

  private static void read(PartialString item, List<Endpoint> hosts, List<String> faults) {
    if (!item.isKnown()) {
      faults.add(item.explain(VARIABLE));
    } else if (!EntrySyntax.trim(item.chars()).isEmpty()) {
      try {
        Entry entry = EntrySyntax.parse(item.chars(), VARIABLE);
        Endpoint host = entry.endpoint();
        if (host == null) {
          faults.add("in " + VARIABLE + ", \"" + entry + "\" is a pattern; name each host");
        } else {
          hosts.add(host);
        }
      } catch (BadEntryException malformed) {
        faults.add("in " + VARIABLE + ", " + malformed.getMessage());
      }
    }
  }
}
