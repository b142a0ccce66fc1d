package dev.hostgate.policy;

import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.EntryList;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.registry.Presets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the mode {@code exact} lets one command go: the hosts predicted for it, and their
 * registries, since a download is often redirected within one. The lists are not consulted, so a
 * connection has to pass them as well. Instances are immutable.
 */
public final class PredictedHosts {
  private final EntryList hosts;
  private final List<EntryList> registries;

  private PredictedHosts(EntryList hosts, List<EntryList> registries) {
    this.hosts = hosts;
    this.registries = registries;
  }

  public static PredictedHosts of(Verdict verdict) {
    List<Entry> entries = new ArrayList<>();
    List<EntryList> registries = new ArrayList<>();
    for (Verdict.Host host : verdict.hosts()) {
      // A list looks up one name and one address alike.
      entries.add(new Entry(Entry.Kind.NAME, host.host(), null, host.port(), host.program()));
      EntryList registry = registryOf(host.host());
      if (registry != null) {
        registries.add(registry);
      }
    }
    return new PredictedHosts(EntryList.allowing(entries), List.copyOf(registries));
  }

  /**
   * Tells whether a destination was predicted. A registry's hosts count on every port, as they do
   * in its preset. Without a port, as when a name is looked up, the host alone decides.
   */
  public boolean covers(Endpoint target) {
    if (target.port() == null ? hosts.names(target.host()) : hosts.match(target) != null) {
      return true;
    }
    for (EntryList registry : registries) {
      if (registry.match(target) != null) {
        return true;
      }
    }
    return false;
  }

  /** A cloud is no registry: its other hosts belong to strangers. */
  private static @Nullable EntryList registryOf(String host) {
    String name = Presets.ofHost(host);
    if (name == null || Presets.isCloud(name)) {
      return null;
    }
    return EntryList.allowing(
        Presets.entries(name).stream()
            .map(entry -> EntrySyntax.ofNormalName(entry, "preset " + name))
            .toList());
  }
}
