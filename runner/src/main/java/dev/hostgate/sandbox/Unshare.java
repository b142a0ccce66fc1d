package dev.hostgate.sandbox;

import dev.hostgate.state.Fenced;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The fence built from util-linux's unshare, with the same namespaces as bwrap's. */
record Unshare(String program, Privileges privileges) implements Backend {
  @Override
  public Health.Level level() {
    return Health.Level.NETWORK_ONLY;
  }

  @Override
  public boolean showsStandIns() {
    return false;
  }

  @Override
  public Fence fence(Confinement confinement, GuardedPaths guarded) {
    return bare();
  }

  @Override
  public Fence bare() {
    return new Fence(arguments(), Map.of(), privileges.keptBits(), null);
  }

  @Override
  public void prove(Probe probe) throws UnavailableException, IOException {
    probe.check("unshare", arguments(), null, false);
  }

  private List<String> arguments() {
    List<String> arguments = new ArrayList<>(List.of(program));
    boolean nested = Fenced.isInside();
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
