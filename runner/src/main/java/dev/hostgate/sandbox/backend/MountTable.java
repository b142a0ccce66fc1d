package dev.hostgate.sandbox.backend;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.PathPermissions.Mode;
import dev.hostgate.sandbox.policy.PathRule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** The mounts of one sandbox, sorted by path, and their form as bubblewrap's options. */
final class MountTable {
  private static final Path ROOT = Path.of("/");

  /** bubblewrap accepts 9,000 arguments in all. */
  private static final int MAX_OPTIONS = 8_800;

  /** A mount. For a cache, the only option is the folder that receives its writes. */
  private record Mount(Mode mode, List<String> options) {}

  private final SortedMap<Path, Mount> mounts = new TreeMap<>();
  private final Set<Path> pins = new LinkedHashSet<>();
  private final List<String> closing = new ArrayList<>();

  boolean has(Path path) {
    return mounts.containsKey(path);
  }

  /** Returns the mode of the nearest mount above a path. */
  Mode around(Path path) {
    for (Path at = path.getParent(); at != null; at = at.getParent()) {
      Mount mount = mounts.get(at);
      if (mount != null) {
        return mount.mode();
      }
    }
    return Mode.READ;
  }

  void put(Path path, Mode mode, Object... options) {
    List<String> texts = new ArrayList<>();
    for (Object option : options) {
      texts.add(option.toString());
    }
    mounts.put(path, new Mount(mode, texts));
  }

  /** Makes a folder a mount point beneath all other mounts, so that it cannot be renamed. */
  void pin(Path folder) {
    pins.add(folder);
  }

  /** Makes a mount read-only after everything has been mounted inside it. */
  void remountReadOnly(Path path) {
    Collections.addAll(closing, "--remount-ro", path.toString());
  }

  /** Throws if there are too many mounts, and names the setting that causes most of them. */
  void requireRoom(PathPermissions permissions) throws IOException {
    int options = closing.size() + 3 * pins.size();
    for (Mount mount : mounts.values()) {
      options += mount.options().size();
    }
    if (options > MAX_OPTIONS) {
      Multiset<String> causes = HashMultiset.create();
      for (Path path : mounts.keySet()) {
        PathRule rule = permissions.at(path).rule();
        // The origin in brackets gives each entry's own line.
        causes.add(rule == null ? "" : StringUtils.substringBefore(rule.why(), " ("));
      }
      String largest = Collections.max(causes.elementSet(), Comparator.comparingInt(causes::count));
      throw new IOException(
          "%s covers %d paths, which is more than the sandbox can mount; name the folders that hold them"
              .formatted(largest, causes.count(largest)));
    }
  }

  /** Returns the options, with those that mount /dev and /proc placed right after the root's. */
  List<String> options(List<String> system, CacheMounts caches) {
    List<String> options = new ArrayList<>();
    for (Map.Entry<Path, Mount> entry : mounts.entrySet()) {
      Mount mount = entry.getValue();
      if (mount.mode() == Mode.CACHE) {
        options.addAll(
            caches.options(
                entry.getKey(), Path.of(mount.options().get(0)), topmostIn(entry.getKey())));
      } else {
        options.addAll(mount.options());
      }
      if (entry.getKey().equals(ROOT)) {
        for (Path pin : pins) {
          options.addAll(List.of("--ro-bind", pin.toString(), pin.toString()));
        }
        options.addAll(system);
      }
    }
    options.addAll(closing);
    return options;
  }

  private List<Path> topmostIn(Path folder) {
    return mounts.keySet().stream().filter(path -> folder.equals(path.getParent())).toList();
  }
}
