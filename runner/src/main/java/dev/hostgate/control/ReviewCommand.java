package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.CommonOptions;
import dev.hostgate.cli.Scope;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.settings.Places;
import dev.hostgate.state.Inbox;
import dev.hostgate.state.WaitingConnections;
import dev.hostgate.status.Advice;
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
          Controls.command(
              "review",
              "Approve or reject requests for hosts, and held changes to files.",
              "The answers come from standard input, one a line.");
      spec.addOption(
          Syntax.flag(
              WATCH,
              "Stay open, show requests, held changes and denials as they come, and take one key"
                  + " for each; q quits. A blocked connection waits up to "
                  + WaitingConnections.PATIENCE.toSeconds()
                  + " seconds for its answer."));
      spec.usageMessage()
          .footerHeading(Syntax.EXAMPLES)
          .footer(
              "  hostgate review",
              "  hostgate review --watch",
              "  hostgate review --cwd ~/src/app </dev/null");
      return spec;
    }
    return Controls.command(
            "review",
            "Approve or reject this session's requests.",
            "The answers come from standard input, one a line.")
        .addOption(Syntax.flag("--clear", "Discard the requests of all sessions, unread."));
  }

  @Override
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    Controls.requirePerson(parsed);
    if (parsed.hasMatchedOption(WATCH)) {
      Watcher.watch(call, new Scope(call.invocation(), CommonOptions.of(parsed)));
      return 0;
    }
    Gatekeeper gate = Controls.gate(parsed, call);
    Places places = gate.places();
    Dialogue dialogue = new Dialogue(call);
    Inbox.repair(places);
    if (parsed.hasMatchedOption("--clear")) {
      dialogue.say("Requests discarded: " + Inbox.clear(places) + ".");
      return 0;
    }
    Inbox.Content content = Inbox.read(places);
    List<Inbox.Letter> letters = content.of(places.session());
    if (letters.isEmpty()) {
      dialogue.say("No request is waiting in this session.");
    }
    int status = 0;
    for (int i = 0; i < letters.size(); i++) {
      dialogue.say("Request " + (i + 1) + " of " + letters.size());
      try {
        new RequestReview(dialogue, dialogue).review(letters.get(i), gate);
      } catch (SettingsException e) {
        String.valueOf(e.getMessage()).lines().forEach(dialogue::complain);
        status = 2;
      }
    }
    dialogue.say(tidy(content, places));
    return withChanges && !new ChangeReviews(places, dialogue, dialogue).run() ? 2 : status;
  }

  /** Removes the junk, and returns what is to be said of the rest of the inbox. */
  private static List<String> tidy(Inbox.Content content, Places places) {
    Set<String> lines = new LinkedHashSet<>();
    for (Inbox.Letter letter : content.letters()) {
      String session = letter.request().session();
      if (!session.equals(places.session())) {
        lines.add("Another session has requests: " + Advice.inSession(session, "net review"));
      }
    }
    int removed = 0;
    for (Path junk : content.junk()) {
      removed += Inbox.discard(junk) ? 1 : 0;
    }
    if (removed > 0) {
      lines.add("Files discarded, since they were not requests: " + removed + ".");
    }
    if (removed < content.junk().size()) {
      lines.add("Folders were left in " + places.inbox() + "; they can be deleted.");
    }
    if (content.overflows()) {
      lines.add("More is waiting. Review again, or discard it all: hostgate net review --clear");
    }
    return List.copyOf(lines);
  }
}
