package dev.hostgate.sandbox.backend;

import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/**
 * Tests on a path that may be another run's mount point. Such a path can vanish and return at any
 * time, so each test looks at the disk only once, and also holds for a path that has just vanished.
 */
final class MountPoints {
  private MountPoints() {}

  static boolean isEmptyFolder(Path path) {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
      for (Path entry : entries) {
        names.add(String.valueOf(entry.getFileName()));
        if (!Workspace.isMountPoint(names)) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      return e instanceof NoSuchFileException;
    }
  }

  static boolean isEmptyFile(Path path) {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return file.isRegularFile() && file.size() == 0;
    } catch (IOException e) {
      return e instanceof NoSuchFileException;
    }
  }

  /** Tells whether a mount point can be made in a folder. */
  static boolean hasRoom(Path folder) {
    try {
      folder.getFileSystem().provider().checkAccess(folder, AccessMode.WRITE);
      return true;
    } catch (IOException e) {
      return e instanceof NoSuchFileException;
    }
  }
}
