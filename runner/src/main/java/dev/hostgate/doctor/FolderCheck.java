package dev.hostgate.doctor;

import dev.hostgate.report.Printable;
import dev.hostgate.settings.Places;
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

  static Diagnosis state(Places places) {
    Path folder = places.stateFolder();
    Diagnosis unwritable = tryWriting("State", folder, "XDG_STATE_HOME");
    if (unwritable != null) {
      return unwritable;
    }
    for (Path log : List.of(places.logFile(), places.pathLogFile())) {
      if (!DecisionLog.isWritable(log)) {
        return Diagnosis.warning(
            "State",
            "decisions are not recorded, since " + log + " cannot be written",
            "Run: rm -rf " + Printable.shellQuote(log.toString()));
      }
    }
    return Diagnosis.ok("State", folder + " can be written");
  }

  static List<Diagnosis> runtime(Places places) {
    List<Diagnosis> found = new ArrayList<>();
    Path fixed = Places.fallbackRuntimeFolder();
    found.add(runtime(places.runtimeFolder()));
    if (!fixed.equals(places.runtimeFolder())) {
      // Without it there is no server, but sessions and sandboxes do with the other.
      Diagnosis other = runtime(fixed);
      found.add(
          other.level() == Diagnosis.Level.OK
              ? other
              : Diagnosis.warning(
                  other.subject(),
                  other.finding(),
                  "Make /tmp writable, and run: sudo rm -rf " + fixed));
    }
    return found;
  }

  private static Diagnosis runtime(Path folder) {
    try {
      String fault = PrivateFolder.fault(folder);
      if (fault != null) {
        int end = fault.lastIndexOf("; ");
        return Diagnosis.failure("Runtime", fault.substring(0, end), fault.substring(end + 2));
      }
    } catch (IOException missing) {
      // It is made next.
    }
    Diagnosis unwritable = tryWriting("Runtime", folder, "XDG_RUNTIME_DIR");
    return unwritable == null
        ? Diagnosis.ok("Runtime", folder + " is private and can be written")
        : unwritable;
  }

  private static @Nullable Diagnosis tryWriting(String subject, Path folder, String variable) {
    try {
      Path file = Files.createTempFile(StateFolders.create(folder), "doctor", "");
      try {
        Files.writeString(file, "trial\n");
      } finally {
        Files.delete(file);
      }
      return null;
    } catch (IOException e) {
      return Diagnosis.failure(
          subject,
          folder + " cannot be written (" + e.getMessage() + ")",
          "Make it a folder of your own with the mode 700 on a disk with free space, or point "
              + variable
              + " at one");
    }
  }
}
