package dev.hostgate.sandbox.probe;

import dev.hostgate.state.InsideSandbox;
import java.util.List;

/** What to do about a sandbox that does not work. Each is a sentence without the final stop. */
public final class SandboxRemedies {
  public static final String TUN_DEVICE = "/dev/net/tun";
  public static final String TUN =
      "Run: sudo modprobe tun && sudo chmod 666 /dev/net/tun. A container needs"
          + " --device /dev/net/tun";

  private static final String CONTAINER =
      "--security-opt seccomp=unconfined --security-opt apparmor=unconfined"
          + " --security-opt systempaths=unconfined, and as root --cap-add SYS_ADMIN"
          + " --cap-add NET_ADMIN";
  private static final String UBUNTU =
      "If AppArmor restricts user namespaces (Ubuntu 24.04), run: sudo apt-get install"
          + " apparmor-profiles && sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict"
          + " /etc/apparmor.d/ && sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict";

  private SandboxRemedies() {}

  /** Returns what to do about an error message of bwrap or unshare. */
  static String of(String complaint) {
    if (InsideSandbox.isInside()) {
      return "This is inside hostgate's sandbox, which still holds, and in which nothing can be mounted";
    }
    if (mentions(complaint, "RTM_NEWADDR", "uid map", "uid_map")) {
      return UBUNTU
          + ". A Docker container needs "
          + CONTAINER
          + "; on such a host also sysctl kernel.apparmor_restrict_unprivileged_userns=0";
    }
    if (mentions(complaint, "make / slave", "pivot_root", "filesystem propagation")) {
      return "The container forbids mounts: start it with " + CONTAINER;
    }
    if (mentions(complaint, "mount proc", "mount /proc")) {
      return "The container hides parts of /proc: start it with"
          + " --security-opt systempaths=unconfined";
    }
    if (mentions(complaint, "Unknown option", "unrecognized option", "too old")) {
      return "It is too old: upgrade it";
    }
    if (mentions(complaint, "No space left", "ENOSPC")) {
      return "Raise the limits user.max_user_namespaces and user.max_net_namespaces with sysctl";
    }
    if (mentions(complaint, "not implemented", "Invalid argument", "does not support")) {
      return "The kernel lacks namespaces: on WSL 1, move to WSL 2";
    }
    if (mentions(complaint, "sandbox_apply")) {
      return "Profiles do not nest: run hostgate outside the other sandbox";
    }
    if (mentions(complaint, "No permissions", "not permitted", "Permission denied")) {
      return "Allow user namespaces (sudo sysctl kernel.unprivileged_userns_clone=1). A Docker"
          + " container needs "
          + CONTAINER;
    }
    return "Check the installation with: bwrap --dev-bind / / --unshare-net true";
  }

  private static boolean mentions(String complaint, String... phrases) {
    return List.of(phrases).stream().anyMatch(complaint::contains);
  }
}
