package dev.hostgate.run;

import dev.hostgate.network.RunPolicy;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.settings.SettingsFlags;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How this machine holds a command's connections to the allowlist and the deny list.
 *
 * @param why why each better method cannot be used; null for the best method
 */
public record HoldingMethod(Kind kind, @Nullable String why) {
  /** The methods, best first. */
  public enum Kind {
    /** A tun device, which works for every client. */
    TUNNEL,
    /** The HTTP and SOCKS proxy, for the clients that use one. */
    PROXY,
    /** No method works, so a command that must be held gets no network. */
    NONE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Finds the method that works, by testing it in a sandbox that is given no command. */
  public static HoldingMethod probe(PolicyContext policyContext, Sandbox sandbox, Launcher launcher)
      throws IOException {
    if (sandbox.capability().level() == SandboxCapability.Level.NONE) {
      return new HoldingMethod(Kind.NONE, "no sandbox works");
    }
    RunPolicy policy =
        new RunPolicy(
            policyContext,
            SettingsFlags.NONE,
            CommandVerdicts.check(policyContext, ""),
            false,
            true,
            false);
    try (SandboxNetwork network = new SandboxNetwork(policy, sandbox, false, null)) {
      network.prepare(
          new SandboxPolicyBuilder(policyContext, CommandContext.inside(policyContext)));
      SandboxProcess process = launcher.startSandbox(sandbox.probeRequest());
      boolean started = process.awaitStart() != null;
      HoldingMethod holding =
          started
              ? network.hold(process)
              : new HoldingMethod(Kind.NONE, "the sandbox does not start");
      process.abort();
      process.awaitEnd();
      return holding;
    }
  }
}
