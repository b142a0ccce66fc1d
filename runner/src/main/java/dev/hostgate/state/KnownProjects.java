package dev.hostgate.state;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import dev.hostgate.settings.StateFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Remembers the folders in which a run has found settings that deny paths. It keeps none of their
 * content.
 */
public final class KnownProjects {
  private KnownProjects() {}

  public static SortedSet<Path> read(HostgatePaths hostgatePaths) throws SettingsException {
    Path file = hostgatePaths.knownProjectsFile();
    SortedSet<Path> folders = new TreeSet<>();
    if (file.toFile().exists()) {
      for (String folder : StateFile.read(file, "delete that file").textsOf("folders")) {
        folders.add(Path.of(folder));
      }
    }
    return folders;
  }

  /** Adds those that are new, and on that occasion forgets the projects that are gone. */
  public static void add(HostgatePaths hostgatePaths, Collection<Path> folders)
      throws IOException, SettingsException {
    if (folders.isEmpty() || read(hostgatePaths).containsAll(folders) || InsideSandbox.isInside()) {
      return;
    }
    StateFolders.create(hostgatePaths.stateFolder());
    WriteLock.<Boolean, SettingsException>withLock(
        hostgatePaths,
        () -> {
          SortedSet<Path> all = read(hostgatePaths);
          all.removeIf(KnownProjects::isGone);
          all.addAll(folders);
          AtomicFile.savePrivate(
              hostgatePaths.knownProjectsFile(),
              JsonBuilder.versioned().with("folders", List.copyOf(all)));
          return true;
        });
  }

  private static boolean isGone(Path project) {
    Path settings = project.resolve(HostgatePaths.PROJECT_FOLDER);
    return !settings.toFile().exists() && PrivateFolder.unsearchableAncestor(settings) == null;
  }
}
