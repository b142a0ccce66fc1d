package dev.hostgate.project;

import dev.hostgate.workspace.GitDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Collects the projects whose settings git tracks, in repositories and their submodules. */
final class TrackedProjects {
  private static final int MAX_CACHED = 1000;

  /** What an index held when it had these attributes. No program can fake a file's ctime. */
  private record Cached(Map<String, Object> attributes, IndexScan scan) {}

  private static final Map<Path, Cached> CACHE = new ConcurrentHashMap<>();

  private final Set<Path> visited = new HashSet<>();
  private final List<Path> projects = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  List<Path> projects() {
    return projects;
  }

  List<String> warnings() {
    return warnings;
  }

  /** Takes the top of a working tree. Any other folder adds nothing. */
  void add(Path tree) {
    try {
      Path index = indexOf(tree);
      if (index == null || !visited.add(index)) {
        return;
      }
      IndexScan scan = scan(index);
      for (String folder : scan.projects()) {
        projects.add(tree.resolve(folder).normalize());
      }
      for (String submodule : scan.submodules()) {
        Path folder = tree.resolve(submodule).normalize();
        if (folder.startsWith(tree)) {
          projects.add(folder);
          add(folder);
        }
      }
    } catch (IOException | InvalidPathException e) {
      warnings.add(
          "git's index of %s cannot be read (%s), so the denied paths of a nested project may be missed"
              .formatted(tree, e.getMessage()));
    }
  }

  private static @Nullable Path indexOf(Path tree) throws IOException {
    GitDirectory git = GitDirectory.of(tree);
    Path index = git == null ? null : git.own().resolve("index");
    return index != null && index.toFile().isFile() ? index.toRealPath() : null;
  }

  private static IndexScan scan(Path index) throws IOException {
    Map<String, Object> attributes = Files.readAttributes(index, "unix:dev,ino,size,ctime");
    Cached cached = CACHE.get(index);
    if (cached == null || !cached.attributes().equals(attributes)) {
      cached = new Cached(attributes, IndexScan.of(index));
      if (CACHE.size() >= MAX_CACHED) {
        CACHE.clear();
      }
      CACHE.put(index, cached);
    }
    return cached.scan();
  }
}
