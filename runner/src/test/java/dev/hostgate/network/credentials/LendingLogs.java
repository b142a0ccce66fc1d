package dev.hostgate.network.credentials;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.workspace.DiskWorkspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Gives the tests of other packages a {@link LendingLog}, and its notes. */
public final class LendingLogs {
  private LendingLogs() {}

  public static LendingLog in(Path home) throws SettingsException {
    return new LendingLog(
        HostgatePaths.of(new DiskWorkspace(home, Map.of("HOME", home.toString()))), target -> "");
  }

  public static List<String> notesOnFailure(LendingLog log) {
    return log.take(true);
  }
}
