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
 * Questions about a path that may be another run's mount point. That can go and come back between
 * any two looks, so each answer rests on one look, and holds for a path that has just gone.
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
