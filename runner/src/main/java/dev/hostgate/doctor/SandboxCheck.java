package dev.hostgate.doctor;

import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.gate.Passage;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.run.Holding;
import dev.hostgate.sandbox.Boundaries;
import dev.hostgate.sandbox.Health;
import dev.hostgate.sandbox.Remedies;
import dev.hostgate.sandbox.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Tries the sandbox program afresh, and the holding of connections. */
final class SandboxCheck {
  private static final String SANDBOX = "Sandbox";
  private static final String HOLDING = "Holding";

  private final Gatekeeper gate;
  private final Sandbox sandbox;

  SandboxCheck(Gatekeeper gate) {
    this.gate = gate;
    sandbox = Sandbox.probe(gate);
  }

  boolean isFull() {
    return sandbox.health().level() == Health.Level.FULL;
  }

  List<Diagnosis> program() {
    Health health = sandbox.health();
    List<Diagnosis> found = new ArrayList<>();
    if (isFull()) {
      found.add(Diagnosis.ok(SANDBOX, health.program() + " blocked a connection and a write"));
      for (String fault : new Boundaries(gate, Passage.inside(gate)).faults()) {
        found.add(
            Diagnosis.failure(
                "Settings",
                "no command runs, since one cannot be enforced: " + fault,
                "Correct or remove that entry"));
      }
    } else {
      // What keeps the fallback from working no longer matters once the first is mended.
      Health.Fault fault = health.faults().get(0);
      String fallback =
          health.program() == null ? "" : "; " + health.program() + " fences only the network";
      found.add(Diagnosis.failure(SANDBOX, fault.cause() + fallback, fault.remedy()));
    }
    if (!gate.sandbox().enabled().value()) {
      found.add(
          Diagnosis.warning(
              SANDBOX,
              "it is switched off (" + gate.sandbox().enabled().origin() + ")",
              "Remove that setting, or run: hostgate sandbox on"));
    }
    return found;
  }

  /** The launcher takes no further request after this. */
  Diagnosis holding(Launcher launcher) throws IOException {
    if (sandbox.health().level() == Health.Level.NONE) {
      return Diagnosis.skipped(HOLDING, "no sandbox works");
    } else if (!gate.sandbox().holdsConnections()) {
      return Diagnosis.warning(
          HOLDING,
          "it is switched off, so an allowed command gets the machine's network",
          "Remove network.hold from " + gate.sandbox().hold().origin());
    }
    Holding holding = Holding.probe(gate, sandbox, launcher);
    String why = String.valueOf(holding.why());
    return switch (holding.way()) {
      case TUNNEL -> Diagnosis.ok(HOLDING, "a tun device was made in a sandbox");
      case PROXY ->
          Diagnosis.warning(
              HOLDING, "only clients that use a proxy have a network, since " + why, remedy(why));
      case NONE ->
          Diagnosis.failure(
              HOLDING, "a command that must be held has no network, since " + why, remedy(why));
    };
  }

  private String remedy(String why) {
    if (why.contains(Remedies.TUN_DEVICE)) {
      return Remedies.TUN;
    } else if (why.contains("native library")) {
      return "Mount /tmp without noexec, and use Linux on x86-64 or AArch64";
    }
    return isFull() ? "" : "Mend the sandbox first";
  }
}
