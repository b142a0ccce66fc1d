package dev.hostgate.sandbox;

import static com.google.common.base.Preconditions.checkArgument;

import dev.hostgate.sandbox.PathRule.Access;
import dev.hostgate.sandbox.Permissions.Mode;
import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The sandbox on macOS: a profile for sandbox-exec, in which the last rule that matches wins. */
record Seatbelt(String program) implements Backend {
  private static final String BASE =
      """
      (version 1)
      (deny default)
      (allow process-exec process-fork)
      (allow signal process-info* (target same-sandbox))
      (allow sysctl-read ipc-posix-sem ipc-posix-shm pseudo-tty user-preference-read)
      (allow mach-lookup
        (global-name "com.apple.system.opendirectoryd.libinfo")
        (global-name "com.apple.system.opendirectoryd.membership")
        (global-name "com.apple.system.notification_center")
        (global-name "com.apple.system.logger")
        (global-name "com.apple.logd")
        (global-name "com.apple.bsd.dirhelper"))
      (allow file-read*)
      (allow file-write-data file-ioctl
        (literal "/dev/null") (literal "/dev/zero") (literal "/dev/tty") (literal "/dev/ptmx")
        (literal "/dev/dtracehelper") (subpath "/dev/fd") (regex #"^/dev/ttys[0-9]+$"))
      """;

  /** The resolver and the certificate checker have the network themselves, so they come with it. */
  private static final String NETWORK =
      """
      (allow system-socket)
      (allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
      (allow network-bind network-inbound (local ip "*:*"))
      (allow mach-lookup
        (global-name "com.apple.trustd.agent")
        (global-name "com.apple.SystemConfiguration.configd")
        (global-name "com.apple.SystemConfiguration.DNSConfiguration"))
      """;

  @Override
  public Health.Level level() {
    return Health.Level.FULL;
  }

  @Override
  public boolean showsStandIns() {
    return false;
  }

  @Override
  public Fence fence(Confinement confinement, Fence.Builder fence) throws IOException {
    checkArgument(!confinement.onlyReads(), "a profile needs the rules that protect");
    List<PathRule> rules = new ArrayList<>();
    for (PathRule rule : confinement.paths()) {
      if (rule.access() != Access.CACHE) {
        rules.add(rule);
        continue;
      }
      // Nothing can be mounted, so the tool is sent to the project's own folder.
      Path own = StateFolders.create(Path.of(String.valueOf(rule.content())));
      rules.add(new PathRule(Access.INBOX, own, rule.why(), null));
      fence.add("additions", Caches.redirections(own));
    }
    Permissions permissions = new Permissions(rules, confinement.home());
    Profile profile = new Profile(confinement.network());
    profile.addFiles(permissions);
    for (Path socket : confinement.sockets()) {
      profile.add("allow network-outbound", "subpath", permissions.real(socket).path());
    }
    fence.set("depth", 0);
    return fence.arguments(profile.arguments(program)).build(permissions);
  }

  @Override
  public void prove(Probe probe) throws UnavailableException, IOException {
    probe.check("sandbox-exec", new Profile(false).arguments(program), null, true);
  }

  /** Paths are passed as parameters, so that no name can be read as part of the profile. */
  private static final class Profile {
    private final StringBuilder text = new StringBuilder(BASE);
    private final List<Path> parameters = new ArrayList<>();

    Profile(boolean network) {
      text.append(network ? NETWORK : "");
    }

    void addFiles(Permissions permissions) {
      SortedSet<Path> pinned = new TreeSet<>();
      for (Path path : permissions.paths()) {
        Mode mode = permissions.at(path).mode();
        boolean readable = mode == Mode.READ || mode == Mode.WRITE;
        add((readable ? "allow" : "deny") + " file-read-data", "subpath", path);
        add((mode == Mode.WRITE ? "allow" : "deny") + " file-write*", "subpath", path);
        if (mode != Mode.WRITE) {
          pin(path.getParent(), pinned);
        }
      }
      for (RealPaths.Link link : permissions.guardedLinks()) {
        pin(link.path(), pinned);
      }
      // A rule is on a name, and renaming a folder above would take the file out from under it.
      for (Path path : pinned) {
        if (permissions.at(path).mode() == Mode.WRITE) {
          add("deny file-write-unlink", "literal", path);
        }
      }
    }

    private static void pin(@Nullable Path path, SortedSet<Path> pinned) {
      for (Path at = path; at != null; at = at.getParent()) {
        pinned.add(at);
      }
    }

    void add(String action, String filter, Path path) {
      if (!parameters.contains(path)) {
        parameters.add(path);
      }
      text.append(
          "(%s (%s (param \"P%d\")))\n".formatted(action, filter, parameters.indexOf(path)));
    }

    List<String> arguments(String program) {
      List<String> arguments = new ArrayList<>(List.of(program, "-p", text.toString()));
      for (int i = 0; i < parameters.size(); i++) {
        Collections.addAll(arguments, "-D", "P" + i + "=" + parameters.get(i));
      }
      arguments.add("--");
      return arguments;
    }
  }
}
