package dev.hostgate.project;

import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.workspace.GitDirectory;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/**
 * What a breadth-first search of bounded cost finds below a folder. It follows no link.
 *
 * @param projects the folders that have a settings folder
 * @param repositories those that have {@code .git}
 */
record FolderSearch(List<Path> projects, List<Path> repositories) {
  static final int MAX_ENTRIES = 300;

  private static final Set<String> SKIPPED =
      Set.of(".git", HostgatePaths.PROJECT_FOLDER, "node_modules");

  /** Anyone's files can be in these folders, so they must not be able to block a command. */
  private static final Set<String> SHARED = Set.of("/", "/tmp", "/var/tmp", "/private/tmp");

  static FolderSearch below(Path top) {
    FolderSearch found = new FolderSearch(new ArrayList<>(), new ArrayList<>());
    Queue<Path> waiting = new ArrayDeque<>(List.of(top));
    int left = SHARED.contains(top.toString()) ? 0 : MAX_ENTRIES;
    while (left > 0 && !waiting.isEmpty()) {
      left--;
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(waiting.remove())) {
        for (Path entry : entries) {
          if (isSearched(entry)) {
            found.visit(entry);
            waiting.add(entry);
          }
          if (--left <= 0) {
            break;
          }
        }
      } catch (IOException | DirectoryIteratorException goneOrShut) {
        // The other folders still count.
      }
    }
    return found;
  }

  private static boolean isSearched(Path entry) {
    return !SKIPPED.contains(String.valueOf(entry.getFileName()))
        && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
  }

  private void visit(Path folder) {
    if (folder.resolve(HostgatePaths.PROJECT_FOLDER).toFile().exists()) {
      projects.add(folder);
    }
    if (GitDirectory.isWorkTree(folder)) {
      repositories.add(folder);
    }
  }
}
