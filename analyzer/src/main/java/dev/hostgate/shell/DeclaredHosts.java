package dev.hostgate.shell;

import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.BadEntryException;
import dev.hostgate.policy.Entry;
import dev.hostgate.policy.EntrySyntax;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code HOSTGATE_HOSTS} declares for a simple command. It is in force for all that the
 * command starts, even behind a wrapper that clears the environment.
 *
 * @param settles whether every item is a host, so that the list answers for unknown destinations
 */
record DeclaredHosts(Text value, boolean settles) {
  static final DeclaredHosts NONE = new DeclaredHosts(Text.EMPTY, false);

  private static final String VARIABLE = "HOSTGATE_HOSTS";

  /**
   * Puts the declaration in the call's environment in force, and reports its hosts. The caller
   * restores {@link Run#declared} when the call ends.
   */
  static void enter(Invocation call) {
    World world = call.world();
    Text value = world.variables().exported(VARIABLE);
    // One that is only handed down has been reported, under the command that was given it.
    if (value == null || value.equals(world.run.declared.value)) {
      return;
    }
    List<Endpoint> hosts = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    for (Text item : value.split(',')) {
      world.run.budget.steps(1);
      read(item, hosts, faults);
    }
    if (hosts.isEmpty() && faults.isEmpty()) {
      return;
    }
    world.run.declared = new DeclaredHosts(value, faults.isEmpty());
    for (Endpoint host : hosts) {
      world.reportHost(host, call.shownName(), List.of(VARIABLE));
    }
    for (String fault : faults) {
      world.reportUnresolved(call.shownName(), fault, null);
    }
  }

  private static void read(Text item, List<Endpoint> hosts, List<String> faults) {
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
