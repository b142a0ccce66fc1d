package dev.hostgate.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The full sandbox on Linux. */
record Bubblewrap(
    String program, Privileges privileges, Map<String, String> environment, Probe probe)
    implements Backend {

  @Override
  public Health.Level level() {
    return Health.Level.FULL;
  }

  @Override
  public boolean showsStandIns() {
    return true;
  }

  @Override
  public Fence fence(Confinement confinement, Fence.Builder fence) throws IOException {
    MachineSockets sockets = new MachineSockets(environment);
    Permissions permissions = new Permissions(sockets.rules(confinement), confinement.home());
    if (confinement.onlyReads()) {
      permissions.forbidWrites();
    }
    Mounts mounts = new Mounts(permissions, probe.files());
    if (confinement.ignoring() != null) {
      mounts.ignoreIn(confinement.ignoring());
    }
    Path home = permissions.real(confinement.home()).path();
    new GuardSteps(fence, probe.files(), confinement, home).add(mounts.guards());
    fence.arguments(isolation(confinement.network()));
    mounts.addTo(fence, system(), new CacheMounts(this));
    List<Path> exposed = sockets.exposed(permissions, confinement.sockets());
    if (!exposed.isEmpty()) {
      fence.call("cover_sockets", exposed.stream().map(Path::toString).toList());
    }
    Confinement.Bridging bridging = confinement.bridging();
    boolean noUnixSockets = confinement.strict() && confinement.sockets().isEmpty();
    addFilter(fence, noUnixSockets && bridging == null);
    if (bridging != null) {
      fence.arguments(
          List.of("--ro-bind", bridging.folder().toString(), bridging.place().toString()));
    }
    boolean nested = bridging != null && noUnixSockets;
    if (!nested) {
      fence.call("add_status", List.of());
    }
    // Without --chdir, bwrap silently moves to the home folder if it cannot enter this one.
    fence.arguments(List.of("--chdir", confinement.folder().toString(), "--"));
    if (bridging != null) {
      fence.arguments(bridging.starter()).call("add_marker", List.of());
    }
    if (nested) {
      // The bridge needs Unix sockets, so the command alone gets that filter, from a second bwrap.
      fence.arguments(
          List.of(program, "--unshare-user", "--cap-drop", "ALL", "--dev-bind", "/", "/"));
      addFilter(fence, true);
      fence.call("add_status", List.of());
      fence.arguments(List.of("--")).set("depth", 3);
    }
    return fence.build(permissions);
  }

  @Override
  public void prove(Probe trial) throws UnavailableException, IOException {
    List<String> arguments = plain();
    Path filter = filter(false);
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
    arguments.add("--die-with-parent");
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

  private void addFilter(Fence.Builder fence, boolean noUnixSockets) throws IOException {
    Path filter = filter(noUnixSockets);
    if (filter != null) {
      fence.call("add_filter", List.of(filter.toString()));
    }
  }

  private @Nullable Path filter(boolean noUnixSockets) throws IOException {
    byte[] code = Seccomp.filter(System.getProperty("os.arch"), noUnixSockets);
    return code == null ? null : probe.files().holding(code);
  }
}
