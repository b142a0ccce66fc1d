package dev.hostgate.server;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Describes or stops the resident JVMs of one installation. */
public final class ServerControl {
  private static final int TIMEOUT_MILLIS = 3_000;
  private static final int PAUSE_MILLIS = 20;

  private ServerControl() {}

  /** Returns a line for each server of this launcher. With {@code stop}, it first ends them. */
  public static String report(Path launcher, boolean stop) throws IOException {
    StringBuilder report = new StringBuilder();
    for (ServerFolder folder : ServerFolder.all()) {
      if (!folder.serves(launcher)) {
        continue;
      }
      Optional<ProcessHandle> process = folder.process();
      if (process.isPresent() && stop) {
        stop(folder, process.get());
        report.append("Stopped process ").append(process.get().pid()).append(".\n");
      } else if (process.isPresent() && folder.isReady()) {
        report.append(describe(folder, process.get().pid()));
      } else if (stop && folder.isAbandoned()) {
        folder.remove();
      }
    }
    return report.isEmpty() ? "No server is running.\n" : report.toString();
  }

  /** Kills a server. A caller that it was answering starts its own JVM, so no call is lost. */
  private static void stop(ServerFolder folder, ProcessHandle process) throws IOException {
    folder.retire();
    process.destroyForcibly();
    for (int waited = 0; folder.isLocked(); waited += PAUSE_MILLIS) {
      if (waited > TIMEOUT_MILLIS) {
        throw new IOException("the server, process " + process.pid() + ", does not end");
      }
      Uninterruptibles.sleepUninterruptibly(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }
    folder.remove();
  }

  private static String describe(ServerFolder folder, long pid) throws IOException {
    long calls = folder.number("calls");
    String memory = "";
    Path status = Path.of("/proc/" + pid + "/status");
    if (Files.exists(status)) {
      for (String line : Files.readAllLines(status, StandardCharsets.ISO_8859_1)) {
        if (line.startsWith("VmRSS:")) {
          memory = ", " + Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1_000_000 + " MB";
        }
      }
    }
    return "Running as process "
        + pid
        + ": "
        + calls
        + (calls == 1 ? " call" : " calls")
        + memory
        + ".\n";
  }
}
