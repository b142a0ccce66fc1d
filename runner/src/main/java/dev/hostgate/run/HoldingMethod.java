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
 * The way in which this machine holds a command to the lists.
 *
 * @param why what keeps each better way from being used; null for the best
 */
public record HoldingMethod(Way way, @Nullable String why) {
  /** Best first. */
  public enum Way {
    /** A tun device, which any client reaches. */
    TUNNEL,
    /** The HTTP and SOCKS proxy, for the clients that use one. */
    PROXY,
    /** None, so a command that must be held has no network. */
    NONE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Tries it, in a sandbox that is given no command. */
  public static HoldingMethod probe(PolicyContext policyContext, Sandbox sandbox, Launcher launcher)
      throws IOException {
    if (sandbox.health().level() == SandboxCapability.Level.NONE) {
      return new HoldingMethod(Way.NONE, "no sandbox works");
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
      SandboxProcess process = launcher.startSandbox(sandbox.trialOrder());
      boolean started = process.awaitStart() != null;
      HoldingMethod holding =
          started
              ? network.hold(process)
              : new HoldingMethod(Way.NONE, "the sandbox does not start");
      process.abort();
      process.awaitEnd();
      return holding;
    }
  }
}
