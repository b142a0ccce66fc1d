package dev.hostgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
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
import dev.hostgate.state.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate init}. */
final class InitCommand implements Subcommand {
  private static final String ACTION_FORM = "OWNER/REPOSITORY@COMMIT";

  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ArgumentSyntax.command("init")
            .addOption(ArgumentSyntax.cwd())
            .addOption(
                ArgumentSyntax.valued(
                        "--workflow", "ACTION", "Add a workflow that uses this copy of hostgate.")
                    .build())
            .addOption(
                ArgumentSyntax.flag("--pre-commit", "Add lint to pre-commit's configuration."));
    spec.usageMessage()
        .customSynopsis("hostgate init [OPTION]...")
        .description(
            "Write the settings that allow the hosts of this repository's automation.",
            "What the settings already hold is kept. It then offers to have CI or pre-commit lint.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer("  hostgate init", "  hostgate init --workflow " + ACTION_FORM);
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    String action = parsed.matchedOptionValue("--workflow", "");
    if (parsed.hasMatchedOption("--workflow")) {
      requireAction(action);
    }
    CallScope scope = new CallScope(call.invocation(), CommonOptions.of(parsed));
    Path root = Linter.repository(scope.folder(), List.of());
    TerminalDialogue dialogue = new TerminalDialogue(call);
    int status = writeSettings(root, call, dialogue);
    boolean preCommit = parsed.hasMatchedOption("--pre-commit");
    boolean offers = action.isEmpty() && !preCommit;
    if (offers && !call.invocation().isTerminal(0)) {
      dialogue.say("To lint each pull request: hostgate init --workflow " + ACTION_FORM);
      dialogue.say("To lint each commit: hostgate init --pre-commit");
      return status;
    }
    Path workflow = root.resolve(LintIntegrations.WORKFLOW);
    if (offers
        && !Files.exists(workflow)
        && dialogue.confirm("Add a GitHub workflow that lints?")) {
      action = dialogue.text("Which copy of hostgate shall it use (" + ACTION_FORM + ")?");
      requireAction(action);
    }
    if (!action.isEmpty()) {
      addWorkflow(workflow, action, root, dialogue);
    }
    Path hooks = root.resolve(LintIntegrations.PRE_COMMIT);
    if (preCommit || (offers && dialogue.confirm("Have pre-commit lint?"))) {
      addHook(hooks, root, dialogue);
    }
    return status;
  }

  private static void requireAction(String action) throws BadInputException {
    if (!action.matches("\\w[\\w.-]*+/[\\w./-]++@[\\w./-]++")) {
      throw new BadInputException(
          "the action is given as " + ACTION_FORM + ", not '" + action + "'");
    }
  }

  /** Returns the status that lint has under the new settings. */
  private static int writeSettings(Path root, CliCall call, TerminalDialogue dialogue)
      throws BadInputException, SettingsException, IOException {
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
      save(file, additions.addTo(emptied.draft()).bytes(), root);
      dialogue.say(root.relativize(file) + " was empty. What the last commit has in it is kept.");
    } else if (!additions.line().isEmpty()) {
      save(file, additions.addTo(SettingsDraft.of(file, SettingsLayer.PROJECT)).bytes(), root);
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

  private static void addWorkflow(Path file, String action, Path root, TerminalDialogue dialogue)
      throws BadInputException, IOException {
    if (Files.exists(file)) {
      dialogue.say(LintIntegrations.WORKFLOW + " is there already, and was left as it is.");
    } else {
      save(file, LintIntegrations.workflow(action).getBytes(UTF_8), root);
      dialogue.say("Wrote " + LintIntegrations.WORKFLOW + ".");
    }
  }

  private static void addHook(Path file, Path root, TerminalDialogue dialogue)
      throws BadInputException, IOException {
    byte[] before = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
    byte[] after = LintIntegrations.withHook(before);
    if (after.length == before.length) {
      dialogue.say(LintIntegrations.PRE_COMMIT + " has the hook already.");
    } else {
      save(file, after, root);
      dialogue.say(
          "Added the hook to " + LintIntegrations.PRE_COMMIT + ". It needs hostgate on PATH.");
    }
  }

  /** A repository chooses its links, and could aim one at any other file of the user's. */
  private static void save(Path file, byte[] content, Path root)
      throws BadInputException, IOException {
    Path existing = file;
    while (!Files.exists(existing)) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    if (!existing.toRealPath().startsWith(root)) {
      throw new BadInputException(existing + " is a link out of the repository; edit it yourself");
    }
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    AtomicFile.save(file, content);
  }
}
