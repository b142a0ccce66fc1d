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
 * Removes the false hosts that come from giving one client another's options. When a script chooses
 * between curl and wget and then runs {@code $GET $OUT file URL}, the analysis tries each program
 * with each option. One of the programs then takes the file's name for a host, while both find the
 * real host.
 */
final class AlternativeClients {
  private static final int PORT_OF_A_BARE_WORD = 80;

  /** For each chain of commands, the hosts that each program has contacted at its end. */
  private final Map<List<ScriptFinding.Link>, Map<String, Set<Endpoint>>> hosts = new HashMap<>();

  /** Notes a contact of a program whose name is a variable's value. */
  void add(List<ScriptFinding.Link> chain, String program, Endpoint host) {
    hosts
        .computeIfAbsent(chain, first -> new HashMap<>())
        .computeIfAbsent(program, first -> new HashSet<>())
        .add(host);
  }

  /**
   * Tells whether a finding is a bare word that another client in the same place did not contact.
   */
  boolean isMisreadOption(ScriptFinding finding) {
    Endpoint host = finding.endpoint();
    if (host == null || !Objects.equals(host.port(), PORT_OF_A_BARE_WORD)) {
      return false;
    }
    if (finding.chain().stream().anyMatch(at -> at.place().text().contains("://" + host.host()))) {
      return false;
    }
    Map<String, Set<Endpoint>> byProgram = hosts.getOrDefault(finding.chain(), Map.of());
    Set<Endpoint> own = byProgram.getOrDefault(finding.program(), Set.of());
    return byProgram.values().stream()
        .anyMatch(other -> !other.contains(host) && other.stream().anyMatch(own::contains));
  }
}
