package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import dev.hostgate.jobs.Jobs;
import dev.hostgate.settings.Places;
import dev.hostgate.state.Inbox;
import dev.hostgate.state.Sessions;
import dev.hostgate.status.LogCommand;
import dev.hostgate.status.NetStatusCommand;
import dev.hostgate.status.SuggestCommand;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate net}. */
public final class NetCommand implements Subcommand {
  private static final String ENTRY =
      "A host, *.host, address or CIDR range, with an optional :port.";

  @Override
  public CommandSpec spec() {
    CommandSpec spec = Syntax.command("net");
    spec.usageMessage()
        .synopsisSubcommandLabel("[SUBCOMMAND]")
        .description("Show and change what commands may reach.")
        .footerHeading(Syntax.EXAMPLES)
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
    Syntax.add(spec, new NetStatusCommand().spec());
    Syntax.add(spec, withEntries("allow", "Add to the allowlist, for this session or for good."));
    Syntax.add(spec, withEntries("deny", "Add to the deny list, for this session or for good."));
    Syntax.add(spec, Controls.command("open", "Give every command the network, for this session."));
    Syntax.add(spec, Controls.command("restrict", "Go by the allowlist, for this session."));
    Syntax.add(
        spec,
        Controls.command(
                "reset", "End the session: its switches, grants, denies, requests and jobs.")
            .addPositional(
                Syntax.operandList(
                    "[ENTRY]...",
                    "Forget only these grants or denies: hosts, or absolute paths.")));
    Syntax.add(spec, new RequestCommand().spec());
    Syntax.add(spec, new ReviewCommand(false).spec());
    Syntax.add(spec, new LogCommand().spec());
    Syntax.add(spec, new SuggestCommand().spec());
    return spec;
  }

  private static CommandSpec withEntries(String name, String description) {
    return Controls.command(name, description)
        .addOption(Syntax.flag("--forever", "Write it to your settings file."))
        .addOption(Syntax.flag("--project", "Write it to the project's settings file."))
        .addPositional(Syntax.operandList("ENTRY...", ENTRY));
  }

  @Override
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    ParseResult last = Controls.innermost(parsed);
    return switch (last.commandSpec().name()) {
      case "net", "status" -> new NetStatusCommand().execute(last, call);
      case "log" -> new LogCommand().execute(last, call);
      case "suggest" -> new SuggestCommand().execute(last, call);
      case "request" -> new RequestCommand().execute(last, call);
      case "review" -> new ReviewCommand(false).execute(last, call);
      default -> {
        Controls.requirePerson(last);
        new Dialogue(call).say(change(last, call));
        yield 0;
      }
    };
  }

  private static List<String> change(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    String word = parsed.commandSpec().name();
    List<String> entries = Syntax.operands(parsed);
    if (word.equals("reset") && entries.isEmpty()) {
      return reset(Controls.places(parsed, call));
    }
    Grants grants = new Grants(Controls.gate(parsed, call));
    return switch (word) {
      case "allow" -> grants.allow(entries, term(parsed));
      case "deny" -> grants.deny(entries, term(parsed));
      case "reset" -> grants.forget(entries);
      default -> grants.switchNetwork(word.equals("open"));
    };
  }

  private static Term term(ParseResult parsed) throws BadInputException {
    boolean forever = parsed.hasMatchedOption("--forever");
    boolean project = parsed.hasMatchedOption("--project");
    if (Syntax.operands(parsed).isEmpty()) {
      throw Syntax.misuse(parsed.commandSpec(), "an entry is needed, such as example.com:443");
    }
    if (forever && project) {
      throw Syntax.misuse(parsed.commandSpec(), "give either --forever or --project");
    }
    return forever ? Term.FOREVER : project ? Term.PROJECT : Term.SESSION;
  }

  private static List<String> reset(Places places) throws IOException {
    Jobs jobs = Jobs.of(places);
    jobs.stop();
    boolean any = Sessions.end(places);
    for (Inbox.Letter letter : Inbox.read(places).of(places.session())) {
      any |= Inbox.discard(letter.file());
    }
    String gone =
        any
            ? "This session's switches, grants, denies and requests are gone."
            : "This session has no switches, grants, denies or requests.";
    return jobs.all().isEmpty() ? List.of(gone) : List.of(gone, "Its jobs have been stopped.");
  }
}
