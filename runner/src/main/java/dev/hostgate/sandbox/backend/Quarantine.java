package dev.hostgate.sandbox.backend;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hostgate.report.Printable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Moves aside what a command has created at a protected path, and keeps the notes about that. */
final class Quarantine {
  private final List<String> notes = new ArrayList<>();

  List<String> notes() {
    return notes;
  }

  void note(Path path, String predicate) {
    notes.add(Printable.shellQuote(path.toString()) + " " + predicate);
  }

  void moveAside(Path path) throws IOException {
    if (!Files.exists(path, NOFOLLOW_LINKS)) {
      return;
    }
    String suffix = ".blocked-by-hostgate";
    while (Files.exists(Path.of(path + suffix), NOFOLLOW_LINKS)) {
      suffix += "_";
    }
    try {
      Files.move(path, Path.of(path + suffix));
    } catch (AccessDeniedException e) {
      restorePermissions(requireNonNull(path.getParent()));
      Files.move(path, Path.of(path + suffix));
    }
    note(
        path,
        "is protected, so what was put there during the command has been renamed to *" + suffix);
  }

  /** Restores the owner's permissions on a folder, which the command may have removed. */
  static void restorePermissions(Path folder) throws IOException {
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(folder);
    if (permissions.addAll(PosixFilePermissions.fromString("rwx------"))) {
      Files.setPosixFilePermissions(folder, permissions);
    }
  }
}
