package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.BadEntryException;
import dev.hostgate.settings.CredentialSettings.LentHost;
import dev.hostgate.settings.Origin;
import dev.hostgate.settings.Places;
import dev.hostgate.state.WriteLock;
import dev.hostgate.status.LendingStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate auth}. */
public final class AuthCommand implements Subcommand {
  private static final String SIGNING = "--signing";
  private static final String ENV = "--env";

  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        Controls.command(
            "auth",
            "Show which of your credentials commands may use, or change that.",
            "A lent secret stays outside the sandbox, and goes only with a command that names its host.");
    spec.addOption(Syntax.flag("--json", "Print it as one line of JSON."));
    spec.usageMessage()
        .footerHeading(Syntax.EXAMPLES)
        .footer(
            "  hostgate auth",
            "  hostgate auth allow github.com",
            "  hostgate auth allow --env ACME_TOKEN api.acme.example",
            "  hostgate auth allow --signing",
            "  hostgate auth revoke github.com");
    Syntax.add(spec, action("allow", "Lend what you already have for a host, for good."));
    Syntax.add(spec, action("revoke", "Stop lending it."));
    return spec;
  }

  private static CommandSpec action(String name, String description) {
    return Controls.command(name, description)
        .addOption(
            Syntax.valued(
                    ENV, "NAME", "The value of this variable, in place of what you have stored.")
                .build())
        .addOption(Syntax.flag(SIGNING, "Your key for signing commits and tags."))
        .addPositional(Syntax.operandList("HOST...", "A name or address, with an optional :port."));
  }

  @Override
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    ParseResult action = Controls.innermost(parsed);
    if (!parsed.hasSubcommand()) {
      LendingStatus status = new LendingStatus(Controls.gate(parsed, call));
      return call.finish(
          parsed.hasMatchedOption("--json") ? status.details().line() : status.report(), 0);
    }
    Controls.requirePerson(action, "Ask the user to run it.");
    boolean allows = action.commandSpec().name().equals("allow");
    List<Endpoint> hosts = new ArrayList<>();
    for (String operand : Syntax.operands(action)) {
      try {
        hosts.add(LentHost.parse(operand, Origin.DEFAULT).endpoint());
      } catch (BadEntryException e) {
        throw new BadInputException("nothing was changed: " + e.getMessage());
      }
    }
    String variable = action.matchedOptionValue(ENV, null);
    boolean signing = action.hasMatchedOption(SIGNING);
    if (variable != null && !variable.matches("[A-Za-z_]\\w*")) {
      throw Syntax.misuse(action.commandSpec(), "--env takes the bare name of a variable");
    }
    if (hosts.isEmpty() && (variable == null ? !signing : allows)) {
      throw Syntax.misuse(action.commandSpec(), "a host is needed");
    }
    Places places = Controls.gate(action, call).places();
    LentEntries.Change change = new LentEntries.Change(hosts, variable, signing);
    boolean changed =
        WriteLock.<Boolean, SettingsException>holding(
            places, () -> LentEntries.save(places.userFile(), change, allows));
    Gatekeeper gate = Controls.gate(action, call);
    Dialogue dialogue = new Dialogue(call);
    String what = change.description();
    if (allows) {
      dialogue.say("Lent " + what + ", in " + places.userFile() + ".");
      dialogue.say(new LendingStatus(gate).advice(hosts, variable));
    } else {
      dialogue.say(
          changed
              ? "Revoked " + what + ". A command that is running keeps it until it ends."
              : places.userFile() + " does not lend " + what + ".");
      dialogue.say(new LendingStatus(gate).stillLent(hosts));
    }
    return 0;
  }
}
