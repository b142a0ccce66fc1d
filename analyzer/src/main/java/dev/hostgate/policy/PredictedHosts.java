package dev.hostgate.policy;

import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.registry.Presets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the mode {@code exact} lets one command go: the hosts predicted for it, and their
 * registries, since a download is often redirected within one. The lists are not consulted, so a
 * connection has to pass them as well. Instances are immutable.
 */
public final class PredictedHosts {
  private static final List<Preset> PRESETS = presets();

  private record Preset(int size, EntryList hosts) {}

  private final EntryList hosts;
  private final List<Preset> registries;

  private PredictedHosts(EntryList hosts, List<Preset> registries) {
    this.hosts = hosts;
    this.registries = registries;
  }

  public static PredictedHosts of(Verdict verdict) {
    List<Entry> entries = new ArrayList<>();
    Set<Preset> registries = new HashSet<>();
    for (Verdict.Host host : verdict.hosts()) {
      // A list looks up one name and one address alike.
      entries.add(new Entry(Entry.Kind.NAME, host.host(), null, host.port(), host.program()));
      Preset registry = registryOf(host.host());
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
    for (Preset registry : registries) {
      if (registry.hosts().match(target) != null) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns the smallest preset that covers the host. Of two of one size, the one that names it
   * wins: Homebrew's bottles come from a host that GitHub's wildcard matches too.
   */
  private static @Nullable Preset registryOf(String host) {
    Preset best = null;
    for (Preset preset : PRESETS) {
      if (preset.hosts().coversOnSomePort(host)
          && (best == null
              || preset.size() < best.size()
              || (preset.size() == best.size() && preset.hosts().names(host)))) {
        best = preset;
      }
    }
    return best;
  }

  private static List<Preset> presets() {
    List<Preset> presets = new ArrayList<>();
    for (String name : Presets.names()) {
      if (!name.equals(Presets.DEFAULT)) {
        List<Entry> entries = new ArrayList<>();
        for (String host : Presets.entries(name)) {
          entries.add(EntrySyntax.ofNormalName(host, "preset " + name));
        }
        presets.add(new Preset(entries.size(), EntryList.allowing(entries)));
      }
    }
    return List.copyOf(presets);
  }
}
