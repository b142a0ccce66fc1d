package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.ChangeReviews;
import dev.hostgate.control.InboxReview;
import dev.hostgate.control.ReviewWatcher;
import dev.hostgate.control.TerminalDialogue;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.RequestInbox;
import dev.hostgate.state.WaitingConnections;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate review}, and {@code hostgate net review}, which leaves held changes out. */
final class ReviewCommand implements Subcommand {
  private static final String WATCH = "--watch";

  private final boolean withChanges;

  ReviewCommand(boolean withChanges) {
    this.withChanges = withChanges;
  }

  @Override
  public CommandSpec spec() {
    if (withChanges) {
      CommandSpec spec =
          ArgumentSyntax.withSettings(
              "review",
              "Approve or reject requests for hosts, and held changes to files.",
              "The answers come from standard input, one a line.");
      spec.addOption(
          ArgumentSyntax.flag(
              WATCH,
              "Stay open, show requests, held changes and denials as they come, and take one key"
                  + " for each; q quits. A blocked connection waits up to "
                  + WaitingConnections.TIMEOUT.toSeconds()
                  + " seconds for its answer."));
      spec.usageMessage()
          .footerHeading(ArgumentSyntax.EXAMPLES)
          .footer(
              "  hostgate review",
              "  hostgate review --watch",
              "  hostgate review --cwd ~/src/app </dev/null");
      return spec;
    }
    return ArgumentSyntax.withSettings(
            "review",
            "Approve or reject this session's requests.",
            "The answers come from standard input, one a line.")
        .addOption(ArgumentSyntax.flag("--clear", "Discard the requests of all sessions, unread."));
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    SandboxedCallers.refuse(parsed);
    if (parsed.hasMatchedOption(WATCH)) {
      ReviewWatcher.watch(call, CallScope.of(parsed, call));
      return 0;
    }
    PolicyContext policyContext = CallScope.of(parsed, call).open();
    HostgatePaths hostgatePaths = policyContext.hostgatePaths();
    TerminalDialogue dialogue = new TerminalDialogue(call);
    RequestInbox.repair(hostgatePaths);
    if (parsed.hasMatchedOption("--clear")) {
      dialogue.say("Requests discarded: " + RequestInbox.clear(hostgatePaths) + ".");
      return 0;
    }

    boolean settled = InboxReview.run(policyContext, dialogue);
    if (withChanges) {
      settled &= new ChangeReviews(hostgatePaths, dialogue, dialogue).run();
    }
    return settled ? 0 : Cli.ERROR;
  }
}
