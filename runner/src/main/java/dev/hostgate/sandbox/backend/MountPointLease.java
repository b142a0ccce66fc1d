package dev.hostgate.sandbox.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * A file that lists the mount points which runs have created. Each launcher that uses them holds a
 * shared lock on it. Whoever gets an exclusive lock removes everything that is listed.
 */
record MountPointLease(Path file) {
  /** A process loses its lock on a file when any of its threads closes that file. */
  private static final Object ONE_AT_A_TIME = new Object();

  private static final String FOLDER = "folder";

  /**
   * Appends the kind and the path of each mount point, each ended by a NUL. The run must hold its
   * lock.
   */
  void list(List<PathGuard> points) throws IOException {
    StringBuilder text = new StringBuilder();
    for (PathGuard point : points) {
      text.append(point.isFolder() ? FOLDER : "file").append('\0');
      text.append(point.path()).append('\0');
    }
    if (!points.isEmpty()) {
      synchronized (ONE_AT_A_TIME) {
        Files.writeString(file, text, StandardOpenOption.APPEND);
      }
    }
  }

  /**
   * Removes the listed mount points that are still empty. Returns false if another run still needs
   * them.
   */
  boolean clear() throws IOException {
    if (file.toFile().length() == 0) {
      return true;
    }
    synchronized (ONE_AT_A_TIME) {
      try (RandomAccessFile lease = new RandomAccessFile(file.toFile(), "rw")) {
        if (lease.getChannel().tryLock() == null) {
          return false;
        }
        byte[] bytes = new byte[Math.toIntExact(lease.length())];
        lease.readFully(bytes);
        List<String> fields = Splitter.on('\0').splitToList(new String(bytes, UTF_8));
        for (int at = (fields.size() - 1) / 2 * 2 - 2; at >= 0; at -= 2) {
          remove(Path.of(fields.get(at + 1)), fields.get(at).contains(FOLDER));
        }
        lease.setLength(0);
        return true;
      }
    }
  }

  private static void remove(Path path, boolean folder) {
    if (folder
        ? Files.isDirectory(path, NOFOLLOW_LINKS)
        : Files.isRegularFile(path, NOFOLLOW_LINKS) && path.toFile().length() == 0) {
      // A folder that has content stays.
      path.toFile().delete();
    }
  }
}
