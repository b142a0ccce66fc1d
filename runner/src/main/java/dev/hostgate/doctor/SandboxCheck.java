package dev.hostgate.doctor;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.run.HoldingMethod;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.sandbox.probe.SandboxRemedies;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Probes the sandbox program afresh, and tests the filtering of connections. */
final class SandboxCheck {
  private static final String SANDBOX = "Sandbox";
  private static final String HOLDING = "Holding";

  private final PolicyContext policyContext;
  private final Sandbox sandbox;

  SandboxCheck(PolicyContext policyContext) {
    this.policyContext = policyContext;
    sandbox = Sandbox.probe(policyContext);
  }

  boolean isFull() {
    return sandbox.capability().level() == SandboxCapability.Level.FULL;
  }

  List<CheckResult> program() {
    SandboxCapability capability = sandbox.capability();
    List<CheckResult> found = new ArrayList<>();
    if (isFull()) {
      found.add(
          CheckResult.ok(SANDBOX, capability.program() + " blocked a connection and a write"));
      for (String fault :
          new SandboxPolicyBuilder(policyContext, CommandContext.inside(policyContext)).faults()) {
        found.add(
            CheckResult.failure(
                "Settings",
                "no command runs, since one cannot be enforced: " + fault,
                "Correct or remove that entry"));
      }
    } else {
      // The fallback's problems no longer matter once the first program is fixed.
      SandboxCapability.Fault fault = capability.faults().get(0);
      String fallback =
          capability.program() == null
              ? ""
              : "; " + capability.program() + " sandboxes only the network";
      found.add(CheckResult.failure(SANDBOX, fault.cause() + fallback, fault.remedy()));
    }
    if (!policyContext.sandbox().enabled().value()) {
      found.add(
          CheckResult.warning(
              SANDBOX,
              "it is switched off (" + policyContext.sandbox().enabled().origin() + ")",
              "Remove that setting, or run: hostgate sandbox on"));
    }
    return found;
  }

  /** Tests the filtering of connections. The launcher accepts no further request afterwards. */
  CheckResult holding(Launcher launcher) throws IOException {
    if (sandbox.capability().level() == SandboxCapability.Level.NONE) {
      return CheckResult.skipped(HOLDING, "no sandbox works");
    } else if (!policyContext.sandbox().holdsConnections()) {
      return CheckResult.warning(
          HOLDING,
          "it is switched off, so an allowed command gets the machine's network",
          "Remove network.hold from " + policyContext.sandbox().hold().origin());
    }
    HoldingMethod holding = HoldingMethod.probe(policyContext, sandbox, launcher);
    String why = String.valueOf(holding.why());
    return switch (holding.kind()) {
      case TUNNEL -> CheckResult.ok(HOLDING, "a tun device was made in a sandbox");
      case PROXY ->
          CheckResult.warning(
              HOLDING, "only clients that use a proxy have a network, since " + why, remedy(why));
      case NONE ->
          CheckResult.failure(
              HOLDING, "a command that must be held has no network, since " + why, remedy(why));
    };
  }

  private String remedy(String why) {
    if (why.contains(SandboxRemedies.TUN_DEVICE)) {
      return SandboxRemedies.TUN;
    } else if (why.contains("native library")) {
      return "Mount /tmp without noexec, and use Linux on x86-64 or AArch64";
    }
    return isFull() ? "" : "Fix the sandbox first";
  }
}
