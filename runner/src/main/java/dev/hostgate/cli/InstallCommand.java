package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.HookOptions;
import dev.hostgate.agent.install.AgentSetup;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.state.InsideSandbox;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate install} and {@code hostgate uninstall}. */
record InstallCommand(boolean adding) implements Subcommand {
  @Override
  public CommandSpec spec() {
    String name = adding ? "install" : "uninstall";
    CommandSpec spec = HookCommand.withAgent(ArgumentSyntax.command(name));
    spec.addOption(ArgumentSyntax.flag("--user", "Edit your own settings. This is the default."));
    spec.addOption(ArgumentSyntax.flag("--project", "Edit this project's settings."));
    spec.addOption(ArgumentSyntax.cwd());
    if (adding) {
      spec.addOption(
          ArgumentSyntax.flag(
              HookOptions.CHECK_ONLY, "Only check commands, for a machine with no sandbox."));
    }
    spec.usageMessage()
        .customSynopsis("hostgate " + name + " [OPTION]... " + (adding ? "[AGENT]" : "AGENT"))
        .description(
            adding
                ? "Put hostgate in front of a coding agent's tools."
                : "Take hostgate out of a coding agent's settings.",
            "All else in the agent's settings is kept, and the call can be repeated."
                + (adding ? " With no agent, it finds those on this machine and offers them." : ""))
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer("  hostgate " + name + " claude", "  hostgate " + name + " --project pi");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    Agent agent =
        adding && ArgumentSyntax.operands(parsed).isEmpty()
            ? null
            : HookCommand.agentOperand(parsed);
    boolean project = parsed.hasMatchedOption("--project");
    if (project && parsed.hasMatchedOption("--user")) {
      throw ArgumentSyntax.usageError(parsed.commandSpec(), "choose one of --user and --project");
    }
    if (InsideSandbox.isInside()) {
      throw new BadInputException("an agent's settings cannot be changed from inside the sandbox");
    }
    AgentSetup setup = new AgentSetup(call, CallScope.of(parsed, call), project, adding);
    boolean checkOnly = parsed.hasMatchedOption(HookOptions.CHECK_ONLY);
    if (agent == null) {
      setup.offerAll(checkOnly);
    } else {
      setup.apply(agent, checkOnly);
    }
    return call.finish("", 0);
  }
}
