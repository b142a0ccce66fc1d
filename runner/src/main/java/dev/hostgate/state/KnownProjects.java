package dev.hostgate.state;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.Places;
import dev.hostgate.settings.PrivateFolder;
import dev.hostgate.settings.StateFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The folders in which a run has met settings that deny paths. It keeps none of their content. */
public final class KnownProjects {
  private KnownProjects() {}

  public static SortedSet<Path> read(Places places) throws SettingsException {
    Path file = places.knownProjectsFile();
    SortedSet<Path> folders = new TreeSet<>();
    if (file.toFile().exists()) {
      for (String folder : StateFile.read(file, "delete that file").textsOf("folders")) {
        folders.add(Path.of(folder));
      }
    }
    return folders;
  }

  /** Adds those that are new, and on that occasion forgets the projects that are gone. */
  public static void add(Places places, Collection<Path> folders)
      throws IOException, SettingsException {
    if (folders.isEmpty() || read(places).containsAll(folders) || Fenced.isInside()) {
      return;
    }
    StateFolders.create(places.stateFolder());
    WriteLock.<Boolean, SettingsException>holding(
        places,
        () -> {
          SortedSet<Path> all = read(places);
          all.removeIf(KnownProjects::isGone);
          all.addAll(folders);
          AtomicFile.savePrivate(
              places.knownProjectsFile(), Json.versioned().with("folders", List.copyOf(all)));
          return true;
        });
  }

  private static boolean isGone(Path project) {
    Path settings = project.resolve(Places.PROJECT_FOLDER);
    return !settings.toFile().exists() && PrivateFolder.shutAbove(settings) == null;
  }
}
