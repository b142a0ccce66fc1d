package dev.hostgate.redaction;

import com.google.common.base.Splitter;
import dev.hostgate.workspace.LinkWalk;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The masks of one command, and where a path leads once they are in place. */
final class FileMasks {
  private static final Splitter PARTS = Splitter.on('/').omitEmptyStrings();

  private final Workspace disk;
  private final Map<String, FileMask> byPath = new LinkedHashMap<>();
  private final List<String> unmasked = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Map<String, Optional<String>> links = new HashMap<>();

  FileMasks(Workspace disk) {
    this.disk = disk;
  }

  void put(FileMask mask) {
    byPath.put(mask.path(), mask);
  }

  List<FileMask> all() {
    return List.copyOf(byPath.values());
  }

  void leaveUnmasked(String place) {
    unmasked.add(place);
  }

  List<String> unmasked() {
    return unmasked;
  }

  void warn(String warning) {
    warnings.add(warning);
  }

  List<String> warnings() {
    return warnings;
  }

  /** Returns the nearest mask at or above a path that {@link #follow} gave. */
  @Nullable FileMask over(String path) {
    for (String at = path; !at.isEmpty(); at = parent(at)) {
      FileMask mask = byPath.get(at);
      if (mask != null) {
        return mask;
      }
    }
    return byPath.get("/");
  }

  /** Tells whether the real file at such a path is hidden or redacted. */
  boolean covers(String path) {
    FileMask mask = over(path);
    return mask != null && mask.kind() != FileMask.Kind.SHOWN;
  }

  /** Returns the names that are there in a hidden folder: those on the way to something visible. */
  SortedSet<String> visibleIn(String folder) {
    SortedSet<String> names = new TreeSet<>();
    for (FileMask mask : byPath.values()) {
      if (mask.kind() != FileMask.Kind.HIDDEN
          && !mask.path().equals(folder)
          && isWithin(mask.path(), folder)) {
        names.add(PARTS.split(mask.path().substring(folder.length())).iterator().next());
      }
    }
    return names;
  }

  /** Follows the symbolic links of an absolute path, except those that are masked. */
  String follow(String path) {
    return walk(path).path();
  }

  /** Like {@link #follow}, but also tells which links were met. */
  LinkWalk walk(String path) {
    return LinkWalk.of(path, (from, next) -> covers(next) ? null : linkTarget(next));
  }

  private @Nullable String linkTarget(String path) {
    return links
        .computeIfAbsent(path, key -> Optional.ofNullable(disk.linkTarget(key)))
        .orElse(null);
  }

  /** Returns the folder above, which for one at the top is the empty text. */
  static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  static boolean isWithin(String path, String folder) {
    return path.equals(folder) || path.startsWith(folder.endsWith("/") ? folder : folder + "/");
  }
}
