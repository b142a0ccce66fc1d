package dev.hostgate.control;

import dev.hostgate.Decision;
import dev.hostgate.Verdict;
import dev.hostgate.policy.DecisionEngine;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.AllowAdvice;
import dev.hostgate.report.Printable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a person is asked before a command runs with the network off.
 *
 * @param text all that is shown, safe for a terminal
 * @param entries what a grant or a deny is for; none if the question is about the whole command
 */
public record NetworkQuestion(String text, List<String> entries) {
  private static final int MAX_UNRESOLVED = 5;

  /** Returns the question, or null if there is none whose answer could turn the network on. */
  static @Nullable NetworkQuestion about(Verdict verdict, PolicyContext policyContext) {
    if (verdict.decision() != Decision.OFF
        || !policyContext.sandbox().askOnBlockedHost().value()
        || policyContext.sandbox().allowManagedDomainsOnly().value()
        || verdict.syntaxError() != null
        || verdict.unresolved().stream().anyMatch(DecisionEngine::isInternalError)
        || (policyContext.isStrict() && !verdict.opaque().isEmpty())) {
      return null;
    }
    List<String> entries = AllowAdvice.of(verdict.hosts()).entries();
    if (entries.isEmpty() && verdict.unresolved().isEmpty()) {
      return null;
    }
    StringBuilder text = new StringBuilder("hostgate: this command needs the network for\n");
    for (String entry : entries) {
      text.append(item(entry + " (" + programsFor(entry, verdict) + "), not on the allowlist"));
    }
    List<Verdict.Unresolved> unresolved = verdict.unresolved();
    for (Verdict.Unresolved one :
        unresolved.subList(0, Math.min(unresolved.size(), MAX_UNRESOLVED))) {
      text.append(item("an unknown destination (" + one.program() + "): " + one.why()));
    }
    if (unresolved.size() > MAX_UNRESOLVED) {
      text.append(item((unresolved.size() - MAX_UNRESOLVED) + " more unknown destinations"));
    }
    return unresolved.isEmpty()
        ? new NetworkQuestion(
            text + "Allow for this [s]ession, allow [f]orever, or [d]eny? ", entries)
        : new NetworkQuestion(text + "Give it the whole network [o]nce, or [d]eny? ", List.of());
  }

  private static String programsFor(String entry, Verdict verdict) {
    Set<String> programs = new LinkedHashSet<>();
    for (Verdict.Host host : verdict.hosts()) {
      if (host.endpoint().equals(entry) || host.host().equals(entry)) {
        programs.add(host.program());
      }
    }
    return String.join(", ", programs);
  }

  private static String item(String text) {
    return "  " + Printable.escape(text) + "\n";
  }
}
