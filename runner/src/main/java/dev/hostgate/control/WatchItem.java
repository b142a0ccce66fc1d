package dev.hostgate.control;

import dev.hostgate.report.Printable;
import dev.hostgate.sandbox.guard.HeldChange;
import dev.hostgate.state.LogEntry;
import dev.hostgate.state.RequestInbox;
import dev.hostgate.state.WaitingConnections;

/** Something that {@code review --watch} is to show. */
sealed interface WatchItem {
  /** Returns a one-line title, which is not escaped yet. */
  String title();

  /** Identifies what the item is about. Only one item with a given subject is queued. */
  Object subject();

  private static String by(String program) {
    return program.isEmpty() ? "" : " (" + Printable.shellQuote(program) + ")";
  }

  /** A blocked connection that goes on if it is allowed in time. */
  record Connection(WaitingConnections.Waiting waiting) implements WatchItem {
    @Override
    public String title() {
      return "A connection waits: " + waiting.target() + by(waiting.program());
    }

    @Override
    public Object subject() {
      return waiting.target().toString();
    }
  }

  /** A host or a path that was blocked for a command. */
  record Denial(LogEntry entry) implements WatchItem {
    @Override
    public String title() {
      LogEntry.BlockedPath blocked = entry.blockedPath();
      String what =
          blocked != null
              ? blocked.access() + " of " + Printable.shellQuote(blocked.path())
              : entry.host().isEmpty() ? "an unresolved destination" : entry.endpoint();
      return "Blocked: " + what + by(entry.program());
    }

    @Override
    public Object subject() {
      LogEntry.BlockedPath blocked = entry.blockedPath();
      return blocked != null ? blocked : entry.host().isEmpty() ? title() : entry.endpoint();
    }
  }

  /** A request made with {@code net request}. */
  record Request(RequestInbox.StoredRequest stored) implements WatchItem {
    @Override
    public String title() {
      return stored.request().command().isEmpty() ? "Request for hosts" : "Request for one run";
    }

    @Override
    public Object subject() {
      return stored.file();
    }
  }

  /** A change to a guarded file. */
  record Change(HeldChange change) implements WatchItem {
    @Override
    public String title() {
      return "Held change: " + Printable.shellQuote(change.file().toString());
    }

    @Override
    public Object subject() {
      return new Version(change.id(), change.time());
    }

    private record Version(String id, String time) {}
  }
}
