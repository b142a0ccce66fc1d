package dev.hostgate.state;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.Settings;
import dev.hostgate.settings.SettingsFile;
import dev.hostgate.settings.SettingsLayer;
import dev.hostgate.settings.Worktrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Records which content of a project's file is trusted. {@link SettingsFile#trust} reads it. */
public final class TrustRecords {
  private TrustRecords() {}

  /** Trusts the text as it was read, whatever the file holds by now. */
  public static void trust(HostgatePaths hostgatePaths, SettingsFile file) throws IOException {
    save(hostgatePaths.trustRecord(file.path()), file);
  }

  /**
   * Records the files that are trusted through another worktree, before a command can break the
   * link to it. The record allows nothing. It only keeps a restriction that the file has set from
   * being undone.
   */
  public static void recordShared(HostgatePaths hostgatePaths, Settings settings)
      throws IOException {
    for (Settings.Source source : settings.files()) {
      if (source.layer() != SettingsLayer.PROJECT
          || Worktrees.counterparts(source.file()).isEmpty()) {
        continue;
      }
      SettingsFile file;
      try {
        file = SettingsFile.read(source.file(), SettingsLayer.PROJECT);
      } catch (SettingsException changedMeanwhile) {
        continue;
      }
      if (!file.ownTrust(hostgatePaths).coversLists()
          && !file.wasShared(hostgatePaths)
          && file.trust(hostgatePaths).coversLists()) {
        save(hostgatePaths.sharedTrustRecord(file.path()), file);
      }
    }
  }

  private static void save(Path record, SettingsFile file) throws IOException {
    StateFolders.create(Objects.requireNonNull(record.getParent()));
    AtomicFile.savePrivate(
        record,
        JsonBuilder.versioned()
            .with("file", file.path())
            .with("content", file.text())
            .with("mode", file.modeNeedingTrust()));
  }

  /** Revokes the trust in every worktree, and returns the files that had a record. */
  public static List<Path> revoke(HostgatePaths hostgatePaths, Path file) throws IOException {
    List<Path> revoked = new ArrayList<>();
    List<Path> all = new ArrayList<>(List.of(file));
    all.addAll(Worktrees.counterparts(file));
    for (Path path : all) {
      boolean shared = Files.deleteIfExists(hostgatePaths.sharedTrustRecord(path));
      if (Files.deleteIfExists(hostgatePaths.trustRecord(path)) || shared) {
        revoked.add(path);
      }
    }
    return revoked;
  }
}
