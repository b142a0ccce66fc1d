package dev.hostgate.sandbox.backend;

import java.nio.file.Path;

/**
 * A path that is looked after while a command runs.
 *
 * @param target the text of a {@link Kind#LINK}, and otherwise empty
 */
public record PathGuard(Kind kind, Path path, String target) {
  /** The mount points come first. */
  public enum Kind {
    /** A mount point. If the run had to make it, the last run that uses it removes it. */
    FOLDER_POINT,
    /** The same, for an empty file. */
    FILE_POINT,
    /** As {@link #FOLDER_POINT}, where the sandbox program cannot make it, so hostgate does. */
    NEW_FOLDER,
    /** The same, for an empty file. */
    NEW_FILE,
    /** A symbolic link that is put back if the command replaces it. */
    LINK,
    /** A path that is moved aside if the command creates it. */
    ABSENT,
    /** A git folder that the command may make, and whose hooks are then moved aside. */
    NEW_HOOKS,
    /** The same, for what its configuration could make git run. */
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
