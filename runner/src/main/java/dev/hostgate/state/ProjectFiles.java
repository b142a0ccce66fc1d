package dev.hostgate.state;

import dev.hostgate.SettingsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Saves files inside a project, whose symbolic links are chosen by the repository. */
public final class ProjectFiles {
  private ProjectFiles() {}

  /**
   * Saves the file and creates its folders. It refuses if a link leads out of the project, since a
   * repository could aim one at any other file of the user's.
   *
   * @param project the real path of the project
   */
  public static void save(Path project, Path file, byte[] content)
      throws SettingsException, IOException {
    Path existing = file;
    while (!Files.exists(existing)) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    if (!existing.toRealPath().startsWith(project)) {
      throw new SettingsException(
          "%s was not changed: %s is a link out of the project, to %s; edit that file yourself"
              .formatted(file, existing, existing.toRealPath()));
    }
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    AtomicFile.save(file, content);
  }
}
