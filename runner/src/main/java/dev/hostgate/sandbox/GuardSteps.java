package dev.hostgate.sandbox;

import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Tells the launcher of the {@link Guard}s of a run, and of the leases that they need. */
record GuardSteps(Fence.Builder fence, FenceFiles files, Confinement confinement, Path home) {
  void add(List<Guard> guards) throws IOException {
    // Each folder comes before those in it, and is cleared after them.
    Map<Path, List<String>> byOwner = new TreeMap<>();
    if (confinement.onlyReads()) {
      byOwner.put(home, new ArrayList<>());
      byOwner.put(confinement.project(), new ArrayList<>());
    }
    for (Guard guard : guards) {
      Path path = guard.path();
      if (!guard.isMountPoint()) {
        watch(guard);
      } else if (!confinement.project().startsWith(path)
          && !confinement.folder().startsWith(path)
          && !(home.startsWith(path) && home.toFile().exists())) {
        String kind = guard.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
        byOwner
            .computeIfAbsent(ownerOf(path), key -> new ArrayList<>())
            .addAll(List.of(kind, path.toString()));
      }
    }
    for (Map.Entry<Path, List<String>> owned : byOwner.entrySet()) {
      Path lease = files.lease(owned.getKey().toString());
      List<String> points = owned.getValue();
      if (!points.isEmpty()) {
        points.add(0, lease.toString());
        fence.guard("take_lease", points);
      } else if (lease.toFile().length() > 0) {
        // A run that needs no mount point still clears away those that a killed one has left.
        fence.guard("watch_lease", List.of(lease.toString()));
      }
    }
  }

  /**
   * Returns the folder whose lease covers a mount point. That must follow from the path alone,
   * since worktrees and nested projects share paths. Each lease costs two processes, so all that
   * lies in a folder's dot files shares one.
   */
  private static Path ownerOf(Path path) {
    for (Path at = path; at != null; at = at.getParent()) {
      String name = String.valueOf(at.getFileName());
      if (name.startsWith(".") && !name.equals(Workspace.MOUNT_POINT_MARK)) {
        return Objects.requireNonNull(at.getParent());
      }
    }
    return Objects.requireNonNull(path.getParent());
  }

  private void watch(Guard guard) {
    String path = guard.path().toString();
    switch (guard.kind()) {
      case LINK -> fence.guard("watch_link", List.of(path, guard.target()));
      case ABSENT -> fence.guard("watch_absent", List.of(path));
      case NEW_HOOKS -> fence.guard("watch_new_repository", List.of(path));
      case NEW_CONFIG -> fence.set("new_config", "yes");
      default -> throw new IllegalArgumentException("a mount point needs a lease");
    }
  }
}
