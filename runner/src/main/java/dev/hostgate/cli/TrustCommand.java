package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.Grants;
import dev.hostgate.control.TerminalDialogue;
import dev.hostgate.control.TrustReview;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.SettingsFile;
import dev.hostgate.state.TrustRecords;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate trust}. Each file is read once, and that text is both shown and trusted. */
final class TrustCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ArgumentSyntax.withSettings(
                "trust",
                "Show what this project's settings allow, and let that count.",
                "It holds in all worktrees, until a file changes. At a terminal it asks first.")
            .addOption(ArgumentSyntax.flag("--show", "Only show it."))
            .addOption(ArgumentSyntax.flag("--yes", "Do not ask."))
            .addOption(ArgumentSyntax.flag("--revoke", "Take the trust back."));
    spec.usageMessage()
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer("  hostgate trust --show", "  hostgate trust", "  hostgate trust --revoke");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    boolean onlyShow = parsed.hasMatchedOption("--show");
    boolean revoke = parsed.hasMatchedOption("--revoke");
    if (onlyShow && revoke) {
      throw ArgumentSyntax.usageError(parsed.commandSpec(), "give either --show or --revoke");
    }
    if (!onlyShow) {
      SandboxedCallers.refuse(parsed);
    }
    TerminalDialogue dialogue = new TerminalDialogue(call);
    if (revoke) {
      TrustReview.revoke(CallScope.of(parsed, call).hostgatePaths(), dialogue);
      return 0;
    }
    PolicyContext policyContext = CallScope.of(parsed, call).open();
    List<SettingsFile> files = TrustReview.show(policyContext, dialogue);
    if (onlyShow || files.isEmpty()) {
      return 0;
    }
    new Grants(policyContext).requireNotManaged();
    if (call.invocation().isTerminal(0) && !parsed.hasMatchedOption("--yes")) {
      if (!dialogue.confirm("Trust this?")) {
        dialogue.say("Not trusted.");
        return 0;
      }
    }
    for (SettingsFile file : files) {
      TrustRecords.trust(policyContext.hostgatePaths(), file);
      dialogue.say("Trusted " + file.path() + " until it changes.");
    }
    return 0;
  }
}
