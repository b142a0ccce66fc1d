package dev.hostgate.script;

import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.net.Endpoint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Weeds out the hosts that come from giving one client another's options. In {@code $GET $OUT file
 * URL}, where a script has chosen curl or wget, the analysis tries each program with each option.
 * The file's name then looks like an address to one of them, while the real one does to both.
 */
final class AlternativeClients {
  private static final int PORT_OF_A_BARE_WORD = 80;

  /** By way to a command, the hosts of each program that has run there. */
  private final Map<List<ScriptFinding.Link>, Map<String, Set<Endpoint>>> hosts = new HashMap<>();

  /** Notes a contact of a program whose name is a variable's value. */
  void add(List<ScriptFinding.Link> chain, String program, Endpoint host) {
    hosts
        .computeIfAbsent(chain, first -> new HashMap<>())
        .computeIfAbsent(program, first -> new HashSet<>())
        .add(host);
  }

  boolean isMisreadOption(ScriptFinding sighting) {
    Endpoint host = sighting.endpoint();
    if (host == null || !Objects.equals(host.port(), PORT_OF_A_BARE_WORD)) {
      return false;
    }
    if (sighting.chain().stream().anyMatch(at -> at.place().text().contains("://" + host.host()))) {
      return false;
    }
    Map<String, Set<Endpoint>> byProgram = hosts.getOrDefault(sighting.chain(), Map.of());
    Set<Endpoint> own = byProgram.getOrDefault(sighting.program(), Set.of());
    return byProgram.values().stream()
        .anyMatch(other -> !other.contains(host) && other.stream().anyMatch(own::contains));
  }
}
