package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import dev.hostgate.registry.AgentBaseline;
import dev.hostgate.wrap.WrappedRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate wrap}. */
final class WrapCommand implements Subcommand {
  private static final String ANY_PROGRAM = "--";

  private static List<String> names() {
    return AgentBaseline.all().stream().map(AgentBaseline::name).toList();
  }

  @Override
  public CommandSpec spec() {
    CommandSpec spec = ArgumentSyntax.command("wrap");
    spec.addPositional(
        ArgumentSyntax.operandList("AGENT", "One of " + String.join(", ", names()) + ".")
            .toBuilder()
            .completionCandidates(names())
            .build());
    spec.usageMessage()
        .customSynopsis("hostgate wrap AGENT [ARG]...", "       hostgate wrap -- PROGRAM [ARG]...")
        .description(
            "Run a coding agent, and all that it starts, in the sandbox.",
            "It is held to your lists. An AGENT also gets its vendor's hosts and its own folders.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  hostgate wrap claude",
            "  hostgate wrap codex --sandbox danger-full-access",
            "  hostgate wrap -- python3 my_agent.py",
            "",
            "Exit status: the program's own, or",
            "  125  hostgate could not start it");
    return spec;
  }

  /** Everything after the first argument belongs to the program, including its options. */
  @Override
  public OptionalInt shortcut(List<String> arguments, CliCall call)
      throws BadInputException, SettingsException, IOException {
    if (arguments.isEmpty()) {
      return OptionalInt.empty();
    }
    List<String> words = new ArrayList<>(arguments.subList(1, arguments.size()));
    AgentBaseline agent = AgentBaseline.named(arguments.get(0));
    if (agent != null) {
      words.addAll(0, agent.options());
      words.add(0, agent.program());
    } else if (!arguments.get(0).equals(ANY_PROGRAM) || words.isEmpty()) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(WrappedRun.run(agent, words, call));
  }

  @Override
  public int execute(ParseResult parsed, CliCall call) throws BadInputException {
    throw ArgumentSyntax.usageError(
        parsed.commandSpec(),
        "name an agent (" + String.join(", ", names()) + "), or give -- and any program");
  }
}
