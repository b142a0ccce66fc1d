package dev.hostgate.control;

import com.google.common.base.CharMatcher;
import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.report.Printable;
import dev.hostgate.settings.Places;
import dev.hostgate.settings.Session;
import dev.hostgate.state.AccessRequest;
import dev.hostgate.state.Inbox;
import dev.hostgate.status.Advice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/**
 * {@code hostgate review}, and {@code hostgate net review}, which leaves held changes out. Each
 * request is read once, and that copy is both shown and granted, so a command that rewrites its
 * request meanwhile gains nothing.
 */
public final class ReviewCommand implements Subcommand {
  private static final String FOR_HOSTS =
      "Allow for this [s]ession, allow [f]orever, [r]eject, or Enter to decide later?";
  private static final String FOR_COMMAND = "Allow [o]nce, [r]eject, or Enter to decide later?";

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
      spec.usageMessage()
          .footerHeading(Syntax.EXAMPLES)
          .footer("  hostgate review", "  hostgate review --cwd ~/src/app </dev/null");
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
      Inbox.Letter letter = letters.get(i);
      dialogue.say("Request " + (i + 1) + " of " + letters.size());
      dialogue.say(describe(letter.request()));
      boolean ofHosts = letter.request().command().isEmpty();
      String answer = dialogue.ask(ofHosts ? FOR_HOSTS : FOR_COMMAND);
      try {
        dialogue.say(settle(letter, answer == null ? "" : answer, new Grants(gate)));
      } catch (SettingsException e) {
        String.valueOf(e.getMessage()).lines().forEach(dialogue::complain);
        status = 2;
      }
    }
    dialogue.say(tidy(content, places));
    return withChanges && !new ChangeReviews(places, dialogue).run() ? 2 : status;
  }

  /** The reason comes first and on one line, so that it cannot pose as what is asked for. */
  private static List<String> describe(AccessRequest request) {
    List<String> lines = new ArrayList<>();
    if (!request.reason().isEmpty()) {
      String reason = CharMatcher.whitespace().collapseFrom(request.reason(), ' ');
      lines.add("  The requester says: " + reason);
    }
    if (request.command().isEmpty()) {
      for (String entry : request.entries()) {
        lines.add("  Allow: " + entry);
      }
    } else {
      // Not masked: what looks like a credential may be code.
      lines.add("  In the folder: " + Printable.shellQuote(request.folder()));
      lines.add("  Run once with the whole network: " + Printable.shellQuote(request.command()));
      lines.add("  That is " + request.command().length() + " characters, quoted as for a shell.");
    }
    return lines;
  }

  private static List<String> settle(Inbox.Letter letter, String answer, Grants grants)
      throws IOException, SettingsException {
    AccessRequest request = letter.request();
    boolean ofHosts = request.command().isEmpty();
    boolean yes = Grants.isOneOf(answer, "yes");
    List<String> report;
    if (Grants.isOneOf(answer, "reject", "no", "deny")) {
      report = List.of("Rejected.");
    } else if (ofHosts && (yes || Grants.isOneOf(answer, "session"))) {
      report = grants.allow(request.entries(), Term.SESSION);
    } else if (ofHosts && Grants.isOneOf(answer, "forever")) {
      report = grants.allow(request.entries(), Term.FOREVER);
    } else if (!ofHosts && (yes || Grants.isOneOf(answer, "once"))) {
      report = grants.allowOnce(new Session.Once(request.command(), request.folder()));
    } else {
      return List.of((answer.isEmpty() ? "" : "That is none of the answers. ") + "Left waiting.");
    }
    Inbox.discard(letter.file());
    return report;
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
