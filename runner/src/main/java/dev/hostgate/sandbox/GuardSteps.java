package dev.hostgate.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Tells the launcher of the {@link Guard}s of a run, and of the leases that they need. */
record GuardSteps(Fence.Builder fence, FenceFiles files, Confinement confinement, Path home) {
  private static final Path ELSEWHERE = Path.of("/");

  /** A long run in one project should not keep the mount points of all others in place. */
  void add(List<Guard> guards) throws IOException {
    Map<Path, List<String>> byOwner = new LinkedHashMap<>();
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
    for (Path owner :
        List.of(ELSEWHERE, home, confinement.project()).stream().distinct().toList()) {
      Path lease = files.lease(owner.toString());
      List<String> points = byOwner.get(owner);
      if (points != null) {
        points.add(0, lease.toString());
        fence.guard("take_lease", points);
      } else if (confinement.onlyReads() && lease.toFile().length() > 0) {
        // A run that needs no mount point still clears away those that a killed one has left.
        fence.guard("watch_lease", List.of(lease.toString()));
      }
    }
  }

  private Path ownerOf(Path path) {
    if (path.startsWith(confinement.project())) {
      return confinement.project();
    }
    return path.startsWith(home) ? home : ELSEWHERE;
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
