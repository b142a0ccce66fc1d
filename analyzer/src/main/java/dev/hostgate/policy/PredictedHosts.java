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
 * The hosts that one command may contact in the network mode {@code exact}: those predicted for it,
 * and the other hosts of their registries, since a download is often redirected within one. A
 * connection has to pass the allow and deny lists as well. Instances are immutable.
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
      // An entry of the kind NAME also works for an address, since a list looks both up in the same
      // way.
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

  /**
   * Returns the preset that a host belongs to. A cloud's preset does not count, because its other
   * hosts belong to strangers.
   */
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
