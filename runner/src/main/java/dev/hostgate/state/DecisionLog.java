package dev.hostgate.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.HostgatePaths;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * The recent decisions, one JSON object a line. When the file is full it replaces the one before
 * it. Any number of processes and threads may append, each with a single write and no lock.
 *
 * <p>Destinations and paths have a file each, so that a flood of one kind cannot push the other
 * out.
 */
public final class DecisionLog {
  static final int FULL_BYTES = 256 << 10;

  private DecisionLog() {}

  /** Appends, and tells whether it could. A log that cannot be written must not stop a command. */
  public static boolean append(HostgatePaths hostgatePaths, List<LogEntry> entries) {
    StringBuilder hosts = new StringBuilder();
    StringBuilder paths = new StringBuilder();
    for (LogEntry entry : entries) {
      (entry.blockedPath() == null ? hosts : paths).append(entry.json().line());
    }
    boolean hostsWritten = write(hostgatePaths, hostgatePaths.logFile(), hosts);
    return write(hostgatePaths, hostgatePaths.pathLogFile(), paths) && hostsWritten;
  }

  private static boolean write(HostgatePaths hostgatePaths, Path log, StringBuilder lines) {
    if (lines.isEmpty()) {
      return true;
    }
    File file = log.toFile();
    try {
      if (!file.isFile()) {
        StateFolders.create(hostgatePaths.stateFolder());
        if (file.exists() && !file.isFile()) {
          return false;
        }
      } else if (file.length() >= FULL_BYTES) {
        WriteLock.withLock(hostgatePaths, () -> rotate(log));
      }
      try (FileOutputStream out = new FileOutputStream(file, true)) {
        out.write(lines.toString().getBytes(UTF_8));
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Tells whether appending to one of the two files can be expected to work. */
  public static boolean isWritable(Path log) {
    File at = log.toFile();
    if (at.exists()) {
      return at.isFile() && at.canWrite();
    }
    while (at != null && !at.exists()) {
      at = at.getParentFile();
    }
    return at != null && at.isDirectory() && at.canWrite();
  }

  /** Returns the last entries of either kind that pass the test, oldest first. */
  public static List<LogEntry> recent(
      HostgatePaths hostgatePaths, Predicate<LogEntry> wanted, int limit) throws IOException {
    List<LogEntry> entries = recentOfEachKind(hostgatePaths, wanted, limit);
    return entries.subList(Math.max(0, entries.size() - limit), entries.size());
  }

  /** Does the same, but applies the limit to destinations and to paths separately. */
  public static List<LogEntry> recentOfEachKind(
      HostgatePaths hostgatePaths, Predicate<LogEntry> wanted, int limit) throws IOException {
    List<LogEntry> hosts = read(hostgatePaths.logFile(), wanted, limit);
    // This merges instead of sorting, so each file keeps its order even if the clock was set back.
    List<LogEntry> merged = new ArrayList<>();
    int next = 0;
    for (LogEntry path : read(hostgatePaths.pathLogFile(), wanted, limit)) {
      while (next < hosts.size() && hosts.get(next).time().compareTo(path.time()) <= 0) {
        merged.add(hosts.get(next++));
      }
      merged.add(path);
    }
    merged.addAll(hosts.subList(next, hosts.size()));
    return merged;
  }

  private static List<LogEntry> read(Path log, Predicate<LogEntry> wanted, int limit)
      throws IOException {
    List<LogEntry> entries = new ArrayList<>();
    for (Path file : List.of(log, older(log))) {
      List<String> lines = entries.size() < limit ? tail(file.toFile()) : List.of();
      for (int i = lines.size() - 1; i >= 0 && entries.size() < limit; i--) {
        try {
          LogEntry entry = LogEntry.parse(lines.get(i));
          if (wanted.test(entry)) {
            entries.add(entry);
          }
        } catch (SettingsException cutShortOrOfAnotherVersion) {
          // The lines around it still count.
        }
      }
    }
    Collections.reverse(entries);
    return entries;
  }

  private static Path rotate(Path file) throws IOException {
    // Another writer may have done it while this one waited.
    return file.toFile().length() < FULL_BYTES
        ? file
        : Files.move(file, older(file), StandardCopyOption.ATOMIC_MOVE);
  }

  private static Path older(Path log) {
    return Path.of(log + ".1");
  }

  private static List<String> tail(File file) throws IOException {
    if (!file.isFile()) {
      return List.of();
    }
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      long length = in.length();
      byte[] bytes = new byte[(int) Math.min(length, 2L * FULL_BYTES)];
      in.seek(length - bytes.length);
      in.readFully(bytes);
      return new String(bytes, UTF_8).lines().toList();
    }
  }
}
