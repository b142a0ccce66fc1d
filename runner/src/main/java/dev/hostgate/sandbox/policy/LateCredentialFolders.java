package dev.hostgate.sandbox.policy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the folders in which a credential may appear, or be replaced, while a command runs. A mount
 * covers neither case, so Landlock leaves readable there only what exists at the start.
 */
public final class LateCredentialFolders {
  private LateCredentialFolders() {}

  /** Returns real paths, and with each folder all those above it. */
  public static List<Path> frozenFolders(PathPermissions permissions, List<Path> laterCredentials) {
    Set<Path> parents = new HashSet<>();
    for (Path path : laterCredentials) {
      parents.add(path.getParent());
    }
    for (Path path : permissions.paths()) {
      PathPermissions.Mode mode = permissions.at(path).mode();
      if (mode == PathPermissions.Mode.HIDDEN || mode == PathPermissions.Mode.REPLACED) {
        parents.add(path.getParent());
      }
    }
    parents.remove(null);
    Set<Path> frozen = new TreeSet<>();
    for (Path parent : parents) {
      frozen.addAll(foldersDownTo(permissions.real(parent).path(), permissions, frozen));
    }
    return List.copyOf(frozen);
  }

  /**
   * Returns the folders down to a path, or nothing if one of them is writable, since the command
   * must read what it creates there. It also returns nothing if one cannot be listed, since all of
   * its files would become unreadable.
   */
  private static List<Path> foldersDownTo(
      Path folder, PathPermissions permissions, Set<Path> known) {
    List<Path> folders = new ArrayList<>();
    for (Path at = folder; at != null && !known.contains(at); at = at.getParent()) {
      PathPermissions.Mode mode = permissions.at(at).mode();
      if (mode == PathPermissions.Mode.WRITE || mode == PathPermissions.Mode.CACHE) {
        return List.of();
      }
      if (mode == PathPermissions.Mode.HIDDEN) {
        folders.clear();
      } else if (permissions.real(at).kind() == RealPaths.Kind.FOLDER) {
        if (!Files.isReadable(at)) {
          return List.of();
        }
        folders.add(at);
      }
    }
    return folders;
  }
}
