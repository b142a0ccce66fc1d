package dev.hostgate.jobs;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import dev.hostgate.settings.StateFile;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.state.LinuxProcess;
import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The records of one session's running commands, one file each in the runtime folder. */
public final class SessionRuns {
  private static final String ENDING = ".json";

  private final HostgatePaths hostgatePaths;
  private final Path folder;

  public SessionRuns(HostgatePaths hostgatePaths) {
    this.hostgatePaths = hostgatePaths;
    String session =
        String.valueOf(hostgatePaths.sessionFile(hostgatePaths.session()).getFileName());
    folder =
        hostgatePaths.runtimeFolder().resolve("runs-" + StringUtils.substringBefore(session, '.'));
  }

  public Path folder() {
    return folder;
  }

  /**
   * Returns the runs that are still running, oldest first, and removes the records of the others.
   */
  public List<RunRecord> all() {
    List<RunRecord> runs = new ArrayList<>();
    String[] names = folder.toFile().list();
    if (names == null || !isOwn()) {
      return runs;
    }
    boolean inside = InsideSandbox.isInside();
    for (String name : names) {
      try {
        RunRecord run =
            name.endsWith(ENDING)
                ? RunRecord.parse(StateFile.parse(Files.readString(folder.resolve(name)), name))
                : null;
        // A sandbox shows no outside process, but it has a proxy process with each run's id.
        if (run != null && (inside ? LinuxProcess.of(run.id()) != null : run.init().isRunning())) {
          runs.add(run);
        } else if (run != null) {
          folder.resolve(name).toFile().delete();
        }
      } catch (IOException | SettingsException | IllegalArgumentException e) {
        // The run has just ended, or belongs to another version of hostgate, which cleans it up.
      }
    }
    runs.sort(Comparator.comparingLong(RunRecord::started).thenComparing(run -> run.init().pid()));
    return runs;
  }

  private boolean isOwn() {
    try {
      return PrivateFolder.fault(hostgatePaths.runtimeFolder()) == null;
    } catch (IOException e) {
      return false;
    }
  }

  public void save(RunRecord run) throws IOException {
    StateFolders.runtime(hostgatePaths);
    Path file = StateFolders.create(folder).resolve(run.id() + ENDING);
    Files.move(
        Files.writeString(Path.of(file + ".new"), run.json().line()),
        file,
        StandardCopyOption.ATOMIC_MOVE);
  }

  /**
   * Tells whether a run has a record. Records vanish with the runtime folder when the user logs
   * out.
   */
  public boolean has(int id) {
    return folder.resolve(id + ENDING).toFile().exists();
  }

  public void remove(int id) {
    folder.resolve(id + ENDING).toFile().delete();
  }
}
