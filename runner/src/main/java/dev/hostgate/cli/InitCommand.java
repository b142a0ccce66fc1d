package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.TerminalDialogue;
import dev.hostgate.lint.LintIntegrations;
import dev.hostgate.lint.Linter;
import dev.hostgate.lint.run.ProjectInit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
    CallScope scope = CallScope.of(parsed, call);
    Path root = Linter.repository(scope.folder(), List.of());
    TerminalDialogue dialogue = new TerminalDialogue(call);
    ProjectInit init = new ProjectInit(root, call, dialogue);
    int status = init.writeSettings();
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
      init.addWorkflow(action);
    }
    if (preCommit || (offers && dialogue.confirm("Have pre-commit lint?"))) {
      init.addHook();
    }
    return status;
  }

  private static void requireAction(String action) throws BadInputException {
    if (!action.matches("\\w[\\w.-]*+/[\\w./-]++@[\\w./-]++")) {
      throw new BadInputException(
          "the action is given as " + ACTION_FORM + ", not '" + action + "'");
    }
  }
}
