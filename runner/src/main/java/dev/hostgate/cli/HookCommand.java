package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.HookOptions;
import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.agent.hook.AfterToolHook;
import dev.hostgate.agent.hook.BeforeToolHook;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate hook}. Once the agent is known, whatever goes wrong is a denial. */
final class HookCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec = withAgent(ArgumentSyntax.command("hook"));
    spec.addOption(
        ArgumentSyntax.flag(
            HookOptions.CHECK_ONLY,
            "Rewrite nothing. Ask about, or deny, a destination that is unlisted or unresolved."));
    spec.addOption(
        ArgumentSyntax.valued(
                HookOptions.AFTER,
                "AGENT",
                "Answer the after-tool hook: report a command that ran outside the sandbox.")
            .build());
    spec.usageMessage()
        .customSynopsis("hostgate hook [--check-only] AGENT", "       hostgate hook --after=AGENT")
        .description(
            "Answer a coding agent's hook.",
            "It reads the agent's JSON on standard input and prints the agent's JSON: a denial, or"
                + " the command rewritten to run under hostgate. `hostgate install` sets it up.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  echo '{\"tool_name\": \"Bash\", \"tool_input\": {\"command\": \"ls\"}}' |",
            "    hostgate hook claude",
            "",
            "The exit status is 0. An error gives a denial.");
    return spec;
  }

  static CommandSpec withAgent(CommandSpec spec) {
    return spec.addPositional(
        ArgumentSyntax.operandList("AGENT", "One of " + Agent.cliNames() + ".").toBuilder()
            .completionCandidates(List.of(Agent.cliNames().split(", ")))
            .build());
  }

  static Agent agentOperand(ParseResult parsed) throws BadInputException {
    List<String> operands = ArgumentSyntax.operands(parsed);
    Agent agent = operands.size() == 1 ? Agent.named(operands.get(0)) : null;
    if (agent == null) {
      throw ArgumentSyntax.usageError(
          parsed.commandSpec(), "one agent is needed: " + Agent.cliNames());
    }
    return agent;
  }

  @Override
  public OptionalInt shortcut(List<String> arguments, CliCall call)
      throws BadInputException, SettingsException, IOException {
    if (arguments.size() == 1 && arguments.get(0).startsWith(HookOptions.AFTER + "=")) {
      return OptionalInt.of(
          answerAfter(arguments.get(0).substring(HookOptions.AFTER.length() + 1), call));
    }
    List<String> rest = new ArrayList<>(arguments);
    boolean checkOnly = rest.remove(HookOptions.CHECK_ONLY);
    for (String word : arguments) {
      Agent agent = Agent.named(word);
      if (agent != null && !rest.contains("--help") && !rest.contains("-h")) {
        RawJsonObject reply =
            rest.size() == 1
                ? BeforeToolHook.answer(agent, checkOnly, call)
                : BeforeToolHook.failure(
                    agent, "the hook takes only an agent and " + HookOptions.CHECK_ONLY);
        return OptionalInt.of(call.finish(reply + "\n", 0));
      }
    }
    return OptionalInt.empty();
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    if (parsed.hasMatchedOption(HookOptions.AFTER)) {
      throw ArgumentSyntax.usageError(
          parsed.commandSpec(), "write " + HookOptions.AFTER + "=AGENT, and nothing else");
    }
    return call.finish(
        BeforeToolHook.answer(
                agentOperand(parsed), parsed.hasMatchedOption(HookOptions.CHECK_ONLY), call)
            + "\n",
        0);
  }

  /**
   * Answers the after-tool hook. The command has already run, so an error is not turned into a
   * denial.
   */
  private static int answerAfter(String word, CliCall call)
      throws BadInputException, SettingsException, IOException {
    Agent agent = Agent.named(word);
    if (agent == null) {
      throw new BadInputException(HookOptions.AFTER + " takes one of " + Agent.cliNames());
    }
    return call.finish(
        new AfterToolHook(agent, call.invocation())
                .answer(call.in().readNBytes(BeforeToolHook.MAX_INPUT_BYTES))
            + "\n",
        0);
  }
}
