package dev.hostgate.policy.entry;

import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An allow or deny list. Of several entries that match, it gives the most specific. */
public final class EntryList {
  private final boolean denies;
  private final Map<String, List<Entry>> byHost = new HashMap<>();
  private final Map<String, List<Entry>> byParent = new HashMap<>();
  private final List<Entry> ranges = new ArrayList<>();
  private final List<Entry> everything = new ArrayList<>();
  private int longestParent;
  private boolean hasAddresses;

  private EntryList(List<Entry> entries, boolean denies) {
    this.denies = denies;
    for (Entry entry : entries) {
      hasAddresses |= entry.kind() == Entry.Kind.ADDRESS || entry.kind() == Entry.Kind.RANGE;
      switch (entry.kind()) {
        case ANY -> everything.add(entry);
        case RANGE -> ranges.add(entry);
        case NAME, ADDRESS -> index(byHost, entry);
        case SUBDOMAINS -> {
          index(byParent, entry);
          longestParent = Math.max(longestParent, entry.host().length());
        }
      }
    }
  }

  /** Makes a list in which an unknown port matches only an entry without a port. */
  public static EntryList allowing(List<Entry> entries) {
    return new EntryList(entries, false);
  }

  /** Makes a list in which an unknown port matches every port. */
  public static EntryList denying(List<Entry> entries) {
    return new EntryList(entries, true);
  }

  private static void index(Map<String, List<Entry>> table, Entry entry) {
    table.computeIfAbsent(entry.host(), host -> new ArrayList<>(1)).add(entry);
  }

  public boolean isEmpty() {
    return byHost.isEmpty() && byParent.isEmpty() && ranges.isEmpty() && everything.isEmpty();
  }

  /** Tells whether some entry is an IP address or a range of them. */
  public boolean hasAddresses() {
    return hasAddresses;
  }

  /** Returns the entry {@code *}, if it is there. */
  public @Nullable Entry star() {
    return onPort(everything, null);
  }

  /** Tells whether some entry names this very host, on whichever port. */
  public boolean names(String host) {
    return byHost.containsKey(host);
  }

  /** Tells whether an entry matches a normalised host on at least one port. */
  public boolean coversOnSomePort(String host) {
    return !matchesOnAnyPort(host).isEmpty();
  }

  /** Tells whether an entry without a port matches a normalised host. */
  public boolean coversOnEveryPort(String host) {
    for (Entry entry : matchesOnAnyPort(host)) {
      if (entry.port() == null) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether an entry for a normalised host has this very port. */
  public boolean namesPort(String host, int port) {
    return matchesOnAnyPort(host).stream()
        .anyMatch(entry -> Integer.valueOf(port).equals(entry.port()));
  }

  private List<Entry> matchesOnAnyPort(String host) {
    List<Entry> matches = new ArrayList<>(byHost.getOrDefault(host, List.of()));
    if (HostNames.isAddress(host)) {
      AddressRange address = AddressRange.of(host);
      for (Entry entry : ranges) {
        AddressRange range = entry.range();
        if (range != null && range.contains(address)) {
          matches.add(entry);
        }
      }
    } else {
      for (int dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) {
        matches.addAll(byParent.getOrDefault(host.substring(dot + 1), List.of()));
      }
    }
    matches.addAll(everything);
    return matches;
  }

  /** Returns the entries for names below {@code localhost} that cover a port, sorted by text. */
  public List<Entry> belowLocalhost(@Nullable Integer port) {
    List<Entry> found = new ArrayList<>(byParent.getOrDefault("localhost", List.of()));
    for (Map<String, List<Entry>> table : List.of(byHost, byParent)) {
      for (Map.Entry<String, List<Entry>> row : table.entrySet()) {
        if (row.getKey().endsWith(".localhost")) {
          found.addAll(row.getValue());
        }
      }
    }
    found.removeIf(entry -> !coversPort(entry, port));
    found.sort(Comparator.comparing(Entry::toString));
    return found;
  }

  /** Returns an entry of this list that matches all that the given one does, or null. */
  public @Nullable Entry covering(Entry other) {
    List<Entry> wider = new ArrayList<>(byHost.getOrDefault(other.host(), List.of()));
    AddressRange range = other.range();
    String name = other.host();
    if (other.kind() == Entry.Kind.SUBDOMAINS) {
      wider.clear();
      name = "*." + name;
    } else if (other.kind() == Entry.Kind.ADDRESS) {
      range = AddressRange.of(name);
    }
    if (range == null) {
      for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
        wider.addAll(byParent.getOrDefault(name.substring(dot + 1), List.of()));
      }
    } else {
      for (Entry entry : ranges) {
        AddressRange outer = entry.range();
        if (outer != null && outer.prefix() <= range.prefix() && outer.contains(range)) {
          wider.add(entry);
        }
      }
    }
    wider.addAll(everything);
    for (Entry entry : wider) {
      if (entry.port() == null || entry.port().equals(other.port())) {
        return entry;
      }
    }
    return null;
  }

  /** Returns the entry that matches a normalised destination, or null. */
  public @Nullable Entry match(Endpoint endpoint) {
    Entry entry = onPort(byHost.get(endpoint.host()), endpoint.port());
    if (entry == null) {
      entry = HostNames.isAddress(endpoint.host()) ? inRange(endpoint) : below(endpoint);
    }
    return entry != null ? entry : onPort(everything, endpoint.port());
  }

  /**
   * Matches a host of which only the end is known. That is enough for a wildcard over a part of it,
   * and for an entry that is all of it, since what comes before may be empty or a user name.
   */
  public @Nullable Entry matchEnding(Endpoint ending) {
    String whole = HostNames.normalise(ending.host());
    // ".5" or "5" ends many addresses, and spells none of them.
    if (whole != null && (!HostNames.isAddress(whole) || whole.equals(ending.host()))) {
      return match(new Endpoint(whole, ending.port()));
    }
    String longer = HostNames.normalise("x" + ending.host());
    Entry entry = longer == null ? null : below(new Endpoint(longer, ending.port()));
    return entry != null ? entry : onPort(everything, ending.port());
  }

  private @Nullable Entry below(Endpoint endpoint) {
    String name = endpoint.host();
    int dot = name.indexOf('.', name.length() - longestParent - 1);
    for (; dot >= 0; dot = name.indexOf('.', dot + 1)) {
      Entry entry = onPort(byParent.get(name.substring(dot + 1)), endpoint.port());
      if (entry != null) {
        return entry;
      }
    }
    return null;
  }

  private @Nullable Entry inRange(Endpoint endpoint) {
    if (ranges.isEmpty()) {
      return null;
    }
    AddressRange address = AddressRange.of(endpoint.host());
    Entry best = null;
    int bestPrefix = -1;
    for (Entry entry : ranges) {
      AddressRange range = entry.range();
      if (range != null
          && range.prefix() > bestPrefix
          && range.contains(address)
          && coversPort(entry, endpoint.port())) {
        best = entry;
        bestPrefix = range.prefix();
      }
    }
    return best;
  }

  private @Nullable Entry onPort(@Nullable List<Entry> entries, @Nullable Integer port) {
    if (entries != null) {
      for (Entry entry : entries) {
        if (coversPort(entry, port)) {
          return entry;
        }
      }
    }
    return null;
  }

  private boolean coversPort(Entry entry, @Nullable Integer port) {
    return entry.port() == null || (port == null ? denies : port.equals(entry.port()));
  }
}
