package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.status.StatusReport;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate net status}. */
final class NetStatusCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ArgumentSyntax.withCommonOptions(ArgumentSyntax.command("status"), "Print it as JSON.");
    spec.usageMessage().description("Show the network's part of 'hostgate status --verbose'.");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CommonOptions options = CommonOptions.of(parsed);
    StatusReport status = new StatusReport(new CallScope(call.invocation(), options).open(), null);
    return call.finish(options.json() ? status.json().line() : status.text(), 0);
  }
}
