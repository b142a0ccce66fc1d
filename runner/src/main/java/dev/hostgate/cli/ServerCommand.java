package dev.hostgate.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import dev.hostgate.server.ServerFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate server}. It deals with the servers of this installation alone. */
public final class ServerCommand implements Subcommand {
  private static final int PATIENCE_MILLIS = 3_000;
  private static final int PAUSE_MILLIS = 20;

  @Override
  public CommandSpec spec() {
    CommandSpec spec = ArgumentSyntax.command("server");
    spec.usageMessage()
        .synopsisSubcommandLabel("ACTION")
        .description(
            "Show or stop the resident JVM.",
            "It starts on first use, exits after 30 idle minutes, and changes only the speed."
                + " HOSTGATE_SERVER=off does without it.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer("  hostgate server status", "  hostgate server stop");
    CommandSpec status = ArgumentSyntax.command("status");
    status.usageMessage().description("Show its process, its calls and its memory.");
    ArgumentSyntax.add(spec, status);
    CommandSpec stop = ArgumentSyntax.command("stop");
    stop.usageMessage().description("End it. The next call starts a new one.");
    ArgumentSyntax.add(spec, stop);
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call) throws BadInputException, IOException {
    if (!parsed.hasSubcommand()) {
      throw ArgumentSyntax.misuse(parsed.commandSpec(), "an action is needed: status or stop");
    }
    boolean stop = parsed.subcommand().commandSpec().name().equals("stop");
    StringBuilder report = new StringBuilder();
    for (ServerFolder folder : ServerFolder.all()) {
      if (!folder.serves(call.invocation().launcher())) {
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
    return call.finish(report.isEmpty() ? "No server is running.\n" : report.toString(), 0);
  }

  /** A caller whose server is killed starts a JVM of its own, so no call is lost. */
  private static void stop(ServerFolder folder, ProcessHandle process) throws IOException {
    folder.retire();
    process.destroyForcibly();
    for (int waited = 0; folder.isOccupied(); waited += PAUSE_MILLIS) {
      if (waited > PATIENCE_MILLIS) {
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
