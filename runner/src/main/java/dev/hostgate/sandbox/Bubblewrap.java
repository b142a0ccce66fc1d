package dev.hostgate.sandbox;

import dev.hostgate.protocol.KernelFeatures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The full sandbox on Linux. */
record Bubblewrap(
    String program, Privileges privileges, Map<String, String> environment, Probe probe)
    implements Backend {
  private static final String OWN_INIT = "--as-pid-1";

  @Override
  public Health.Level level() {
    return Health.Level.FULL;
  }

  @Override
  public boolean showsStandIns() {
    return true;
  }

  @Override
  public Fence fence(Confinement confinement, GuardedPaths guarded) throws IOException {
    MachineSockets sockets = new MachineSockets(environment);
    KernelFeatures kernel = guarded.launcher().features();
    Permissions permissions =
        new Permissions(sockets.rules(confinement), confinement.home(), kernel.supervisesFiles());
    Mounts mounts = new Mounts(permissions, probe.files());
    if (confinement.ignoring() != null) {
      mounts.ignoreIn(confinement.ignoring());
    }
    Path home = permissions.real(confinement.home()).path();
    if (permissions.canRead(confinement.folder())) {
      guarded.add(mounts.guards(), probe.files(), confinement, home);
    }
    List<String> arguments = isolation(confinement.network());
    List<Path> later = confinement.laterCredentials();
    List<Path> frozen =
        kernel.shutsOutLaterFiles() ? LaterFiles.frozenFolders(permissions, later) : List.of();
    SupervisedPaths supervised =
        kernel.supervisesFiles()
            ? new SupervisedPaths(permissions, confinement, mounts.masks(), frozen)
            : null;
    List<Path> allowed = MachineSockets.allowed(permissions, confinement.sockets());
    List<Path> exposed = new ArrayList<>(sockets.exposed(permissions, allowed));
    exposed.removeAll(confinement.sessionSockets().keySet());
    CacheMounts caches = new CacheMounts(this, guarded.launcher());
    arguments.addAll(mounts.options(system(), caches));
    for (Path socket : exposed) {
      Collections.addAll(arguments, "--ro-bind", "/dev/null", socket.toString());
    }
    // Without --chdir, bwrap silently moves to the home folder if it cannot enter this one.
    Collections.addAll(arguments, "--chdir", confinement.folder().toString(), OWN_INIT, "--");
    return new Fence(
        arguments,
        Map.of(),
        null,
        permissions,
        supervised,
        frozen,
        kernel.shutsOutLaterSockets() ? allowed : List.of(),
        caches);
  }

  @Override
  public Fence bare() {
    List<String> arguments = plain();
    Collections.addAll(arguments, OWN_INIT, "--");
    return new Fence(arguments, Map.of(), null, null);
  }

  @Override
  public void prove(Probe trial) throws UnavailableException, IOException {
    List<String> arguments = plain();
    byte[] code = Seccomp.filter(false, Seccomp.Watching.NOTHING);
    Path filter = code.length == 0 ? null : probe.files().holding(code);
    if (filter != null) {
      Collections.addAll(arguments, "--seccomp", "0");
    }
    arguments.add("--");
    trial.check("bwrap", arguments, filter, true);
  }

  /** Returns the start of a command line that makes everything read-only. */
  List<String> plain() {
    List<String> arguments = isolation(false);
    Collections.addAll(arguments, "--ro-bind", "/", "/");
    arguments.addAll(system());
    return arguments;
  }

  private List<String> isolation(boolean network) {
    // A process that can see those outside can enter their namespace, or make them act for it.
    List<String> arguments = new ArrayList<>(List.of(program, "--unshare-pid", "--unshare-ipc"));
    if (!network) {
      arguments.add("--unshare-net");
    }
    if (privileges.root()) {
      Collections.addAll(arguments, "--cap-drop", "ALL");
      for (Privileges.Capability capability : privileges.kept()) {
        Collections.addAll(arguments, "--cap-add", "CAP_" + capability);
      }
    }
    return arguments;
  }

  private List<String> system() {
    List<String> arguments = new ArrayList<>(List.of("--dev", "/dev", "--proc", "/proc"));
    if (privileges.root()) {
      // Through settings such as core_pattern, root can have the kernel start a program outside.
      Collections.addAll(arguments, "--ro-bind", "/proc/sys", "/proc/sys");
    }
    return arguments;
  }
}
