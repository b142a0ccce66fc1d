package dev.hostgate.doctor;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.KernelFeatures;
import dev.hostgate.sandbox.guard.HeldChanges;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs one command in the real sandbox, with a temporary home and project, and checks which of its
 * reads and writes succeeded.
 */
final class FileAccessCheck {
  static final String WRITES = "Writes";
  static final String LANDLOCK = "Landlock";
  static final String CACHES = "Caches";

  private static final String COMMAND =
      """
      echo '{"mcpServers": {"trial": {"command": "true"}}}' >.mcp.json
      echo plain >plain
      read -r <~/.cache/old && echo cached
      echo new >~/.cache/new && echo written
      : >started; read -r
      read -r <~/early && echo early
      read -r <~/late && echo late
      exit 0
      """;

  private final KernelFeatures kernel;
  private final Path home;
  private final Path project;

  private FileAccessCheck(KernelFeatures kernel, Path scratch) throws IOException {
    this.kernel = kernel;
    home = StateFolders.create(scratch.resolve("home"));
    project = StateFolders.create(scratch.resolve("project"));
  }

  /**
   * Runs the check in the state folder, since the cache overlays are mounted on that file system.
   */
  static List<CheckResult> run(PolicyContext policyContext, Path launcher, KernelFeatures kernel)
      throws IOException {
    Path scratch =
        Files.createTempDirectory(policyContext.hostgatePaths().stateFolder(), "doctor")
            .toRealPath();
    try {
      return new FileAccessCheck(kernel, scratch).run(policyContext, launcher);
    } finally {
      open(scratch);
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private List<CheckResult> run(PolicyContext policyContext, Path launcher) throws IOException {
    Files.writeString(StateFolders.create(home.resolve(".cache")).resolve("old"), "old\n");
    Files.writeString(home.resolve("early"), "early\n");
    StateFolders.create(project.resolve(".git"));
    SandboxSettings.PathRule bwrap = policyContext.sandbox().bwrapPath();
    if (bwrap != null) {
      Files.writeString(
          StateFolders.create(home.resolve(".config/hostgate")).resolve("settings.json"),
          new JsonBuilder()
              .with("sandbox", new JsonBuilder().with("bwrapPath", bwrap.absolute()))
              .line());
    }
    CheckProcess command =
        new CheckProcess(
            List.of(launcher.toString(), "run", COMMAND), project, environment(policyContext));
    command.awaitFile(project.resolve("started"));
    Files.writeString(home.resolve("late"), "late\n");
    CheckProcess.Result result = command.finish("\n");
    if (result.status() != 0 || !Files.exists(project.resolve("plain"))) {
      String why = "no command runs";
      return List.of(
          CheckResult.failure(
              WRITES,
              "a trial command could not write its project: " + result.errorText(),
              "Fix what that names. To see it in full, run: hostgate run 'touch trial'"),
          CheckResult.skipped(LANDLOCK, why),
          CheckResult.skipped(CACHES, why));
    }
    Set<String> seen = Set.copyOf(result.out().lines().toList());
    return List.of(writes(), landlock(seen), caches(seen));
  }

  private Map<String, String> environment(PolicyContext policyContext) {
    Map<String, String> environment = new HashMap<>(policyContext.workspace().environment());
    environment.keySet().retainAll(Set.of("PATH", "JAVA_HOME"));
    environment.put("HOME", home.toString());
    environment.put("XDG_RUNTIME_DIR", home.resolveSibling("run").toString());
    // A server would keep this check's mounts for a while.
    environment.put("HOSTGATE_SERVER", "off");
    return environment;
  }

  private CheckResult writes() {
    String why = kernel.whyUnsupervised();
    if (why != null) {
      return CheckResult.warning(
          WRITES,
          "they cannot be supervised, since "
              + why
              + ". Hooks and settings are read-only, and some git commands fail",
          supervisionRemedy(why));
    }
    HeldChanges held = new HeldChanges(home.resolve(".local/state/hostgate"));
    if (Files.exists(project.resolve(".mcp.json")) || held.list().changes().isEmpty()) {
      return CheckResult.failure(
          WRITES,
          "a change to a guarded file was not held",
          "List the agents' folders in filesystem.denyWrite, and report this as a bug");
    }
    return CheckResult.ok(WRITES, "a plain write was made, and one to a guarded file was held");
  }

  private static String supervisionRemedy(String why) {
    if (why.contains("ptrace_scope")) {
      return "Set kernel.yama.ptrace_scope to 2 or less in /etc/sysctl.d, and restart the machine";
    }
    return why.contains("another sandbox")
        ? "Run hostgate outside the other sandbox; a Docker container needs"
            + " --security-opt seccomp=unconfined"
        : "Use Linux 5.19 or later, built with CONFIG_SECCOMP_FILTER";
  }

  private CheckResult landlock(Set<String> seen) {
    String exposed = "a credential that appears while a command runs may be read";
    if (!kernel.shutsOutLaterFiles()) {
      return CheckResult.warning(
          LANDLOCK,
          (kernel.landlock() == 0 ? "it is absent" : "version 1 is too old") + ", so " + exposed,
          "Use Linux 5.19 or later with CONFIG_SECURITY_LANDLOCK. If /sys/kernel/security/lsm lacks"
              + " landlock, boot with lsm=landlock, followed by what that file lists");
    }
    if (seen.contains("late") || !seen.contains("early")) {
      return CheckResult.warning(
          LANDLOCK,
          "it did not tell a new file from an old one, so " + exposed,
          "Keep your home and XDG_STATE_HOME out of /tmp and other folders that commands can write");
    }
    return CheckResult.ok(
        LANDLOCK,
        "version "
            + kernel.landlock()
            + " hid a file that appeared during a command"
            + (kernel.shutsOutLaterSockets() ? "" : "; Unix sockets take version 9"));
  }

  private CheckResult caches(Set<String> seen) {
    if (Files.exists(home.resolve(".cache/new"))) {
      return CheckResult.failure(
          CACHES,
          "a command's write reached the user's own cache",
          "Take the cache out of filesystem.allowWrite in the managed settings");
    }
    return seen.containsAll(List.of("cached", "written"))
        ? CheckResult.ok(CACHES, "an overlay showed a cache, and kept a write out of it")
        : CheckResult.warning(
            CACHES,
            "no overlay can be mounted, so each project downloads its packages again",
            "Use bubblewrap 0.11 and Linux 5.11 or later, and point XDG_STATE_HOME at a local"
                + " file system that is not itself an overlay (in a container, a volume)");
  }

  /** Makes a folder removable. The kernel leaves an overlay's work folder with the mode 0. */
  private static void open(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
        for (Path entry : entries) {
          open(entry);
        }
      }
    }
  }
}
