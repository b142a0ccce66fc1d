package dev.hostgate.sandbox;

import dev.hostgate.state.Fenced;
import java.util.List;

/** Why a sandbox program that is installed may still not work. */
final class Remedies {
  private Remedies() {}

  /** Returns what to do about an error message of bwrap or unshare. */
  static String of(String complaint) {
    if (Fenced.isInside()) {
      return "This is inside hostgate's sandbox, which still holds, and in which nothing can be mounted";
    }
    if (mentions(complaint, "RTM_NEWADDR", "uid map", "uid_map")) {
      return "If AppArmor restricts user namespaces (Ubuntu 24.04), install apparmor-profiles and"
          + " load its bwrap-userns-restrict profile with apparmor_parser";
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
      return "Allow user namespaces (sysctl kernel.unprivileged_userns_clone=1); a container needs"
          + " --security-opt seccomp=unconfined, and as root --cap-add SYS_ADMIN --cap-add NET_ADMIN";
    }
    return "Check the installation with: bwrap --dev-bind / / --unshare-net true";
  }

  private static boolean mentions(String complaint, String... phrases) {
    return List.of(phrases).stream().anyMatch(complaint::contains);
  }
}
