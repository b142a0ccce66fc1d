package dev.hostgate.sandbox.probe;

import dev.hostgate.state.LinuxProcess;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An agent's own sandbox, which forbids the namespaces and sockets that hostgate's sandbox needs.
 * Detecting it only selects a message, so variables may be trusted for that.
 */
public enum AgentSandbox {
  CLAUDE("Claude Code", "Set sandbox.enabled to false in Claude Code's settings"),
  CODEX("Codex", "Start Codex with --sandbox danger-full-access");

  private final String title;
  private final String step;

  AgentSandbox(String title, String step) {
    this.title = title;
    this.step = step;
  }

  /** Returns the one that this JVM runs in, or null. */
  public static @Nullable AgentSandbox around(Map<String, String> environment) {
    if (environment.containsKey("SANDBOX_RUNTIME") && environment.containsKey("CLAUDECODE")) {
      return CLAUDE;
    }
    // On Linux, Codex sets a variable only if the network is off, but its helper is process 1.
    LinuxProcess init = LinuxProcess.of(1);
    return environment.containsKey("CODEX_SANDBOX")
            || environment.containsKey("CODEX_SANDBOX_NETWORK_DISABLED")
            || (init != null && init.arguments().get(0).endsWith("codex-linux-sandbox"))
        ? CODEX
        : null;
  }

  /** Returns a sentence without the final stop. */
  public String cause() {
    return title + "'s own sandbox is on, and hostgate's cannot start inside it";
  }

  public SandboxCapability.Fault fault(String program) {
    return new SandboxCapability.Fault(
        program, cause(), step + ", which leaves the sandbox to hostgate");
  }
}
