package dev.hostgate.run;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The paths that a package manager writes to install a program for the user. It stops at the first
 * that is refused, so a grant of that alone would only lead to the next refusal.
 */
final class InstallPaths {
  private static final List<String> CARGO_RECORDS = List.of(".crates.toml", ".crates2.json");

  private InstallPaths() {}

  /**
   * Returns the paths to grant so that the program can finish. They include this path or a folder
   * above it.
   */
  static List<Path> neededWith(String program, Path blocked) {
    if (program.equals("cargo") && CARGO_RECORDS.stream().anyMatch(blocked::endsWith)) {
      return Stream.concat(CARGO_RECORDS.stream(), Stream.of("bin"))
          .map(blocked::resolveSibling)
          .toList();
    }
    if (program.equals("npm")) {
      for (Path folder = blocked; folder != null; folder = folder.getParent()) {
        if (folder.endsWith("lib/node_modules")) {
          return List.of(folder, folder.resolveSibling("../bin").normalize());
        }
      }
      if (blocked.endsWith("lib")) {
        return List.of(blocked, blocked.resolveSibling("bin"));
      }
    }
    return List.of(blocked);
  }
}
