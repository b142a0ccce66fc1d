package dev.hostgate.policy;

import dev.hostgate.Reason;
import dev.hostgate.Verdict;
import dev.hostgate.Verdict.Status;
import dev.hostgate.grammar.Bash;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.NetworkPolicy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The rules that turn findings into a verdict. The first that applies wins: a denied host refuses
 * the command, an open network turns the network on, so does a command whose hosts are all known
 * and allowed, and any other command runs with the network off.
 */
final class DecisionRules {
  private static final int MAX_NAMED = 3;

  private final JudgedFindings found;
  private final NetworkPolicy policy;

  private DecisionRules(JudgedFindings found, NetworkPolicy policy) {
    this.found = found;
    this.policy = policy;
  }

  static Verdict apply(JudgedFindings found, NetworkPolicy policy) {
    return new DecisionRules(found, policy).decide();
  }

  private Verdict decide() {
    if (!found.denials.isEmpty()) {
      return verdict(Reason.DENIED_HOST, found.denials.get(0));
    }
    if (found.tooDeep) {
      return verdict(
          Reason.LIMIT, "the command is nested more deeply than the limit of " + Bash.MAX_NESTING);
    }
    for (Verdict.Unresolved unknown : found.unresolved) {
      // The deny list was not fully applied, so not even an open network gives "on".
      if (DecisionEngine.isInternalError(unknown)) {
        return verdict(Reason.UNRESOLVED, "the command could not be analysed: " + unknown.why());
      }
    }
    if (policy.openedBy() != null) {
      return verdict(Reason.OPEN, "the network is switched open (" + policy.openedBy() + ")");
    }
    Entry star = policy.allowed().star();
    if (star != null) {
      return verdict(Reason.OPEN, "the allowlist holds * (" + star.origin() + ")");
    }
    return byAllowlist();
  }

  private Verdict byAllowlist() {
    Verdict.SyntaxError error = found.syntaxError;
    if (error != null) {
      String place = "line " + error.line() + ", column " + error.column();
      return verdict(Reason.SYNTAX_ERROR, "syntax error at " + place + ": " + error.message());
    }
    List<String> unlisted = names(Status.UNLISTED);
    if (!unlisted.isEmpty()) {
      return verdict(Reason.UNLISTED_HOST, subject(unlisted) + " not on the allowlist");
    }
    if (!found.unresolved.isEmpty()) {
      Verdict.Unresolved first = found.unresolved.get(0);
      return verdict(
          Reason.UNRESOLVED,
          "the destination of " + first.program() + " cannot be known: " + first.why());
    }
    if (found.hosts.isEmpty()) {
      return verdict(Reason.NO_HOST, "the command names no host");
    }
    if (policy.strictBy() != null && !found.opaque.isEmpty()) {
      String what = found.opaque.get(0).program() + " runs code that cannot be read";
      return verdict(Reason.OPAQUE, what + ", and strict is set (" + policy.strictBy() + ")");
    }
    return verdict(Reason.ALLOWED, subject(names(Status.ALLOWED)) + " on the allowlist");
  }

  /** Names the hosts with a status; with the port, if the host is allowed on some other port. */
  private List<String> names(Status status) {
    Set<String> names = new LinkedHashSet<>();
    for (Verdict.Host host : found.hosts) {
      if (host.status() == status) {
        boolean portMatters = status == Status.UNLISTED && policy.allowed().names(host.host());
        String withPort =
            host.port() == null ? host.host() + " on an unknown port" : host.endpoint();
        names.add(portMatters ? withPort : host.host());
      }
    }
    return new ArrayList<>(names);
  }

  /** Returns "a is", "a and b are" or "a, b, c and 2 more are". */
  private static String subject(List<String> names) {
    if (names.size() == 1) {
      return names.get(0) + " is";
    }
    int listed = Math.min(names.size() - 1, MAX_NAMED);
    int rest = names.size() - listed;
    String last = rest == 1 ? names.get(listed) : rest + " more";
    return String.join(", ", names.subList(0, listed)) + " and " + last + " are";
  }

  private Verdict verdict(Reason reason, String message) {
    return new VerdictRecord(
        reason, message, found.hosts, found.unresolved, found.opaque, found.syntaxError);
  }
}
