package dev.hostgate.server;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Wakes a launcher whose hook has input that does not end. Under a time limit of its own, bash 5.2
 * makes two system calls for each character that it reads.
 *
 * <p>The launcher writes {@code ?PID SECONDS} to the bell before it reads. Unless its call has come
 * in that time, it gets SIGTERM, on which it denies the command.
 */
final class Alarms {
  private record Alarm(ProcessHandle launcher, long dueNanos) {}

  private final Map<Long, Alarm> alarms = new ConcurrentHashMap<>();

  /** Takes the line without its question mark. */
  void set(String line) {
    int blank = line.indexOf(' ');
    long pid = Long.parseLong(line.substring(0, blank));
    Duration time = Duration.ofSeconds(Long.parseLong(line.substring(blank + 1)));
    // A handle knows when its process started, and so never signals another of that number.
    ProcessHandle.of(pid)
        .ifPresent(
            launcher -> alarms.put(pid, new Alarm(launcher, System.nanoTime() + time.toNanos())));
  }

  void cancel(long pid) {
    alarms.remove(pid);
  }

  /** Sounds those that are due, and tells whether any launcher still relies on one. */
  boolean tend() {
    for (Alarm alarm : List.copyOf(alarms.values())) {
      boolean over = System.nanoTime() - alarm.dueNanos() >= 0 || !alarm.launcher().isAlive();
      if (over && alarms.remove(alarm.launcher().pid(), alarm)) {
        alarm.launcher().destroy();
      }
    }
    return !alarms.isEmpty();
  }
}
