package dev.hostgate.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One server's folder, which is also its working folder. Its form needs no version: a launcher uses
 * only the folder that links to itself, and a server ends when its build is replaced.
 *
 * <ul>
 *   <li>{@code launcher} links to what it serves.
 *   <li>{@code socket} takes the calls. Launchers find it by a second name beside the folder, which
 *       stands for their installation, namespaces and rights. Removing that name retires the
 *       server: no launcher calls it any more, and it exits when its last call has ended.
 *   <li>{@code process} holds its process number, and {@code calls} how many it has taken.
 *   <li>{@code lock} is locked for as long as it lives.
 * </ul>
 */
record ServerFolder(Path path) {
  private static final long STARTING_MILLIS = 60_000;

  /**
   * Returns all of this user's server folders, of any installation, whether their servers are alive
   * or not.
   */
  static List<ServerFolder> all() throws IOException {
    List<ServerFolder> all = new ArrayList<>();
    File[] folders = HostgatePaths.fallbackRuntimeFolder().resolve("servers").toFile().listFiles();
    if (folders != null && PrivateFolder.fault(HostgatePaths.fallbackRuntimeFolder()) == null) {
      for (File folder : folders) {
        if (folder.isDirectory()) {
          all.add(new ServerFolder(folder.toPath()));
        }
      }
    }
    return all;
  }

  boolean serves(Path launcher) {
    try {
      return Files.isSameFile(path.resolve("launcher"), launcher);
    } catch (IOException gone) {
      return false;
    }
  }

  /** Locks the folder until the returned lock is collected or the process ends. */
  FileLock lock() throws IOException {
    FileLock lock =
        FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)
            .lock();
    Files.writeString(path.resolve("process"), ProcessHandle.current().pid() + "\n");
    return lock;
  }

  /** Tells whether launchers that use this name reach this server. */
  boolean isAt(Path address) {
    try {
      return Files.isSameFile(address, path.resolve("socket"));
    } catch (IOException gone) {
      return false;
    }
  }

  private List<File> addresses() {
    File[] names = path.resolveSibling("").toFile().listFiles(file -> isAt(file.toPath()));
    return names == null ? List.of() : List.of(names);
  }

  boolean isReady() {
    return !addresses().isEmpty();
  }

  void retire() {
    addresses().forEach(File::delete);
  }

  /**
   * Tells whether a server holds the lock. Never call this on the JVM's own folder: closing the
   * channel would drop its lock.
   */
  boolean isLocked() throws IOException {
    try (FileChannel lock = FileChannel.open(path.resolve("lock"), StandardOpenOption.WRITE)) {
      return lock.tryLock() == null;
    } catch (NoSuchFileException notYet) {
      return false;
    }
  }

  /** Tells whether its server has died, or has failed to start. */
  boolean isAbandoned() throws IOException {
    boolean started = Files.exists(path.resolve("process"));
    return !isLocked()
        && (started || System.currentTimeMillis() - path.toFile().lastModified() > STARTING_MILLIS);
  }

  /**
   * Returns the server's process, unless it is dead or its id refers to another process in this
   * namespace.
   */
  Optional<ProcessHandle> process() {
    try {
      long pid = number("process");
      boolean ours =
          isLocked()
              && (!Files.exists(Path.of("/proc/self"))
                  || Files.isSameFile(Path.of("/proc/" + pid + "/cwd"), path));
      return ours ? ProcessHandle.of(pid) : Optional.empty();
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  long number(String file) throws IOException {
    try {
      return Long.parseLong(new String(Files.readAllBytes(path.resolve(file)), US_ASCII).strip());
    } catch (NumberFormatException e) {
      throw new IOException(path.resolve(file) + " holds no number", e);
    }
  }

  void remove() {
    retire();
    File[] files = path.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      file.delete();
    }
    path.toFile().delete();
  }
}
