package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.LentEntries;
import dev.hostgate.control.TerminalDialogue;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.settings.CredentialSettings.LentHost;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.state.WriteLock;
import dev.hostgate.status.LendingStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate auth}. */
final class AuthCommand implements Subcommand {
  private static final String SIGNING = "--signing";
  private static final String ENV = "--env";

  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ArgumentSyntax.withSettings(
            "auth",
            "Show which of your credentials commands may use, or change that.",
            "A lent secret stays outside the sandbox, and goes only with a command that names its host.");
    spec.addOption(ArgumentSyntax.flag("--json", "Print it as one line of JSON."));
    spec.usageMessage()
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  hostgate auth",
            "  hostgate auth allow github.com",
            "  hostgate auth allow --env ACME_TOKEN api.acme.example",
            "  hostgate auth allow --signing",
            "  hostgate auth revoke github.com");
    ArgumentSyntax.add(spec, action("allow", "Lend what you already have for a host, for good."));
    ArgumentSyntax.add(spec, action("revoke", "Stop lending it."));
    return spec;
  }

  private static CommandSpec action(String name, String description) {
    return ArgumentSyntax.withSettings(name, description)
        .addOption(
            ArgumentSyntax.valued(
                    ENV, "NAME", "The value of this variable, in place of what you have stored.")
                .build())
        .addOption(ArgumentSyntax.flag(SIGNING, "Your key for signing commits and tags."))
        .addPositional(
            ArgumentSyntax.operandList("HOST...", "A name or address, with an optional :port."));
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    ParseResult action = ArgumentSyntax.innermost(parsed);
    if (!parsed.hasSubcommand()) {
      LendingStatus status = new LendingStatus(CallScope.of(parsed, call).open());
      return call.finish(
          parsed.hasMatchedOption("--json") ? status.details().line() : status.report(), 0);
    }
    SandboxedCallers.refuse(action, "Ask the user to run it.");
    boolean allows = action.commandSpec().name().equals("allow");
    List<Endpoint> hosts = new ArrayList<>();
    for (String operand : ArgumentSyntax.operands(action)) {
      try {
        hosts.add(LentHost.parse(operand, SettingOrigin.DEFAULT).endpoint());
      } catch (BadEntryException e) {
        throw new BadInputException("nothing was changed: " + e.getMessage());
      }
    }
    String variable = action.matchedOptionValue(ENV, null);
    boolean signing = action.hasMatchedOption(SIGNING);
    if (variable != null && !variable.matches("[A-Za-z_]\\w*")) {
      throw ArgumentSyntax.usageError(
          action.commandSpec(), "--env takes the bare name of a variable");
    }
    if (hosts.isEmpty() && (variable == null ? !signing : allows)) {
      throw ArgumentSyntax.usageError(action.commandSpec(), "a host is needed");
    }
    HostgatePaths hostgatePaths = CallScope.of(action, call).open().hostgatePaths();
    LentEntries.Change change = new LentEntries.Change(hosts, variable, signing);
    boolean changed =
        WriteLock.<Boolean, SettingsException>withLock(
            hostgatePaths, () -> LentEntries.save(hostgatePaths.userFile(), change, allows));
    PolicyContext policyContext = CallScope.of(action, call).open();
    TerminalDialogue dialogue = new TerminalDialogue(call);
    String what = change.description();
    if (allows) {
      dialogue.say("Lent " + what + ", in " + hostgatePaths.userFile() + ".");
      dialogue.say(new LendingStatus(policyContext).advice(hosts, variable));
    } else {
      dialogue.say(
          changed
              ? "Revoked " + what + ". A command that is running keeps it until it ends."
              : hostgatePaths.userFile() + " does not lend " + what + ".");
      dialogue.say(new LendingStatus(policyContext).stillLent(hosts));
    }
    return 0;
  }
}
