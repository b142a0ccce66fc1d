package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.ControlSupport;
import dev.hostgate.control.Grants;
import dev.hostgate.control.TerminalDialogue;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate sandbox}: the two switches, and by itself the status. */
public final class SandboxCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec network = ArgumentSyntax.command("network");
    network.usageMessage().description("Open the network, or restrict it to the allowlist.");
    ArgumentSyntax.add(network, ControlSupport.command("on", "The same as 'hostgate net open'."));
    ArgumentSyntax.add(
        network, ControlSupport.command("off", "The same as 'hostgate net restrict'."));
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
    ArgumentSyntax.add(spec, ControlSupport.command("on", "Run commands in the sandbox."));
    ArgumentSyntax.add(
        spec, ControlSupport.command("off", "Run commands without it. Denied hosts still refuse."));
    ArgumentSyntax.add(spec, network);
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    if (!parsed.hasSubcommand()) {
      return new StatusCommand().execute(parsed, call);
    }
    ParseResult last = ControlSupport.innermost(parsed);
    String word = last.commandSpec().name();
    if (word.equals("network")) {
      throw ArgumentSyntax.misuse(last.commandSpec(), "'on' or 'off' is needed");
    }
    ControlSupport.requirePerson(last);
    Grants grants = new Grants(ControlSupport.gate(last, call));
    boolean on = word.equals("on");
    boolean ofNetwork = parsed.subcommand().hasSubcommand();
    new TerminalDialogue(call).say(ofNetwork ? grants.switchNetwork(on) : grants.switchSandbox(on));
    return 0;
  }
}
