package dev.hostgate.server;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the server still runs the current build. For a checkout it mirrors {@code
 * sources_are_built} in prepare.sh, but walks the sources only after inotify has reported a change.
 * Without inotify it walks them on each call.
 */
final class BuildFreshness {
  private final Path current;
  private final List<Path> stamped = new ArrayList<>();
  private final List<Path> sourceFolders = new ArrayList<>();
  private final List<Object> stamps;
  private @Nullable WatchService watcher;
  private boolean stale;

  /** {@code root} holds the launcher, and {@code jar} is the one that this JVM runs. */
  BuildFreshness(Path root, Path jar) throws IOException {
    current = root.resolve("target/builds/current/stamp");
    stamped.add(jar);
    stamped.add(Path.of(System.getProperty("java.home"), "lib/modules"));
    boolean checkout = !Files.exists(root.resolve("hostgate.jar"));
    if (checkout) {
      stamped.addAll(List.of(current, root.resolve("pom.xml")));
      sourceFolders.add(root.resolve(".mvn"));
      for (String module : List.of("grammar", "registry-defaults", "analyzer", "runner")) {
        stamped.add(root.resolve(module + "/pom.xml"));
        sourceFolders.add(root.resolve(module + "/src/main"));
      }
    }
    stamps = stamps();
    if (checkout) {
      watch();
      Path named = current.resolveSibling("hostgate.jar");
      stale = !Files.isSameFile(named, jar) || hasNewerSource();
    }
  }

  synchronized boolean isCurrent() {
    try {
      stale = stale || !stamps().equals(stamps) || (mayHaveChanged() && hasNewerSource());
    } catch (IOException | RuntimeException deleted) {
      stale = true;
    }
    return !stale;
  }

  private List<Object> stamps() throws IOException {
    List<Object> now = new ArrayList<>();
    for (Path file : stamped) {
      BasicFileAttributes stat = Files.readAttributes(file, BasicFileAttributes.class);
      now.add(Arrays.asList(stat.fileKey(), stat.lastModifiedTime(), stat.size()));
    }
    return now;
  }

  /** Watches the sources on Linux only. Elsewhere, Java's watcher polls only every few seconds. */
  private void watch() throws IOException {
    if (!new File("/proc/sys/fs/inotify").exists()) {
      return;
    }
    List<Path> sources = sources();
    try {
      WatchService service = current.getFileSystem().newWatchService();
      for (Path source : sources) {
        if (Files.isDirectory(source)) {
          source.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
        }
      }
      watcher = service;
    } catch (IOException limitReached) {
      watcher = null;
    }
  }

  private boolean mayHaveChanged() {
    if (watcher == null) {
      return !sourceFolders.isEmpty();
    }
    boolean changed = false;
    for (WatchKey key = watcher.poll(); key != null; key = watcher.poll()) {
      key.pollEvents();
      key.reset();
      changed = true;
    }
    return changed;
  }

  private boolean hasNewerSource() throws IOException {
    FileTime built = Files.getLastModifiedTime(current);
    for (Path source : sources()) {
      if (Files.getLastModifiedTime(source).compareTo(built) > 0) {
        return true;
      }
    }
    return false;
  }

  private List<Path> sources() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path folder : sourceFolders) {
      try (Stream<Path> tree = Files.walk(folder)) {
        tree.forEach(sources::add);
      }
    }
    return sources;
  }
}
