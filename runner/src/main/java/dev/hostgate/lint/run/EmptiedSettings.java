package dev.hostgate.lint.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.SettingsException;
import dev.hostgate.call.CliCall;
import dev.hostgate.lint.GitHistory;
import dev.hostgate.lint.LintReport;
import dev.hostgate.lint.Linter;
import dev.hostgate.lint.SettingsAdditions;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingsDraft;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.settings.SettingsLayer;
import dev.hostgate.workspace.DiskWorkspace;
import dev.hostgate.workspace.GitDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The project's settings in {@code hostgate lint --suggest > .hostgate/settings.json}. The shell
 * has emptied the file before hostgate starts, so what it held is taken from the last commit.
 */
final class EmptiedSettings {
  private final Path root;
  private final Path file;
  private final SettingsFlags flags;
  private @Nullable SettingsDraft committed;

  private EmptiedSettings(Path root, Path file, SettingsFlags flags) {
    this.root = root;
    this.file = file;
    this.flags = flags;
  }

  /** Returns null unless the file that holds the policy is there and empty. */
  static @Nullable EmptiedSettings in(Path root, SettingsFlags flags) throws SettingsException {
    Path file = HostgatePaths.of(new DiskWorkspace(root, Map.of())).projectFile();
    return flags.files().isEmpty() && file.toFile().isFile() && file.toFile().length() == 0
        ? new EmptiedSettings(root, file, flags)
        : null;
  }

  /** Returns a linter under the committed settings, or under none. */
  Linter linter(Linter.Observer observer) throws IOException, SettingsException {
    Path copy = Files.createTempFile("hostgate-settings", ".json");
    try {
      Files.writeString(copy, "{\n  \"sandbox\": {}\n}\n", UTF_8);
      Linter linter = new Linter(root, flags.withFile(copy), observer);
      byte[] before =
          GitDirectory.workTreeAround(root) != null
              ? new GitHistory(linter.policyContext(), root)
                  .committed(root.toRealPath().relativize(file.toRealPath()).toString())
              : null;
      if (before == null || before.length == 0) {
        return linter;
      }
      Files.write(copy, before);
      committed = SettingsDraft.of(copy, SettingsLayer.PROJECT);
      return new Linter(root, flags.withFile(copy), observer);
    } finally {
      Files.delete(copy);
    }
  }

  /** Tells whether the last commit has the file, with some content. Call {@link #linter} first. */
  boolean isCommitted() {
    return committed != null;
  }

  /** Returns the committed settings, or else new ones. */
  SettingsDraft draft() throws SettingsException {
    return committed != null ? committed : SettingsDraft.blank(file, SettingsLayer.PROJECT);
  }

  /** Prints the committed settings with the missing hosts, and tells whether there are any. */
  boolean restore(LintReport report, PolicyContext policyContext, CliCall call)
      throws IOException, SettingsException {
    if (committed == null) {
      return false;
    }
    call.warn(List.of(file + " was emptied, so this adds to what the last commit has in it"));
    call.out()
        .write(
            SettingsAdditions.passing(report, policyContext.impliesDefaultPreset())
                .addTo(committed)
                .bytes());
    return true;
  }
}
