package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.lint.SettingsAdditions;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.Printable;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.status.DecisionHistory;
import java.io.IOException;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate net suggest}. */
final class SuggestCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ArgumentSyntax.withCommonOptions(
                ArgumentSyntax.command("suggest"), "Print nothing but the settings.")
            .addOption(ArgumentSyntax.flag("--all", "Use the log of every project and session."));
    spec.usageMessage()
        .description("Print the settings that would allow the unlisted hosts in the log.");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CommonOptions options = CommonOptions.of(parsed);
    PolicyContext policyContext = new CallScope(call.invocation(), options).open();
    Set<Endpoint> wanted =
        new DecisionHistory(policyContext).stillUnlisted(parsed.hasMatchedOption("--all"));
    SettingsAdditions suggestion =
        SettingsAdditions.covering(wanted, policyContext.impliesDefaultPreset());
    if (!options.json()) {
      String file = Printable.escape(policyContext.userSettingsFile().toString());
      call.err()
          .println(
              wanted.isEmpty()
                  ? "hostgate: the log has no host that is still unlisted"
                  : "hostgate: check that you want each host, then merge this into " + file);
    }
    JsonBuilder network =
        new JsonBuilder()
            .with("presets", suggestion.presets())
            .with("allowedDomains", suggestion.allowedDomains());
    return call.finish(
        new JsonBuilder().with("sandbox", new JsonBuilder().with("network", network)).line(), 0);
  }
}
