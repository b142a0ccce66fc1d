package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.GrantDuration;
import dev.hostgate.control.Grants;
import dev.hostgate.control.SessionReset;
import dev.hostgate.control.TerminalDialogue;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate net}. */
final class NetCommand implements Subcommand {
  private static final String ENTRY =
      "A host, *.host, address or CIDR range, with an optional :port.";

  @Override
  public CommandSpec spec() {
    CommandSpec spec = ArgumentSyntax.command("net");
    spec.usageMessage()
        .synopsisSubcommandLabel("[SUBCOMMAND]")
        .description("Show and change what commands may reach.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  hostgate net status",
            "  hostgate net allow api.example.com:443",
            "  hostgate net allow --forever '*.internal.example.com'",
            "  hostgate net deny --project '*.tracker.example'",
            "  hostgate net open",
            "  hostgate net restrict",
            "  hostgate net reset api.example.com:443",
            "  hostgate net request api.example.com --reason 'the tests fetch a schema'",
            "  hostgate net review",
            "  hostgate net log --limit 5",
            "  hostgate net suggest --json");
    ArgumentSyntax.add(spec, new NetStatusCommand().spec());
    ArgumentSyntax.add(
        spec, withEntries("allow", "Add to the allowlist, for this session or for good."));
    ArgumentSyntax.add(
        spec, withEntries("deny", "Add to the deny list, for this session or for good."));
    ArgumentSyntax.add(
        spec,
        ArgumentSyntax.withSettings("open", "Give every command the network, for this session."));
    ArgumentSyntax.add(
        spec, ArgumentSyntax.withSettings("restrict", "Go by the allowlist, for this session."));
    ArgumentSyntax.add(
        spec,
        ArgumentSyntax.withSettings(
                "reset", "End the session: its switches, grants, denies, requests and jobs.")
            .addPositional(
                ArgumentSyntax.operandList(
                    "[ENTRY]...",
                    "Forget only these grants or denies: hosts, or absolute paths.")));
    ArgumentSyntax.add(spec, new RequestCommand().spec());
    ArgumentSyntax.add(spec, new ReviewCommand(false).spec());
    ArgumentSyntax.add(spec, new LogCommand().spec());
    ArgumentSyntax.add(spec, new SuggestCommand().spec());
    return spec;
  }

  private static CommandSpec withEntries(String name, String description) {
    return ArgumentSyntax.withSettings(name, description)
        .addOption(ArgumentSyntax.flag("--forever", "Write it to your settings file."))
        .addOption(ArgumentSyntax.flag("--project", "Write it to the project's settings file."))
        .addPositional(ArgumentSyntax.operandList("ENTRY...", ENTRY));
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    ParseResult last = ArgumentSyntax.innermost(parsed);
    return switch (last.commandSpec().name()) {
      case "net", "status" -> new NetStatusCommand().execute(last, call);
      case "log" -> new LogCommand().execute(last, call);
      case "suggest" -> new SuggestCommand().execute(last, call);
      case "request" -> new RequestCommand().execute(last, call);
      case "review" -> new ReviewCommand(false).execute(last, call);
      default -> {
        SandboxedCallers.refuse(last);
        new TerminalDialogue(call).say(change(last, call));
        yield 0;
      }
    };
  }

  private static List<String> change(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    String word = parsed.commandSpec().name();
    List<String> entries = ArgumentSyntax.operands(parsed);
    if (word.equals("reset") && entries.isEmpty()) {
      return SessionReset.run(CallScope.of(parsed, call).hostgatePaths());
    }
    Grants grants = new Grants(CallScope.of(parsed, call).open());
    return switch (word) {
      case "allow" -> grants.allow(entries, duration(parsed));
      case "deny" -> grants.deny(entries, duration(parsed));
      case "reset" -> grants.forget(entries);
      default -> grants.switchNetwork(word.equals("open"));
    };
  }

  private static GrantDuration duration(ParseResult parsed) throws BadInputException {
    boolean forever = parsed.hasMatchedOption("--forever");
    boolean project = parsed.hasMatchedOption("--project");
    if (ArgumentSyntax.operands(parsed).isEmpty()) {
      throw ArgumentSyntax.usageError(
          parsed.commandSpec(), "an entry is needed, such as example.com:443");
    }
    if (forever && project) {
      throw ArgumentSyntax.usageError(parsed.commandSpec(), "give either --forever or --project");
    }
    return forever
        ? GrantDuration.FOREVER
        : project ? GrantDuration.PROJECT : GrantDuration.SESSION;
  }
}
