package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.Grants;
import dev.hostgate.control.TerminalDialogue;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.NextSteps;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.AccessRequest;
import dev.hostgate.state.RequestInbox;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate net request}, which is the only change that a sandboxed command can make. */
final class RequestCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    return ArgumentSyntax.withSettings(
            "request", "Ask a person for hosts or for one run. Grants nothing.")
        .addOption(ArgumentSyntax.valued("--reason", "TEXT", "Why it is needed.").build())
        .addOption(
            ArgumentSyntax.valued(
                    "--command",
                    "COMMAND",
                    "In place of hosts: one run of exactly this text with the whole network.")
                .build())
        .addPositional(
            ArgumentSyntax.operandList("[HOST]...", "An allow entry, such as example.com:443."));
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    PolicyContext policyContext = CallScope.of(parsed, call).open();
    new Grants(policyContext).requireNotManaged();
    HostgatePaths hostgatePaths = policyContext.hostgatePaths();
    AccessRequest request =
        AccessRequest.of(
            hostgatePaths.session(),
            ArgumentSyntax.operands(parsed),
            parsed.matchedOptionValue("--command", ""),
            policyContext.workspace().cwd(),
            parsed.matchedOptionValue("--reason", ""));
    RequestInbox.post(hostgatePaths, request);
    TerminalDialogue dialogue = new TerminalDialogue(call);
    dialogue.say("The request is recorded. Nothing is allowed until a person approves it with:");
    dialogue.say("  " + NextSteps.inSession(hostgatePaths.session(), "net review"));
    return 0;
  }
}
