package dev.hostgate.sandbox.backend;

import dev.hostgate.sandbox.policy.CacheFolders;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.PathPermissions.Mode;
import dev.hostgate.sandbox.policy.PathRule;
import dev.hostgate.sandbox.policy.PathRule.Access;
import dev.hostgate.sandbox.policy.RealPaths;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.sandbox.probe.SandboxProbe;
import dev.hostgate.sandbox.probe.SandboxUnavailableException;
import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The sandbox on macOS: a profile for sandbox-exec, in which the last rule that matches wins. */
public record Seatbelt(String program) implements SandboxBackend {
  /** Only the listed sysctls are allowed, since others would show other processes' environments. */
  private static final String BASE =
      """
      (version 1)
      (deny default)
      (allow process-exec process-fork)
      (allow signal process-info* (target same-sandbox))
      (allow ipc-posix-sem ipc-posix-shm pseudo-tty user-preference-read)
      (allow system-socket (socket-domain AF_UNIX))
      (allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))
      (allow sysctl-read
        (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.")
        (sysctl-name-prefix "kern.os") (sysctl-name-prefix "kern.max")
        (sysctl-name-prefix "kern.proc.pid.") (sysctl-name-prefix "kern.proc.pgrp.")
        (sysctl-name "kern.argmax") (sysctl-name "kern.boottime") (sysctl-name "kern.hostname")
        (sysctl-name "kern.ngroups") (sysctl-name "kern.usrstack64") (sysctl-name "kern.version")
        (sysctl-name "kern.secure_kernel") (sysctl-name "sysctl.proc_cputype")
        (sysctl-name "sysctl.proc_translated") (sysctl-name "vm.loadavg"))
      (allow mach-lookup
        (global-name "com.apple.system.opendirectoryd.libinfo")
        (global-name "com.apple.system.opendirectoryd.membership")
        (global-name "com.apple.system.notification_center")
        (global-name "com.apple.system.logger")
        (global-name "com.apple.logd")
        (global-name "com.apple.SecurityServer")
        (global-name "com.apple.bsd.dirhelper"))
      (allow file-read*)
      (allow file-write-data file-ioctl
        (literal "/dev/null") (literal "/dev/zero") (literal "/dev/tty") (literal "/dev/ptmx")
        (literal "/dev/dtracehelper") (subpath "/dev/fd") (regex #"^/dev/ttys[0-9]+$"))
      """;

  /**
   * The resolver and the certificate checker use the network themselves, so they are allowed only
   * with it.
   */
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

  /** Go's TLS cannot verify a certificate without the certificate checker. */
  private static final String PROXY =
      """
      (allow network-outbound (remote ip "localhost:%d"))
      (allow mach-lookup (global-name "com.apple.trustd.agent"))
      """;

  @Override
  public SandboxCapability.Level level() {
    return SandboxCapability.Level.FULL;
  }

  @Override
  public boolean canReplaceFiles() {
    return false;
  }

  @Override
  public PreparedSandbox prepare(SandboxPolicy sandboxPolicy, PathGuards guarded)
      throws IOException {
    Map<String, String> variables = new LinkedHashMap<>();
    List<PathRule> rules = new ArrayList<>();
    for (PathRule rule : sandboxPolicy.paths()) {
      if (rule.access() != Access.CACHE) {
        rules.add(rule);
        continue;
      }
      // Nothing can be mounted, so the tool is sent to the project's own folder.
      Path own = StateFolders.create(Path.of(String.valueOf(rule.content())));
      rules.add(new PathRule(Access.ALWAYS_WRITABLE, own, rule.why(), null));
      for (String entry : CacheFolders.redirections(own)) {
        variables.put(
            StringUtils.substringBefore(entry, '='), StringUtils.substringAfter(entry, '='));
      }
    }
    PathPermissions permissions = new PathPermissions(rules, sandboxPolicy.home());
    Profile profile = new Profile(sandboxPolicy.network(), sandboxPolicy.proxyPort());
    profile.addFiles(permissions);
    for (Path socket : sandboxPolicy.sockets()) {
      profile.add("allow network-outbound", "subpath", permissions.real(socket).path());
    }
    return new PreparedSandbox(profile.arguments(program), variables, null, permissions);
  }

  @Override
  public PreparedSandbox minimal() {
    return new PreparedSandbox(new Profile(false, 0).arguments(program), Map.of(), null, null);
  }

  @Override
  public void verify(SandboxProbe probe) throws SandboxUnavailableException, IOException {
    probe.check("sandbox-exec", minimal().arguments(), null, true);
  }

  /** Paths are passed as parameters, so that no name can be read as part of the profile. */
  private static final class Profile {
    private final StringBuilder text = new StringBuilder(BASE);
    private final List<Path> parameters = new ArrayList<>();

    Profile(boolean network, int proxyPort) {
      text.append(network ? NETWORK : "").append(proxyPort == 0 ? "" : PROXY.formatted(proxyPort));
    }

    void addFiles(PathPermissions permissions) {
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
