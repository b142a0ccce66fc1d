package dev.hostgate.control;

import dev.hostgate.sandbox.guard.HeldChange;
import dev.hostgate.sandbox.guard.HeldChanges;
import dev.hostgate.settings.Places;
import dev.hostgate.state.Inbox;
import dev.hostgate.state.LogEntry;
import dev.hostgate.state.LogFollower;
import dev.hostgate.state.WaitingConnections;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects what a session's watcher has not shown yet. */
final class WatchQueue implements Closeable {
  /** A denial that repeats what was shown so recently is left out. */
  private static final Duration QUIET = WaitingConnections.PATIENCE.multipliedBy(2);

  private static final int MAX_DENIALS = 200;

  private final Places places;
  private final WaitingConnections connections;
  private final List<LogFollower> logs;
  private final Map<Object, Pending> denials = new LinkedHashMap<>();
  private final Map<Object, Long> lastShown = new HashMap<>();

  /** The requests and changes that were shown and left for later. */
  private final Set<Object> postponed = new HashSet<>();

  WatchQueue(Places places, WaitingConnections connections) throws IOException {
    this.places = places;
    this.connections = connections;
    logs = List.of(new LogFollower(places.logFile()), new LogFollower(places.pathLogFile()));
  }

  /** Returns all that is in line now, the most urgent first. */
  List<Pending> list() throws IOException {
    Map<Object, Pending> line = new LinkedHashMap<>();
    for (WaitingConnections.Waiting waiting : connections.list()) {
      Pending item = new Pending.Connection(waiting);
      line.putIfAbsent(item.subject(), item);
    }
    List<Pending> stored = new ArrayList<>(requests());
    for (HeldChange change : new HeldChanges(places.stateFolder()).list().changes()) {
      if (change.isOf(places.project())) {
        stored.add(new Pending.Change(change));
      }
    }
    for (Pending item : stored) {
      if (!postponed.contains(version(item))) {
        line.put(item.subject(), item);
      }
    }
    readDenials();
    denials.forEach(line::putIfAbsent);
    return List.copyOf(line.values());
  }

  /** Takes an item out of the line, whatever the answer was. */
  void finish(Pending item) throws IOException {
    if (item instanceof Pending.Request || item instanceof Pending.Change) {
      postponed.add(version(item));
      return;
    }
    for (WaitingConnections.Waiting waiting : connections.list()) {
      if (new Pending.Connection(waiting).subject().equals(item.subject())) {
        waiting.release();
      }
    }
    denials.remove(item.subject());
    lastShown.put(item.subject(), System.nanoTime());
  }

  /** A request that is made again is shown again. */
  private static Object version(Pending item) {
    return item instanceof Pending.Request request ? request.letter() : item.subject();
  }

  private List<Pending> requests() {
    try {
      Inbox.repair(places);
      return Inbox.read(places).of(places.session()).stream()
          .<Pending>map(Pending.Request::new)
          .toList();
    } catch (IOException | DirectoryIteratorException changedByACommand) {
      return List.of();
    }
  }

  private void readDenials() throws IOException {
    lastShown.values().removeIf(time -> System.nanoTime() - time > QUIET.toNanos());
    for (LogFollower log : logs) {
      for (LogEntry entry : log.next()) {
        Pending item = new Pending.Denial(entry);
        if (entry.isDenial()
            && entry.session().equals(places.session())
            && denials.size() < MAX_DENIALS
            && !lastShown.containsKey(item.subject())) {
          denials.putIfAbsent(item.subject(), item);
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (LogFollower log : logs) {
      log.close();
    }
  }
}
