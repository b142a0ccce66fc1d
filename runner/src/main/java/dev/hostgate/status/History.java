package dev.hostgate.status;

import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.settings.Places;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.Fenced;
import dev.hostgate.state.Json;
import dev.hostgate.state.LogEntry;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The decision log as the caller is shown it. */
record History(Gatekeeper gate) {
  private static final int DENIALS = 5;

  /** Returns the last entries of this project and this session, or of all. */
  List<LogEntry> recent(boolean all, int limit) throws IOException {
    return DecisionLog.recent(gate.places(), entry -> all || isOwn(entry), limit);
  }

  /** Returns the last few different denials. */
  List<LogEntry> denials() throws IOException {
    Set<String> seen = new HashSet<>();
    return DecisionLog.recent(
        gate.places(),
        entry ->
            entry.isDenial() && isOwn(entry) && seen.add(entry.endpoint() + " " + entry.program()),
        DENIALS);
  }

  /** Returns why decisions go unrecorded, or null if they do not. */
  @Nullable String fault() {
    return Fenced.isInside() || DecisionLog.isWritable(gate.places())
        ? null
        : "decisions are not recorded, since " + gate.places().logFile() + " cannot be written";
  }

  void addTo(Table table, LogEntry entry) {
    boolean unresolved = entry.status().equals(LogEntry.UNRESOLVED);
    String remedy = remedy(entry);
    table.row(
        entry.time(),
        entry.decision(),
        unresolved ? "?" : entry.endpoint(),
        entry.status(),
        entry.program(),
        remark(entry, remedy));
  }

  private static String remark(LogEntry entry, @Nullable String remedy) {
    StringJoiner remarks = new StringJoiner("; ");
    LogEntry.Connection connection = entry.connection();
    if (connection != null && connection.filterBlocks() && remedy == null) {
      remarks.add("filter would block it");
    }
    if (connection != null && !connection.predicted()) {
      remarks.add("not predicted");
    }
    return (remedy == null ? remarks : remarks.add("to allow: " + remedy)).toString();
  }

  Json json(LogEntry entry) {
    return entry.json().with("remedy", remedy(entry));
  }

  private @Nullable String remedy(LogEntry entry) {
    return entry.isDenial() ? Advice.allow(entry, gate, false) : null;
  }

  private boolean isOwn(LogEntry entry) {
    Places places = gate.places();
    return entry.session().equals(places.session())
        || entry.project().equals(places.project().toString());
  }
}
