package dev.hostgate.control;

import com.google.common.base.CharMatcher;
import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.Printable;
import dev.hostgate.settings.SessionSettings;
import dev.hostgate.state.AccessRequest;
import dev.hostgate.state.RequestInbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Has a person settle one request. It is read once, and that copy is both shown and granted, so a
 * command that rewrites its request meanwhile gains nothing.
 */
record RequestReview(TerminalDialogue dialogue, Prompter prompter) {
  private static final String FOR_HOSTS =
      "Allow for this [s]ession, allow [f]orever, [r]eject, or Enter to decide later?";
  private static final String FOR_COMMAND = "Allow [o]nce, [r]eject, or Enter to decide later?";

  void review(RequestInbox.StoredRequest stored, PolicyContext policyContext)
      throws IOException, SettingsException {
    dialogue.say(describe(stored.request()));
    String answer =
        stored.request().command().isEmpty()
            ? prompter.answer(FOR_HOSTS, "sfr")
            : prompter.answer(FOR_COMMAND, "or");
    dialogue.say(applyAnswer(stored, answer, new Grants(policyContext)));
  }

  /**
   * Describes the request. The reason comes first and on one line, so that it cannot pose as the
   * thing requested.
   */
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
      // The command is not masked, since what looks like a credential may be code.
      lines.add("  In the folder: " + Printable.shellQuote(request.folder()));
      lines.add("  Run once with the whole network: " + Printable.shellQuote(request.command()));
      lines.add("  That is " + request.command().length() + " characters, quoted as for a shell.");
    }
    return lines;
  }

  private static List<String> applyAnswer(
      RequestInbox.StoredRequest stored, String answer, Grants grants)
      throws IOException, SettingsException {
    AccessRequest request = stored.request();
    boolean ofHosts = request.command().isEmpty();
    boolean yes = Grants.isOneOf(answer, "yes");
    List<String> report;
    if (Grants.isOneOf(answer, "reject", "no", "deny")) {
      report = List.of("Rejected.");
    } else if (ofHosts && (yes || Grants.isOneOf(answer, "session"))) {
      report = grants.allow(request.entries(), GrantDuration.SESSION);
    } else if (ofHosts && Grants.isOneOf(answer, "forever")) {
      report = grants.allow(request.entries(), GrantDuration.FOREVER);
    } else if (!ofHosts && (yes || Grants.isOneOf(answer, "once"))) {
      report = grants.allowOnce(new SessionSettings.Once(request.command(), request.folder()));
    } else {
      return List.of((answer.isEmpty() ? "" : "That is none of the answers. ") + "Left waiting.");
    }
    RequestInbox.discard(stored.file());
    return report;
  }
}
