package dev.hostgate.sandbox.backend;

import dev.hostgate.protocol.KernelFeatures;
import dev.hostgate.sandbox.policy.LateCredentialFolders;
import dev.hostgate.sandbox.policy.MachineSockets;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import dev.hostgate.sandbox.probe.Privileges;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.sandbox.probe.SandboxProbe;
import dev.hostgate.sandbox.probe.SandboxUnavailableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The full sandbox on Linux. */
public record Bubblewrap(
    String program, Privileges privileges, Map<String, String> environment, SandboxProbe probe)
    implements SandboxBackend {
  private static final String OWN_INIT = "--as-pid-1";

  @Override
  public SandboxCapability.Level level() {
    return SandboxCapability.Level.FULL;
  }

  @Override
  public boolean canReplaceFiles() {
    return true;
  }

  @Override
  public PreparedSandbox prepare(SandboxPolicy sandboxPolicy, PathGuards guarded)
      throws IOException {
    MachineSockets sockets = new MachineSockets(environment);
    KernelFeatures kernel = guarded.launcher().features();
    PathPermissions permissions =
        new PathPermissions(
            sockets.rules(sandboxPolicy), sandboxPolicy.home(), kernel.supervisesFiles());
    BubblewrapMounts mounts = new BubblewrapMounts(permissions, probe.files());
    if (sandboxPolicy.ignoring() != null) {
      mounts.ignoreIn(sandboxPolicy.ignoring());
    }
    Path home = permissions.real(sandboxPolicy.home()).path();
    if (permissions.canRead(sandboxPolicy.folder())) {
      guarded.add(mounts.guards(), probe.files(), sandboxPolicy, home);
    }
    List<String> arguments = isolation(sandboxPolicy.network());
    List<Path> later = sandboxPolicy.laterCredentials();
    List<Path> frozen =
        kernel.shutsOutLaterFiles()
            ? LateCredentialFolders.frozenFolders(permissions, later)
            : List.of();
    SupervisedPaths supervised =
        kernel.supervisesFiles()
            ? new SupervisedPaths(permissions, sandboxPolicy, mounts.masks(), frozen)
            : null;
    List<Path> allowed = MachineSockets.allowed(permissions, sandboxPolicy.sockets());
    List<Path> exposed = new ArrayList<>(sockets.exposed(permissions, allowed));
    exposed.removeAll(sandboxPolicy.sessionSockets().keySet());
    CacheMounts caches = new CacheMounts(this, guarded.launcher());
    arguments.addAll(mounts.options(system(), caches));
    for (Path socket : exposed) {
      Collections.addAll(arguments, "--ro-bind", "/dev/null", socket.toString());
    }
    // Without --chdir, bwrap silently moves to the home folder if it cannot enter this one.
    Collections.addAll(arguments, "--chdir", sandboxPolicy.folder().toString(), OWN_INIT, "--");
    return new PreparedSandbox(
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
  public PreparedSandbox minimal() {
    List<String> arguments = plain();
    Collections.addAll(arguments, OWN_INIT, "--");
    return new PreparedSandbox(arguments, Map.of(), null, null);
  }

  @Override
  public void verify(SandboxProbe sandboxProbe) throws SandboxUnavailableException, IOException {
    List<String> arguments = plain();
    byte[] code = SeccompFilter.filter(false, SeccompFilter.Watching.NOTHING);
    Path filter = code.length == 0 ? null : probe.files().withContent(code);
    if (filter != null) {
      Collections.addAll(arguments, "--seccomp", "0");
    }
    arguments.add("--");
    sandboxProbe.check("bwrap", arguments, filter, true);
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
