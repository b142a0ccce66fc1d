package dev.hostgate.status;

import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.CommonOptions;
import dev.hostgate.cli.Scope;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate net status}. */
public final class NetStatusCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec = Syntax.withCommonOptions(Syntax.command("status"), "Print it as JSON.");
    spec.usageMessage().description("Show the network's part of 'hostgate status --verbose'.");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    CommonOptions options = CommonOptions.of(parsed);
    Status status = new Status(new Scope(call.invocation(), options).open(), null);
    return call.finish(options.json() ? status.json().line() : status.text(), 0);
  }
}
