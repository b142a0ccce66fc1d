package dev.hostgate.run;

import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.gate.Passage;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.sandbox.Boundaries;
import dev.hostgate.sandbox.Health;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.settings.Flags;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The way in which this machine holds a command to the lists.
 *
 * @param why what keeps each better way from being used; null for the best
 */
public record Holding(Way way, @Nullable String why) {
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
  public static Holding probe(Gatekeeper gate, Sandbox sandbox, Launcher launcher)
      throws IOException {
    if (sandbox.health().level() == Health.Level.NONE) {
      return new Holding(Way.NONE, "no sandbox works");
    }
    RunPolicy policy = new RunPolicy(gate, Flags.NONE, gate.check(""), false, true, false);
    try (SandboxNetwork network = new SandboxNetwork(policy, sandbox, false, null)) {
      network.prepare(new Boundaries(gate, Passage.inside(gate)));
      SandboxProcess process = launcher.startSandbox(sandbox.trialOrder());
      boolean started = process.awaitStart() != null;
      Holding holding =
          started ? network.hold(process) : new Holding(Way.NONE, "the sandbox does not start");
      process.abort();
      process.awaitEnd();
      return holding;
    }
  }
}
