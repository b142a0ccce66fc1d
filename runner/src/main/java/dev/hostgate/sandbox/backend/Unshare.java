package dev.hostgate.sandbox.backend;

import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.probe.Privileges;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.sandbox.probe.SandboxProbe;
import dev.hostgate.sandbox.probe.SandboxUnavailableException;
import dev.hostgate.state.InsideSandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The fallback sandbox, built from util-linux's unshare with the same namespaces as bubblewrap's.
 */
public record Unshare(String program, Privileges privileges) implements SandboxBackend {
  @Override
  public SandboxCapability.Level level() {
    return SandboxCapability.Level.NETWORK_ONLY;
  }

  @Override
  public boolean canReplaceFiles() {
    return false;
  }

  @Override
  public PreparedSandbox prepare(SandboxPolicy sandboxPolicy, PathGuards guarded) {
    return minimal();
  }

  @Override
  public PreparedSandbox minimal() {
    return new PreparedSandbox(arguments(), Map.of(), privileges.keptBits(), null);
  }

  @Override
  public void verify(SandboxProbe probe) throws SandboxUnavailableException, IOException {
    probe.check("unshare", arguments(), null, false);
  }

  private List<String> arguments() {
    List<String> arguments = new ArrayList<>(List.of(program));
    boolean nested = InsideSandbox.isInside();
    if (!privileges.root() || nested) {
      // The capabilities are those of the new user namespace. The init brings loopback up with
      // them, and then drops them.
      Collections.addAll(arguments, "--user", "--map-current-user", "--keep-caps");
    }
    Collections.addAll(arguments, "--net", "--pid", "--fork");
    // Nothing can be mounted in hostgate's own sandbox, whose /proc shows no process outside it.
    if (!nested) {
      Collections.addAll(arguments, "--mount-proc", "--propagation", "slave");
    }
    arguments.add("--");
    return arguments;
  }
}
