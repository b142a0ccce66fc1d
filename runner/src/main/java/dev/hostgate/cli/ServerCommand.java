package dev.hostgate.cli;

import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import dev.hostgate.server.ServerControl;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate server}. It deals with the servers of this installation alone. */
final class ServerCommand implements Subcommand {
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
      throw ArgumentSyntax.usageError(parsed.commandSpec(), "an action is needed: status or stop");
    }
    boolean stop = parsed.subcommand().commandSpec().name().equals("stop");

    return call.finish(ServerControl.report(call.invocation().launcher(), stop), 0);
  }
}
