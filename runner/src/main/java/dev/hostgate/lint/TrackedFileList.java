package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hostgate.sandbox.guard.index.GitIndexFile;
import dev.hostgate.workspace.GitDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Lists the files that git tracks, to which .gitignore does not apply. */
final class TrackedFileList {
  private TrackedFileList() {}

  /**
   * Returns the tracked paths; none if there is no index, and of a damaged one what precedes it.
   */
  static NavigableSet<String> read(Path root) {
    NavigableSet<String> paths = new TreeSet<>();
    try {
      GitDirectory git = GitDirectory.of(root);
      if (git == null) {
        return paths;
      }
      Path folder = git.own();
      Path config = git.common().resolve("config");
      boolean sha256 =
          Files.isRegularFile(config) && Files.readString(config, ISO_8859_1).contains("= sha256");
      if (Files.isRegularFile(folder.resolve("index"))) {
        paths.addAll(
            GitIndexFile.readablePaths(Files.readAllBytes(folder.resolve("index")), sha256));
      }
      return paths;
    } catch (IOException | IllegalArgumentException damaged) {
      return paths;
    }
  }
}
