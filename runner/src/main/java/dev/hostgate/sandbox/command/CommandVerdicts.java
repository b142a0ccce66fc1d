package dev.hostgate.sandbox.command;

import dev.hostgate.Verdict;
import dev.hostgate.finding.Analysis;
import dev.hostgate.policy.DecisionEngine;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.tool.api.TaughtCommand;
import java.util.List;

/**
 * Decides on a command as hostgate would run it. In the sandbox a command finds no secrets in its
 * environment and files, and that can change which hosts it contacts.
 */
public final class CommandVerdicts {
  private CommandVerdicts() {}

  /** Decides on a command, counting a grant for one run of it. No text makes this throw. */
  public static Verdict check(PolicyContext policyContext, String command) {
    return DecisionEngine.decide(
        command,
        policyContext.policyFor(command),
        text -> analyse(policyContext, text, CommandContext.of(policyContext, text, false)));
  }

  /** Decides on a command that will run in the given context. A grant for one run is ignored. */
  public static Verdict check(
      PolicyContext policyContext, String command, CommandContext commandContext) {
    return DecisionEngine.decide(
        command,
        policyContext.network().policy(),
        text -> analyse(policyContext, text, commandContext));
  }

  private static Analysis analyse(
      PolicyContext policyContext, String command, CommandContext commandContext) {
    List<TaughtCommand> taught = policyContext.network().commands();
    return commandContext.sandboxed() && policyContext.sandbox().holdsConnections()
        ? CommandAnalyzer.analyseHeld(command, commandContext.view(), taught)
        : CommandAnalyzer.analyse(command, commandContext.view(), taught);
  }
}
