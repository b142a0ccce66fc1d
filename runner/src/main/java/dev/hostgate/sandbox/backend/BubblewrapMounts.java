package dev.hostgate.sandbox.backend;

import com.google.common.primitives.Bytes;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.PathPermissions.Mode;
import dev.hostgate.sandbox.policy.PathPermissions.Permission;
import dev.hostgate.sandbox.policy.PathRule.Access;
import dev.hostgate.sandbox.policy.RealPaths.Kind;
import dev.hostgate.sandbox.policy.RealPaths.Link;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.SandboxFiles;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The fewest mounts that give a command its {@link PathPermissions}, as options of bubblewrap. A
 * path is mounted only where its mode differs from that of the mount around it, since each one
 * costs a quarter of a millisecond.
 */
final class BubblewrapMounts {
  private static final Path ROOT = Path.of("/");

  private final PathPermissions permissions;
  private final SandboxFiles files;
  private final Map<Path, Path> masks = new HashMap<>();
  private final MountTable mounts = new MountTable();
  private final Set<PathGuard> guards = new LinkedHashSet<>();

  BubblewrapMounts(PathPermissions permissions, SandboxFiles files) throws IOException {
    this.permissions = permissions;
    this.files = files;
    Mode root = permissions.at(ROOT).asMounted().mode();
    if (root == Mode.HIDDEN) {
      hideFolder(ROOT);
    } else {
      bind(ROOT, root);
    }
    for (Path path : permissions.paths()) {
      if (!path.equals(ROOT)) {
        Permission permission = permissions.at(path).asMounted();
        add(path, permission);
        if (!permission.supervised()) {
          guardNewRepository(path);
        }
      }
    }
    for (Link link : permissions.guardedLinks()) {
      // Nothing can be mounted on a link, so it is restored afterwards if needed.
      if (mounts.around(link.path()) == Mode.WRITE) {
        pinFoldersAbove(link.path(), true);
        guards.add(new PathGuard(PathGuard.Kind.LINK, link.path(), link.target().toString()));
      }
    }
    for (Link link : permissions.neededLinks()) {
      if (mounts.around(link.path()) == Mode.HIDDEN) {
        mounts.put(link.path(), Mode.READ, "--symlink", link.target(), link.path());
      }
    }
    if (root == Mode.HIDDEN) {
      keepSystemLinks();
    }
    mounts.requireRoom(permissions);
  }

  /**
   * Keeps links such as /lib64, which often leads into /usr and through which programs find their
   * loader.
   */
  private void keepSystemLinks() throws IOException {
    try (DirectoryStream<Path> links = Files.newDirectoryStream(ROOT, Files::isSymbolicLink)) {
      for (Path link : links) {
        if (!mounts.has(link) && permissions.canRead(link)) {
          mounts.put(link, Mode.READ, "--symlink", Files.readSymbolicLink(link), link);
        }
      }
    }
  }

  /** Returns the options, with those that mount /dev and /proc placed right after the root's. */
  List<String> options(List<String> system, CacheMounts caches) {
    return mounts.options(system, caches);
  }

  Map<Path, Path> masks() {
    return masks;
  }

  List<PathGuard> guards() {
    return List.copyOf(guards);
  }

  /**
   * Lists the mount points as ignored. Otherwise git clean and git stash -u would fail to remove
   * them.
   */
  void ignoreIn(SandboxPolicy.Ignoring list) throws IOException {
    Path file = permissions.real(list.file()).path();
    StringBuilder lines = new StringBuilder();
    for (PathGuard guard : guards) {
      if (guard.kind() == PathGuard.Kind.FOLDER_POINT
          && guard.path().startsWith(list.tree())
          && !permissions.canWrite(guard.path())) {
        String name = list.tree().relativize(guard.path()).toString();
        lines.append("\n/").append(name.replaceAll("[^\\w/.-]", "?"));
      }
    }
    if (!lines.isEmpty()
        && mounts.around(file) == Mode.WRITE
        && file.toFile().isFile()
        && file.toFile().canRead()
        && file.toFile().length() < Workspace.MAX_FILE_BYTES) {
      byte[] text =
          Bytes.concat(Files.readAllBytes(file), (lines + "\n").getBytes(StandardCharsets.UTF_8));
      mounts.put(file, Mode.REPLACED, "--ro-bind", files.withContent(text), file);
    }
  }

  private void guardNewRepository(Path path) {
    if (permissions.has(path, Access.NO_HOOKS_OR_CONFIG)
        || permissions.has(path, Access.NO_HOOKS)) {
      guards.add(new PathGuard(PathGuard.Kind.NEW_HOOKS, path, ""));
      if (!permissions.has(path, Access.NO_HOOKS)) {
        guards.add(new PathGuard(PathGuard.Kind.NEW_CONFIG, path, ""));
      }
    }
  }

  private void add(Path path, Permission permission) throws IOException {
    Mode mode = permission.mode();
    Kind kind = permissions.real(path).kind();
    if (path.startsWith("/dev") && mode == Mode.WRITE) {
      mounts.put(path, mode, "--dev-bind-try", path, path);
      return;
    }
    if (mounts.around(path) == Mode.CACHE && mode != Mode.CACHE && kind != Kind.MISSING) {
      leaveOutOfCache(path);
    }
    Mode around = mounts.around(path);
    if (mode == around
        && !(permissions.has(path, Access.SEALED) && !visibleNames(path).isEmpty())) {
      return;
    }
    if (permission.supervised()) {
      mountSupervised(path, kind);
    } else if (mode != Mode.CACHE) {
      change(path, permission, kind, around);
    } else if (around != Mode.HIDDEN
        && kind != Kind.FILE
        && ensureExists(path, PathGuard.Kind.NEW_FOLDER)) {
      pinFoldersAbove(path, false);
      mounts.put(path, Mode.CACHE, content(permission));
    }
  }

  /**
   * Mounts a supervised path read-only. A missing path needs no mount point, since the launcher
   * creates it.
   */
  private void mountSupervised(Path path, Kind kind) {
    if (kind != Kind.MISSING) {
      pinFoldersAbove(path, true);
      bind(path, Mode.READ);
    }
  }

  /** Gives a path a different mode from the folder around it. */
  private void change(Path path, Permission permission, Kind kind, Mode around) throws IOException {
    Mode mode = permission.mode();
    if (around == Mode.WRITE
        && mode == Mode.READ
        && isProtected(path)
        && isMissingOrEmpty(path, kind)) {
      mountPlaceholder(path);
    } else if (mode == Mode.WRITE
        && around == Mode.READ
        && permissions.has(path, Access.WRITABLE)
        && isMissingOrEmpty(path, kind)) {
      mountWritable(path, kind);
    } else if (kind != Kind.MISSING) {
      boolean fleeting = mode == Mode.HIDDEN && mayBeMade(path) && isMissingOrEmpty(path, kind);
      if (fleeting) {
        ensureExists(path, kind == Kind.FILE ? PathGuard.Kind.NEW_FILE : PathGuard.Kind.NEW_FOLDER);
      }
      pinFoldersAbove(path, !fleeting);
      mount(path, permission, kind);
    } else if (around == Mode.WRITE
        && (permissions.has(path, Access.SEALED) || isProtected(path))) {
      mountPlaceholder(path);
    }
  }

  /**
   * Makes a path writable. It must exist to be mounted, and a missing name with an extension is
   * assumed to be a file.
   */
  private void mountWritable(Path path, Kind kind) {
    boolean file =
        kind == Kind.MISSING
            ? String.valueOf(path.getFileName()).matches("[^.].*\\.[A-Za-z]\\w+")
            : kind == Kind.FILE;
    if (ensureExists(path, file ? PathGuard.Kind.NEW_FILE : PathGuard.Kind.NEW_FOLDER)) {
      bind(path, Mode.WRITE);
    }
  }

  /** Has a path created if needed. Returns false if that is not possible. */
  private boolean ensureExists(Path path, PathGuard.Kind kind) {
    Path parent = path.getParent();
    if (parent == null) {
      return true;
    }
    boolean firstMissing =
        permissions.real(path).kind() == Kind.MISSING
            && permissions.real(parent).kind() != Kind.MISSING;
    if ((firstMissing && !MountPoints.hasRoom(parent))
        || !ensureExists(parent, PathGuard.Kind.NEW_FOLDER)) {
      return false;
    }
    // What is there now may be another run's mount point, and be gone before this run starts.
    guards.add(new PathGuard(kind, path, ""));
    return true;
  }

  /**
   * Handles a rule inside a cache. Commands control what is in a cache, so nothing is mounted deep
   * inside one.
   */
  private void leaveOutOfCache(Path path) {
    Path top = path;
    while (!mounts.has(Objects.requireNonNull(top.getParent()))) {
      top = Objects.requireNonNull(top.getParent());
    }
    if (!top.equals(path)) {
      bind(top, Mode.READ);
    }
  }

  private void mount(Path path, Permission permission, Kind kind) throws IOException {
    switch (permission.mode()) {
      case READ, WRITE -> bind(path, permission.mode());
      case CACHE -> throw new IllegalArgumentException("a cache is no plain mount");
      case REPLACED -> mask(path, Mode.REPLACED, files.withContent(content(permission)));
      case HIDDEN -> {
        if (kind == Kind.FOLDER) {
          hideFolder(path);
        } else if (permissions.at(path.resolveSibling("")).supervised()) {
          // git can be told that this file is up to date, which it would not believe of a device.
          mask(path, Mode.HIDDEN, files.unreadable());
        } else if (permissions.isAmongWritable(path) || permissions.has(path, Access.UNREADABLE)) {
          // A device cannot be opened there, so git will not commit the file as empty.
          mounts.put(path, Mode.HIDDEN, "--ro-bind", "/dev/null", path);
        } else {
          mounts.put(path, Mode.HIDDEN, "--ro-bind", files.withContent(""), path);
        }
      }
    }
  }

  private void mask(Path path, Mode mode, Path file) {
    masks.put(path, file);
    mounts.put(path, mode, "--ro-bind", file, path);
  }

  private static String content(Permission permission) {
    return Objects.requireNonNull(Objects.requireNonNull(permission.rule()).content());
  }

  private void bind(Path path, Mode mode) {
    mounts.put(path, mode, mode == Mode.WRITE ? "--bind" : "--ro-bind", path, path);
  }

  private void hideFolder(Path path) throws IOException {
    if (permissions.has(path, Access.SEALED)) {
      // A hostgate inside the sandbox only accepts a runtime folder that is private.
      mounts.put(path, Mode.HIDDEN, "--ro-bind", files.withEmptyFolders(visibleNames(path)), path);
    } else {
      mounts.put(path, Mode.HIDDEN, "--tmpfs", path);
      mounts.remountReadOnly(path);
    }
  }

  /** Returns the names that stay visible in a sealed folder. */
  private List<String> visibleNames(Path folder) {
    List<String> names = new ArrayList<>();
    for (Path path : permissions.below(folder)) {
      if (folder.equals(path.getParent())
          && (permissions.has(path, Access.ALWAYS_WRITABLE)
              || permissions.has(path, Access.ALWAYS_READABLE))) {
        names.add(String.valueOf(path.getFileName()));
      }
    }
    return names;
  }

  /** Tells whether a run may create a hidden path, or one inside it, as a mount point. */
  private boolean mayBeMade(Path path) {
    return !permissions.at(path.resolveSibling("")).supervised()
        && (isProtected(path)
            || (permissions.isAmongWritable(path) && !permissions.has(path, Access.UNREADABLE)));
  }

  private boolean isProtected(Path path) {
    for (Access access : PathPermissions.PROTECTING) {
      if (permissions.has(path, access)) {
        return true;
      }
    }
    return permissions.has(path, Access.NOT_WRITABLE);
  }

  /**
   * Tells whether a path is missing or empty. An empty one may be another run's mount point, and be
   * gone before this run starts.
   */
  private boolean isMissingOrEmpty(Path path, Kind kind) {
    return switch (kind) {
      case MISSING -> true;
      case FOLDER -> MountPoints.isEmptyFolder(path);
      case FILE ->
          (permissions.has(path, Access.READ_ONLY_FILE) || permissions.has(path, Access.WRITABLE))
              && MountPoints.isEmptyFile(path);
      case UNREACHABLE -> false;
    };
  }

  /** Mounts a placeholder on a protected path that is missing, so that it cannot be created. */
  private void mountPlaceholder(Path path) throws IOException {
    Path existing = path;
    while (permissions.real(existing).kind() == Kind.MISSING) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    boolean missing = !existing.equals(path);
    if (missing && !MountPoints.hasRoom(existing)) {
      guards.add(new PathGuard(PathGuard.Kind.ABSENT, path, ""));
      return;
    }
    pinFoldersAbove(path, false);
    Path mark = path.resolve(Workspace.MOUNT_POINT_MARK);
    if (missing && permissions.has(path, Access.READ_ONLY_OR_ABSENT)) {
      guards.add(new PathGuard(PathGuard.Kind.ABSENT, path, ""));
    } else if (holdsWritable(path)) {
      guards.add(new PathGuard(PathGuard.Kind.NEW_FOLDER, path, ""));
      bind(path, Mode.READ);
    } else if (permissions.has(path, Access.READ_ONLY_FILE) && !path.toFile().isDirectory()) {
      guards.add(new PathGuard(PathGuard.Kind.FILE_POINT, path, ""));
      mounts.put(path, Mode.READ, "--ro-bind", files.withContent(""), path);
    } else if (path.endsWith(HostgatePaths.PROJECT_FOLDER) && (missing || mark.toFile().exists())) {
      guards.add(new PathGuard(PathGuard.Kind.FOLDER_POINT, path, ""));
      guards.add(new PathGuard(PathGuard.Kind.FOLDER_POINT, mark, ""));
      mounts.put(
          path, Mode.READ, "--dir", mark, "--ro-bind", files.withEmptyFolders(List.of()), path);
    } else {
      guards.add(new PathGuard(PathGuard.Kind.FOLDER_POINT, path, ""));
      mounts.put(path, Mode.READ, "--ro-bind", files.withEmptyFolders(List.of()), path);
    }
  }

  private boolean holdsWritable(Path folder) {
    for (Path path : permissions.below(folder)) {
      if (permissions.canWrite(path)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Turns the folders above a path into mount points, which cannot be renamed. Renaming a folder
   * would take the mounts inside it along. This works even for a mount that lies beneath others,
   * where it does not separate the folder from its neighbours.
   *
   * @param lasting whether the path is sure to stay, so that no folder above belongs to another run
   */
  private void pinFoldersAbove(Path path, boolean lasting) {
    Path folder = path.getParent();
    if (folder == null || mounts.has(folder) || mounts.around(folder) != Mode.WRITE) {
      return;
    }
    pinFoldersAbove(folder, lasting);
    if (permissions.real(folder).kind() != Kind.MISSING && permissions.canRead(ROOT)) {
      if (!lasting) {
        guards.add(new PathGuard(PathGuard.Kind.NEW_FOLDER, folder, ""));
      }
      mounts.pin(folder);
    } else {
      guards.add(new PathGuard(PathGuard.Kind.FOLDER_POINT, folder, ""));
      // bwrap looks for the source of a plain --bind before it has made any folder.
      mounts.put(folder, Mode.WRITE, "--dir", folder, "--bind-try", folder, folder);
    }
  }
}
