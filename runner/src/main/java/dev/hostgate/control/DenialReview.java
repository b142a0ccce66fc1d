package dev.hostgate.control;

import com.google.common.base.CharMatcher;
import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.policy.HostMatch;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.report.NextSteps;
import dev.hostgate.report.Printable;
import dev.hostgate.state.LogEntry;
import dev.hostgate.state.WaitingConnections;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Offers a person to allow a host or a path that was blocked, where a grant can do that. */
record DenialReview(CallScope scope, TerminalDialogue dialogue, Prompter prompter) {
  private static final String ALLOW = "Allow for this [s]ession, allow [f]orever, ";
  private static final String LATER = "or Enter to decide later?";
  private static final String UNCHANGED = "Nothing was changed.";

  /** A host with one of these characters would match many hosts as an entry. */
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
    PolicyContext policyContext = scope.open();
    if (!denial.status().equals(Verdict.Status.UNLISTED.label())
        || policyContext.sandbox().allowManagedDomainsOnly().value()) {
      dialogue.say("  To allow it: " + NextSteps.allow(denial, policyContext, false));
    } else {
      offerHost(new Endpoint(denial.host(), denial.port()), policyContext, () -> false);
    }
  }

  private void offerHost(Endpoint target, PolicyContext policyContext, BooleanSupplier stillWaits)
      throws IOException, SettingsException {
    if (WILDCARDS.matchesAnyOf(target.host())) {
      dialogue.say("  That is not the name of one host.");
      return;
    } else if (!isUnlisted(target, policyContext.network().policy())) {
      dialogue.say("  The settings have settled that since.");
      return;
    }
    String answer = prompter.answer(ALLOW + "[d]eny, " + LATER, "sfd");
    boolean late = !stillWaits.getAsBoolean();
    Grants grants = new Grants(scope.open());
    List<String> entry = List.of(target.toString());
    switch (answer) {
      case "s" -> dialogue.say(grants.allow(entry, GrantDuration.SESSION));
      case "f" -> dialogue.say(grants.allow(entry, GrantDuration.FOREVER));
      case "d" -> dialogue.say(grants.deny(entry, GrantDuration.SESSION));
      default -> dialogue.say(UNCHANGED);
    }
    if (late && (answer.equals("s") || answer.equals("f"))) {
      dialogue.say("If the command has failed already, run it again.");
    }
  }

  private static boolean isUnlisted(Endpoint target, NetworkPolicy policy) {
    boolean loopback =
        HostNames.leadsToLoopback(target.host()) && !target.host().endsWith(".localhost");
    HostMatch hostMatch =
        loopback ? HostMatch.ofLoopback(target, policy) : HostMatch.of(target, policy);
    return hostMatch.status() == Verdict.Status.UNLISTED && !policy.isOpen();
  }

  /** Links are followed before the question, so that the path which is shown is the one granted. */
  private void offerPath(LogEntry.BlockedPath blocked)
      throws IOException, SettingsException, BadInputException {
    if (!blocked.grantable()) {
      dialogue.say("  No grant can allow it.");
      return;
    }
    Path path = PathGrants.real(Path.of(blocked.path()));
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
