package dev.hostgate.run;

import dev.hostgate.Decision;
import dev.hostgate.Reason;
import dev.hostgate.Verdict;
import dev.hostgate.net.HostNames;
import dev.hostgate.network.ConnectionFilter;
import dev.hostgate.network.LocalAddresses;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.EntryList;
import dev.hostgate.sandbox.command.CommandContext;
import java.net.UnknownHostException;

/**
 * The network that a sandboxed command gets unless it is refused. docs/network.md has the same
 * table.
 */
enum NetworkAccess {
  OFF,
  /** The network, held to the lists connection by connection. */
  HELD,
  /** The machine's own network, with no filter. */
  MACHINE;

  static NetworkAccess of(
      PolicyContext policyContext,
      CommandRunner.Request request,
      Verdict verdict,
      CommandContext commandContext) {
    EntryList denied = policyContext.network().policy().denied();
    if (RunPolicy.holdsEveryCommand(policyContext) || request.isWholeProgram()) {
      return HELD;
    } else if (verdict.decision() != Decision.ON) {
      return OFF;
    } else if (policyContext.sandbox().projectReplacesFilter() || request.isWrapped()) {
      return HELD;
    } else if (!policyContext.sandbox().holdsConnections()
        || (verdict.reason() == Reason.OPEN && denied.isEmpty())) {
      return MACHINE;
    }
    boolean audited =
        !denied.hasAddresses()
            && commandContext.isAudited(policyContext, request.command())
            && verdict.hosts().stream().noneMatch(host -> leadsToThisMachine(host.host()));
    return audited ? MACHINE : HELD;
  }

  /**
   * Tells whether an allowed host resolves to this machine, which only a held command is kept from.
   * The host is allowed, so looking it up leaks nothing.
   */
  private static boolean leadsToThisMachine(String host) {
    try {
      return HostNames.leadsToLoopback(host)
          || ConnectionFilter.Resolver.SYSTEM.resolve(host).stream()
              .anyMatch(address -> LocalAddresses.kind(address) != null);
    } catch (UnknownHostException e) {
      return false;
    }
  }
}
