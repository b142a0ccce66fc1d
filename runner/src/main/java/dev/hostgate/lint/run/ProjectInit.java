package dev.hostgate.lint.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.TerminalDialogue;
import dev.hostgate.lint.LintIntegrations;
import dev.hostgate.lint.LintReport;
import dev.hostgate.lint.LintRule;
import dev.hostgate.lint.Linter;
import dev.hostgate.lint.SettingsAdditions;
import dev.hostgate.lint.output.LintProgress;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingsDraft;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.settings.SettingsLayer;
import dev.hostgate.state.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Writes the files that {@code hostgate init} adds to a repository, and says what it did. */
public record ProjectInit(Path root, CliCall call, TerminalDialogue dialogue) {
  /**
   * Adds the missing hosts to the settings, and returns the status that lint has under the new
   * settings.
   */
  public int writeSettings() throws BadInputException, SettingsException, IOException {
    LintProgress progress =
        new LintProgress(call.err(), call.invocation().isTerminal(2), System::nanoTime);
    EmptiedSettings emptied = EmptiedSettings.in(root, SettingsFlags.NONE);
    Linter linter =
        emptied == null ? new Linter(root, SettingsFlags.NONE, progress) : emptied.linter(progress);
    LintReport report = linter.lint(List.of(), List.of(), true, Set.of(LintRule.DENIED_HOST));
    progress.clear();
    if (linter.policyContext().settings().switchedOn(SettingKey.MANAGED_DOMAINS_ONLY) != null) {
      throw new BadInputException("the managed settings let no project allow a host");
    }
    Path file = linter.policyContext().hostgatePaths().projectFile();
    SettingsAdditions additions =
        SettingsAdditions.passing(report, linter.policyContext().impliesDefaultPreset());
    if (emptied != null) {
      ProjectFiles.save(root, file, additions.addTo(emptied.draft()).bytes());
      if (emptied.isCommitted()) {
        dialogue.say(root.relativize(file) + " was empty. What the last commit has in it is kept.");
      }
    } else if (!additions.line().isEmpty()) {
      ProjectFiles.save(
          root, file, additions.addTo(SettingsDraft.of(file, SettingsLayer.PROJECT)).bytes());
    }
    if (additions.line().isEmpty()) {
      dialogue.say(root.relativize(file) + " already allows every host that lint finds.");
    } else {
      dialogue.say("Added to " + root.relativize(file) + ": " + additions.line());
      if (!additions.uploadHosts().isEmpty()) {
        dialogue.say("Those presets include " + String.join(", ", additions.uploadHosts()) + ".");
      }
      dialogue.say("Check that you want each host. They count for agents after 'hostgate trust'.");
    }
    if (report.status() != 0) {
      dialogue.say("A host is denied or a file cannot be read: see 'hostgate lint'.");
    }
    return report.status();
  }

  /** Adds a GitHub workflow that lints with the given action, unless its file exists. */
  public void addWorkflow(String action) throws SettingsException, IOException {
    Path file = root.resolve(LintIntegrations.WORKFLOW);
    if (Files.exists(file)) {
      dialogue.say(LintIntegrations.WORKFLOW + " is there already, and was left as it is.");
    } else {
      ProjectFiles.save(root, file, LintIntegrations.workflow(action).getBytes(UTF_8));
      dialogue.say("Wrote " + LintIntegrations.WORKFLOW + ".");
    }
  }

  /** Adds lint to pre-commit's configuration, unless it is there already. */
  public void addHook() throws BadInputException, SettingsException, IOException {
    Path file = root.resolve(LintIntegrations.PRE_COMMIT);
    byte[] before = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
    byte[] after = LintIntegrations.withHook(before);
    if (after.length == before.length) {
      dialogue.say(LintIntegrations.PRE_COMMIT + " has the hook already.");
    } else {
      ProjectFiles.save(root, file, after);
      dialogue.say(
          "Added the hook to " + LintIntegrations.PRE_COMMIT + ". It needs hostgate on PATH.");
    }
  }
}
