package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.control.ChangeReviews;
import dev.hostgate.control.ControlSupport;
import dev.hostgate.control.RequestReview;
import dev.hostgate.control.ReviewWatcher;
import dev.hostgate.control.TerminalDialogue;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.NextSteps;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.RequestInbox;
import dev.hostgate.state.WaitingConnections;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate review}, and {@code hostgate net review}, which leaves held changes out. */
public final class ReviewCommand implements Subcommand {
  private static final String WATCH = "--watch";

  private final boolean withChanges;

  public ReviewCommand(boolean withChanges) {
    this.withChanges = withChanges;
  }

  @Override
  public CommandSpec spec() {
    if (withChanges) {
      CommandSpec spec =
          ControlSupport.command(
              "review",
              "Approve or reject requests for hosts, and held changes to files.",
              "The answers come from standard input, one a line.");
      spec.addOption(
          ArgumentSyntax.flag(
              WATCH,
              "Stay open, show requests, held changes and denials as they come, and take one key"
                  + " for each; q quits. A blocked connection waits up to "
                  + WaitingConnections.PATIENCE.toSeconds()
                  + " seconds for its answer."));
      spec.usageMessage()
          .footerHeading(ArgumentSyntax.EXAMPLES)
          .footer(
              "  hostgate review",
              "  hostgate review --watch",
              "  hostgate review --cwd ~/src/app </dev/null");
      return spec;
    }
    return ControlSupport.command(
            "review",
            "Approve or reject this session's requests.",
            "The answers come from standard input, one a line.")
        .addOption(ArgumentSyntax.flag("--clear", "Discard the requests of all sessions, unread."));
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    ControlSupport.requirePerson(parsed);
    if (parsed.hasMatchedOption(WATCH)) {
      ReviewWatcher.watch(call, new CallScope(call.invocation(), CommonOptions.of(parsed)));
      return 0;
    }
    PolicyContext policyContext = ControlSupport.gate(parsed, call);
    HostgatePaths hostgatePaths = policyContext.hostgatePaths();
    TerminalDialogue dialogue = new TerminalDialogue(call);
    RequestInbox.repair(hostgatePaths);
    if (parsed.hasMatchedOption("--clear")) {
      dialogue.say("Requests discarded: " + RequestInbox.clear(hostgatePaths) + ".");
      return 0;
    }
    RequestInbox.Content content = RequestInbox.read(hostgatePaths);
    List<RequestInbox.Letter> letters = content.of(hostgatePaths.session());
    if (letters.isEmpty()) {
      dialogue.say("No request is waiting in this session.");
    }
    int status = 0;
    for (int i = 0; i < letters.size(); i++) {
      dialogue.say("Request " + (i + 1) + " of " + letters.size());
      try {
        new RequestReview(dialogue, dialogue).review(letters.get(i), policyContext);
      } catch (SettingsException e) {
        String.valueOf(e.getMessage()).lines().forEach(dialogue::complain);
        status = 2;
      }
    }
    dialogue.say(tidy(content, hostgatePaths));
    return withChanges && !new ChangeReviews(hostgatePaths, dialogue, dialogue).run() ? 2 : status;
  }

  /** Removes the junk, and returns what is to be said of the rest of the inbox. */
  private static List<String> tidy(RequestInbox.Content content, HostgatePaths hostgatePaths) {
    Set<String> lines = new LinkedHashSet<>();
    for (RequestInbox.Letter letter : content.letters()) {
      String session = letter.request().session();
      if (!session.equals(hostgatePaths.session())) {
        lines.add("Another session has requests: " + NextSteps.inSession(session, "net review"));
      }
    }
    int removed = 0;
    for (Path junk : content.junk()) {
      removed += RequestInbox.discard(junk) ? 1 : 0;
    }
    if (removed > 0) {
      lines.add("Files discarded, since they were not requests: " + removed + ".");
    }
    if (removed < content.junk().size()) {
      lines.add("Folders were left in " + hostgatePaths.inbox() + "; they can be deleted.");
    }
    if (content.overflows()) {
      lines.add("More is waiting. Review again, or discard it all: hostgate net review --clear");
    }
    return List.copyOf(lines);
  }
}
