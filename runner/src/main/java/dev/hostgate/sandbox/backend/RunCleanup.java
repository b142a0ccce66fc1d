package dev.hostgate.sandbox.backend;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Undoes, once a command has ended, what it did to the paths that no mount could protect. */
public record RunCleanup(List<PathGuard> guards) {
  private static final int LINK_TRIES = 3;
  private static final int FIELDS = 3;

  /** Returns the strings that the launcher keeps, in case another JVM must clean up. */
  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (PathGuard guard : guards) {
      texts.addAll(List.of(guard.kind().name(), guard.path().toString(), guard.target()));
    }
    return texts;
  }

  public static RunCleanup parse(List<String> texts) {
    List<PathGuard> guards = new ArrayList<>();
    for (List<String> one : Lists.partition(texts, FIELDS)) {
      guards.add(
          new PathGuard(PathGuard.Kind.valueOf(one.get(0)), Path.of(one.get(1)), one.get(2)));
    }
    return new RunCleanup(guards);
  }

  /**
   * Returns a sentence for each change. A step that fails does not keep the others from running.
   */
  public List<String> run() {
    Quarantine quarantine = new Quarantine();
    for (PathGuard guard : guards) {
      try {
        switch (guard.kind()) {
          case LINK -> restoreLink(guard.path(), Path.of(guard.target()), quarantine);
          case ABSENT -> quarantine.moveAside(guard.path());
          case NEW_HOOKS -> new NewRepositoryCleanup(guard.path(), quarantine).removeHooks();
          case NEW_CONFIG ->
              new NewRepositoryCleanup(guard.path(), quarantine).removeUnsafeConfig();
          default -> {}
        }
      } catch (IOException e) {
        quarantine.note(guard.path(), "is protected, but cannot be put right: " + e);
      }
    }
    releaseMountPoints();
    return quarantine.notes();
  }

  /** Removes the mount points that no run needs, and tells whether that was all of them. */
  public boolean releaseMountPoints() {
    boolean all = true;
    // A later lease may have paths inside an earlier one's.
    for (PathGuard guard : Lists.reverse(guards)) {
      try {
        all &= guard.kind() != PathGuard.Kind.LEASE || new MountPointLease(guard.path()).clear();
      } catch (IOException e) {
        // They stay listed, for the next run to remove.
      }
    }
    return all;
  }

  private static void restoreLink(Path link, Path target, Quarantine quarantine)
      throws IOException {
    for (int tries = 1;
        !Files.isSymbolicLink(link) || !Files.readSymbolicLink(link).equals(target);
        tries++) {
      quarantine.moveAside(link);
      try {
        Files.createSymbolicLink(link, target);
        quarantine.note(link, "is a protected link, and has been put back");
        return;
      } catch (FileAlreadyExistsException anotherRunsMountPoint) {
        if (tries == LINK_TRIES) {
          throw anotherRunsMountPoint;
        }
      }
    }
  }
}
