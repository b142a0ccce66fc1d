package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.Grants;
import dev.hostgate.control.TerminalDialogue;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate sandbox}, which switches the sandbox on or off, or shows the status. */
final class SandboxCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec network = ArgumentSyntax.command("network");
    network.usageMessage().description("Open the network, or restrict it to the allowlist.");
    ArgumentSyntax.add(
        network, ArgumentSyntax.withSettings("on", "The same as 'hostgate net open'."));
    ArgumentSyntax.add(
        network, ArgumentSyntax.withSettings("off", "The same as 'hostgate net restrict'."));
    CommandSpec spec = StatusCommand.options("sandbox");
    spec.usageMessage()
        .description(
            "Switch the sandbox or its network for this session.",
            "Without a subcommand, the same as 'hostgate status'.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  hostgate sandbox off",
            "  hostgate sandbox on",
            "  hostgate sandbox network on",
            "  hostgate sandbox network off");
    ArgumentSyntax.add(spec, ArgumentSyntax.withSettings("on", "Run commands in the sandbox."));
    ArgumentSyntax.add(
        spec,
        ArgumentSyntax.withSettings("off", "Run commands without it. Denied hosts still refuse."));
    ArgumentSyntax.add(spec, network);
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    if (!parsed.hasSubcommand()) {
      return new StatusCommand().execute(parsed, call);
    }
    ParseResult last = ArgumentSyntax.innermost(parsed);
    String word = last.commandSpec().name();
    if (word.equals("network")) {
      throw ArgumentSyntax.usageError(last.commandSpec(), "'on' or 'off' is needed");
    }
    SandboxedCallers.refuse(last);
    Grants grants = new Grants(CallScope.of(last, call).open());
    boolean on = word.equals("on");
    boolean ofNetwork = parsed.subcommand().hasSubcommand();
    new TerminalDialogue(call).say(ofNetwork ? grants.switchNetwork(on) : grants.switchSandbox(on));
    return 0;
  }
}
