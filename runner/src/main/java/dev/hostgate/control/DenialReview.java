package dev.hostgate.control;

import com.google.common.base.CharMatcher;
import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Scope;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.policy.Policy;
import dev.hostgate.policy.Standing;
import dev.hostgate.report.Printable;
import dev.hostgate.state.LogEntry;
import dev.hostgate.state.WaitingConnections;
import dev.hostgate.status.Advice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Offers a person to allow a host or a path that was blocked, where a grant can do that. */
record DenialReview(Scope scope, Dialogue dialogue, Prompter prompter) {
  private static final String ALLOW = "Allow for this [s]ession, allow [f]orever, ";
  private static final String LATER = "or Enter to decide later?";
  private static final String UNCHANGED = "Nothing was changed.";

  /** As an entry, a host with one of these would stand for many. */
  private static final CharMatcher WILDCARDS = CharMatcher.anyOf("*/");

  void review(WaitingConnections.Waiting waiting) throws IOException, SettingsException {
    offerHost(waiting.target(), scope.open(), waiting::isOpen);
  }

  void review(LogEntry denial) throws IOException, SettingsException, BadInputException {
    LogEntry.BlockedPath blocked = denial.blockedPath();
    if (blocked != null) {
      offerPath(blocked);
      return;
    }
    Gatekeeper gate = scope.open();
    if (!denial.status().equals(Verdict.Status.UNLISTED.label())
        || gate.sandbox().allowManagedDomainsOnly().value()) {
      dialogue.say("  To allow it: " + Advice.allow(denial, gate, false));
    } else {
      offerHost(new Endpoint(denial.host(), denial.port()), gate, () -> false);
    }
  }

  private void offerHost(Endpoint target, Gatekeeper gate, BooleanSupplier stillWaits)
      throws IOException, SettingsException {
    if (WILDCARDS.matchesAnyOf(target.host())) {
      dialogue.say("  That is not the name of one host.");
      return;
    } else if (!isUnlisted(target, gate.network().policy())) {
      dialogue.say("  The settings have settled that since.");
      return;
    }
    String answer = prompter.answer(ALLOW + "[d]eny, " + LATER, "sfd");
    boolean late = !stillWaits.getAsBoolean();
    Grants grants = new Grants(scope.open());
    List<String> entry = List.of(target.toString());
    switch (answer) {
      case "s" -> dialogue.say(grants.allow(entry, Term.SESSION));
      case "f" -> dialogue.say(grants.allow(entry, Term.FOREVER));
      case "d" -> dialogue.say(grants.deny(entry, Term.SESSION));
      default -> dialogue.say(UNCHANGED);
    }
    if (late && (answer.equals("s") || answer.equals("f"))) {
      dialogue.say("If the command has failed already, run it again.");
    }
  }

  private static boolean isUnlisted(Endpoint target, Policy policy) {
    boolean loopback =
        HostNames.leadsToLoopback(target.host()) && !target.host().endsWith(".localhost");
    Standing standing =
        loopback ? Standing.ofLoopback(target, policy) : Standing.of(target, policy);
    return standing.status() == Verdict.Status.UNLISTED && !policy.isOpen();
  }

  /** Links are followed before the question, so that the path which is shown is the one granted. */
  private void offerPath(LogEntry.BlockedPath blocked)
      throws IOException, SettingsException, BadInputException {
    if (!blocked.grantable()) {
      dialogue.say("  No grant can allow it.");
      return;
    }
    Path path = PathCommand.real(Path.of(blocked.path()), 0);
    String word = Printable.shellQuote(path.toString());
    if (!path.toString().equals(blocked.path())) {
      dialogue.say("  That leads to " + word + ", which is what would be granted.");
    }
    String answer = prompter.answer(ALLOW + LATER, "sf");
    dialogue.say(
        answer.isEmpty()
            ? List.of(UNCHANGED)
            : new PathGrants(scope.openWithNested(word))
                .allow(List.of(path), blocked.write(), answer.equals("f")));
  }
}
