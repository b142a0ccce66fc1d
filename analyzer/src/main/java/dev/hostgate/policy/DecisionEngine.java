package dev.hostgate.policy;

import dev.hostgate.Reason;
import dev.hostgate.Verdict;
import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.policy.entry.NetworkPolicy;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;

/**
 * Computes a command's verdict. It fails closed if the command is too large or hostgate has an
 * internal error.
 */
public final class DecisionEngine {
  public static final int MAX_COMMAND_BYTES = 4 << 20;

  /** How the reason of an unresolved finding starts when the fault is hostgate's own. */
  private static final String INTERNAL_ERROR = "internal error";

  private DecisionEngine() {}

  /**
   * Analyses the command with {@code analyzer}, if it is within the limit, and applies the rules.
   */
  public static Verdict decide(
      String command, NetworkPolicy policy, Function<String, Analysis> analyzer) {
    if (isTooLarge(command)) {
      String message = "the command is larger than the limit of " + (MAX_COMMAND_BYTES >> 20);
      return new VerdictRecord(
          Reason.LIMIT, message + " MiB", List.of(), List.of(), List.of(), null);
    }
    try {
      return DecisionRules.apply(
          new JudgedFindings(command, analyzer.apply(command), policy), policy);
    } catch (Throwable fault) {
      // The fault's own message may quote the command, secrets and all.
      String why = INTERNAL_ERROR + " (" + fault.getClass().getSimpleName() + ")";
      return afterFault(command, policy, why);
    }
  }

  /** Tells whether a destination is unresolved through a fault of hostgate's own. */
  public static boolean isInternalError(Verdict.Unresolved unknown) {
    return unknown.why().startsWith(INTERNAL_ERROR);
  }

  private static Verdict afterFault(String command, NetworkPolicy policy, String why) {
    Span all = new Span(0, command.length());
    List<Finding> findings =
        List.of(
            new Finding.Unresolved("hostgate", why, null, all),
            new Finding.Unread(command, "bash", all));
    try {
      return DecisionRules.apply(
          new JudgedFindings(command, new Analysis(findings, null), policy), policy);
    } catch (Throwable again) {
      VerdictRecord.Place place = new VerdictRecord.Place(1, 1, 0, command.length());
      List<Verdict.Unresolved> unresolved =
          List.of(new VerdictRecord.UnknownDestination("hostgate", why, place));
      return new VerdictRecord(Reason.UNRESOLVED, why, List.of(), unresolved, List.of(), null);
    }
  }

  private static boolean isTooLarge(String command) {
    // One char is one to three bytes, so most commands need no encoding.
    return command.length() > MAX_COMMAND_BYTES
        || (command.length() > MAX_COMMAND_BYTES / 3
            && command.getBytes(StandardCharsets.UTF_8).length > MAX_COMMAND_BYTES);
  }
}
