package dev.hostgate.control;

import dev.hostgate.sandbox.guard.HeldChange;
import dev.hostgate.sandbox.guard.HeldChanges;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.LogEntry;
import dev.hostgate.state.LogFollower;
import dev.hostgate.state.RequestInbox;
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

/** Collects the items that a session's {@code review --watch} has not shown yet. */
final class WatchQueue implements Closeable {
  /** A denial that repeats what was shown so recently is left out. */
  private static final Duration QUIET = WaitingConnections.TIMEOUT.multipliedBy(2);

  private static final int MAX_DENIALS = 200;

  private final HostgatePaths hostgatePaths;
  private final WaitingConnections connections;
  private final List<LogFollower> logs;
  private final Map<Object, WatchItem> denials = new LinkedHashMap<>();
  private final Map<Object, Long> lastShown = new HashMap<>();

  /** The requests and changes that were shown and left for later. */
  private final Set<Object> postponed = new HashSet<>();

  WatchQueue(HostgatePaths hostgatePaths, WaitingConnections connections) throws IOException {
    this.hostgatePaths = hostgatePaths;
    this.connections = connections;
    logs =
        List.of(
            new LogFollower(hostgatePaths.logFile()), new LogFollower(hostgatePaths.pathLogFile()));
  }

  /** Returns the queued items, the most urgent first. */
  List<WatchItem> list() throws IOException {
    Map<Object, WatchItem> line = new LinkedHashMap<>();
    for (WaitingConnections.Waiting waiting : connections.list()) {
      WatchItem item = new WatchItem.Connection(waiting);
      line.putIfAbsent(item.subject(), item);
    }
    List<WatchItem> stored = new ArrayList<>(requests());
    for (HeldChange change : new HeldChanges(hostgatePaths.stateFolder()).list().changes()) {
      if (change.isOf(hostgatePaths.project())) {
        stored.add(new WatchItem.Change(change));
      }
    }
    for (WatchItem item : stored) {
      if (!postponed.contains(version(item))) {
        line.put(item.subject(), item);
      }
    }
    readDenials();
    denials.forEach(line::putIfAbsent);
    return List.copyOf(line.values());
  }

  /** Removes an item from the queue, whatever the answer was. */
  void finish(WatchItem item) throws IOException {
    if (item instanceof WatchItem.Request || item instanceof WatchItem.Change) {
      postponed.add(version(item));
      return;
    }
    for (WaitingConnections.Waiting waiting : connections.list()) {
      if (new WatchItem.Connection(waiting).subject().equals(item.subject())) {
        waiting.release();
      }
    }
    denials.remove(item.subject());
    lastShown.put(item.subject(), System.nanoTime());
  }

  /** Identifies one version of a request, so that a repeated request is shown again. */
  private static Object version(WatchItem item) {
    return item instanceof WatchItem.Request request ? request.stored() : item.subject();
  }

  private List<WatchItem> requests() {
    try {
      RequestInbox.repair(hostgatePaths);
      return RequestInbox.read(hostgatePaths).of(hostgatePaths.session()).stream()
          .<WatchItem>map(WatchItem.Request::new)
          .toList();
    } catch (IOException | DirectoryIteratorException changedByACommand) {
      return List.of();
    }
  }

  private void readDenials() throws IOException {
    lastShown.values().removeIf(time -> System.nanoTime() - time > QUIET.toNanos());
    for (LogFollower log : logs) {
      for (LogEntry entry : log.next()) {
        WatchItem item = new WatchItem.Denial(entry);
        if (entry.isDenial()
            && entry.session().equals(hostgatePaths.session())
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
