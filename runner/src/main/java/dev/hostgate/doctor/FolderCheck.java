package dev.hostgate.doctor;

import dev.hostgate.report.Printable;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a file in each of hostgate's own folders. */
final class FolderCheck {
  private FolderCheck() {}

  static CheckResult state(HostgatePaths hostgatePaths) {
    Path folder = hostgatePaths.stateFolder();
    CheckResult unwritable = tryWriting("State", folder, "XDG_STATE_HOME");
    if (unwritable != null) {
      return unwritable;
    }
    for (Path log : List.of(hostgatePaths.logFile(), hostgatePaths.pathLogFile())) {
      if (!DecisionLog.isWritable(log)) {
        return CheckResult.warning(
            "State",
            "decisions are not recorded, since " + log + " cannot be written",
            "Run: rm -rf " + Printable.shellQuote(log.toString()));
      }
    }
    return CheckResult.ok("State", folder + " can be written");
  }

  static List<CheckResult> runtime(HostgatePaths hostgatePaths) {
    List<CheckResult> found = new ArrayList<>();
    Path fixed = HostgatePaths.fallbackRuntimeFolder();
    found.add(runtime(hostgatePaths.runtimeFolder()));
    if (!fixed.equals(hostgatePaths.runtimeFolder())) {
      // Without this folder there is no server, but sessions and sandboxes can use the other one.
      CheckResult other = runtime(fixed);
      found.add(
          other.level() == CheckResult.Level.OK
              ? other
              : CheckResult.warning(
                  other.subject(),
                  other.finding(),
                  "Make /tmp writable, and run: sudo rm -rf " + fixed));
    }
    return found;
  }

  private static CheckResult runtime(Path folder) {
    try {
      String fault = PrivateFolder.fault(folder);
      if (fault != null) {
        int end = fault.lastIndexOf("; ");
        return CheckResult.failure("Runtime", fault.substring(0, end), fault.substring(end + 2));
      }
    } catch (IOException missing) {
      // The folder is created in the next step.
    }
    CheckResult unwritable = tryWriting("Runtime", folder, "XDG_RUNTIME_DIR");
    return unwritable == null
        ? CheckResult.ok("Runtime", folder + " is private and can be written")
        : unwritable;
  }

  private static @Nullable CheckResult tryWriting(String subject, Path folder, String variable) {
    try {
      Path file = Files.createTempFile(StateFolders.create(folder), "doctor", "");
      try {
        Files.writeString(file, "trial\n");
      } finally {
        Files.delete(file);
      }
      return null;
    } catch (IOException e) {
      return CheckResult.failure(
          subject,
          folder + " cannot be written (" + e.getMessage() + ")",
          "Make it a folder of your own with the mode 700 on a disk with free space, or point "
              + variable
              + " at one");
    }
  }
}
