package dev.hostgate.sandbox.backend;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hostgate.protocol.Launcher;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.state.SandboxFiles;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Prepares the {@link PathGuard}s of one run, and records what its {@link RunCleanup} must do.
 *
 * <p>A missing path is protected by mounting on an empty folder. Removing that folder would end the
 * protection in every sandbox that uses it, so each run holds a {@link MountPointLease} on its
 * mount points.
 */
public final class PathGuards {
  private static final int FOLDER_MODE = 0777;
  private static final int FILE_MODE = 0666;

  private final Launcher launcher;
  private final int umask;
  private final List<PathGuard> watched = new ArrayList<>();

  public PathGuards(Launcher launcher, int umask) {
    this.launcher = launcher;
    this.umask = umask;
  }

  public RunCleanup cleanup() {
    return new RunCleanup(List.copyOf(watched));
  }

  Launcher launcher() {
    return launcher;
  }

  /** {@code home} is the real path of the home folder. */
  void add(List<PathGuard> guards, SandboxFiles files, SandboxPolicy sandboxPolicy, Path home)
      throws IOException {
    // Each folder comes before those in it, and is cleared after them.
    Map<Path, List<PathGuard>> byOwner = new TreeMap<>();
    for (PathGuard guard : guards) {
      Path path = guard.path();
      if (!guard.isMountPoint()) {
        if (guard.kind() == PathGuard.Kind.LINK || !Files.exists(path, NOFOLLOW_LINKS)) {
          watched.add(guard);
        }
      } else if (!sandboxPolicy.project().startsWith(path)
          && !sandboxPolicy.folder().startsWith(path)
          && !(home.startsWith(path) && home.toFile().exists())) {
        byOwner.computeIfAbsent(ownerOf(path), owner -> new ArrayList<>()).add(guard);
      }
    }
    for (Map.Entry<Path, List<PathGuard>> owned : byOwner.entrySet()) {
      take(new MountPointLease(files.lease(owned.getKey().toString())), owned.getValue());
    }
  }

  /**
   * Returns the folder whose lease covers a mount point. It depends on the path alone, since
   * worktrees and nested projects share paths. Everything in a folder's dot files shares one lease.
   */
  private static Path ownerOf(Path path) {
    for (Path at = path; at != null; at = at.getParent()) {
      String name = String.valueOf(at.getFileName());
      if (name.startsWith(".") && !name.equals(Workspace.MOUNT_POINT_MARK)) {
        return requireNonNull(at.getParent());
      }
    }
    return requireNonNull(path.getParent());
  }

  private void take(MountPointLease lease, List<PathGuard> points) throws IOException {
    launcher.lockShared(lease.file());
    watched.add(new PathGuard(PathGuard.Kind.LEASE, lease.file(), ""));
    List<PathGuard> missing = new ArrayList<>();
    for (PathGuard point : points) {
      if (!Files.exists(point.path(), NOFOLLOW_LINKS)) {
        missing.add(point);
      }
    }
    lease.list(missing);
    for (PathGuard point : missing) {
      try {
        if (point.kind() == PathGuard.Kind.NEW_FOLDER) {
          makeFolder(point.path());
        } else if (point.kind() == PathGuard.Kind.NEW_FILE) {
          setMode(Files.createFile(point.path()), FILE_MODE);
        }
      } catch (IOException e) {
        // Either another run has just created it, or the sandbox program will report what it cannot
        // mount.
      }
    }
  }

  private void makeFolder(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent != null && !Files.exists(parent)) {
      Files.createDirectories(parent);
    }
    setMode(Files.createDirectory(folder), FOLDER_MODE);
  }

  /**
   * Applies the caller's umask instead of the server's, since what the command puts there stays.
   */
  private void setMode(Path path, int mode) throws IOException {
    Files.setAttribute(path, "unix:mode", mode & ~umask, NOFOLLOW_LINKS);
  }
}
