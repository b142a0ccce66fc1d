package dev.hostgate.run;

import dev.hostgate.Decision;
import dev.hostgate.Reason;
import dev.hostgate.Verdict;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.gate.Passage;
import dev.hostgate.net.HostNames;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.policy.EntryList;

/** What a sandboxed command that is not refused gets. docs/network.md has the same table. */
enum NetworkAccess {
  OFF,
  /** The network, held to the lists connection by connection. */
  HELD,
  /** The machine's own network, with no filter. */
  MACHINE;

  static NetworkAccess of(Gatekeeper gate, String command, Verdict verdict, Passage passage) {
    EntryList denied = gate.network().policy().denied();
    if (RunPolicy.holdsEveryCommand(gate)) {
      return HELD;
    } else if (verdict.decision() != Decision.ON) {
      return OFF;
    } else if (!gate.sandbox().holdsConnections()
        || (verdict.reason() == Reason.OPEN && denied.isEmpty())) {
      return MACHINE;
    }
    boolean audited =
        !denied.hasAddresses()
            && verdict.hosts().stream().noneMatch(host -> HostNames.leadsToLoopback(host.host()))
            && passage.isAudited(gate, command);
    return audited ? MACHINE : HELD;
  }
}
