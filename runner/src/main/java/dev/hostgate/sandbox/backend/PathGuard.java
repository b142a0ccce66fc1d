package dev.hostgate.sandbox.backend;

import java.nio.file.Path;

/**
 * A path that needs preparing before a command runs, or cleaning up afterwards.
 *
 * @param target the target of a {@link Kind#LINK}, and otherwise empty
 */
public record PathGuard(Kind kind, Path path, String target) {
  /** What is done for the path. The kinds of mount point are listed first. */
  public enum Kind {
    /** A mount point. If the run had to make it, the last run that uses it removes it. */
    FOLDER_POINT,
    /** A mount point that is an empty file. */
    FILE_POINT,
    /** Like {@link #FOLDER_POINT}, but hostgate creates it, since the sandbox program cannot. */
    NEW_FOLDER,
    /** The same, for an empty file. */
    NEW_FILE,
    /** A symbolic link that is put back if the command replaces it. */
    LINK,
    /** A path that is moved aside if the command creates it. */
    ABSENT,
    /** A git folder that the command may make, and whose hooks are then moved aside. */
    NEW_HOOKS,
    /**
     * A git folder that the command may create, and from whose configuration anything that runs
     * code is then removed.
     */
    NEW_CONFIG,
    /** The file of a {@link MountPointLease} that the run holds. */
    LEASE
  }

  boolean isFolder() {
    return kind == Kind.FOLDER_POINT || kind == Kind.NEW_FOLDER;
  }

  boolean isMountPoint() {
    return kind.compareTo(Kind.LINK) < 0;
  }
}
