package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.Installation;
import dev.hostgate.agent.RawJsonObject;
import dev.hostgate.agent.hook.AfterToolHook;
import dev.hostgate.agent.hook.CodexPatch;
import dev.hostgate.agent.hook.CommandRewrite;
import dev.hostgate.agent.hook.HookReplies;
import dev.hostgate.agent.hook.ShellCall;
import dev.hostgate.agent.hook.ShellHook;
import dev.hostgate.agent.hook.ToolHook;
import dev.hostgate.agent.tool.AgentToolCall;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.call.NeedsOwnJvmException;
import dev.hostgate.call.Utf8;
import dev.hostgate.report.Printable;
import dev.hostgate.report.SecretMasking;
import dev.hostgate.run.AgentPrograms;
import dev.hostgate.workspace.DiskWorkspace;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate hook}. Once the agent is known, whatever goes wrong is a denial. */
public final class HookCommand implements Subcommand {
  public static final String CHECK_ONLY = "--check-only";

  /** The agent is its value, so that the launcher does not answer a failure with a denial. */
  public static final String AFTER = "--after";

  /** The launcher reads no more than this either. */
  private static final int MAX_INPUT_BYTES = 16 << 20;

  @Override
  public CommandSpec spec() {
    CommandSpec spec = withAgent(ArgumentSyntax.command("hook"));
    spec.addOption(
        ArgumentSyntax.flag(
            CHECK_ONLY,
            "Rewrite nothing. Ask about, or deny, a destination that is unlisted or unresolved."));
    spec.addOption(
        ArgumentSyntax.valued(
                AFTER,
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

  /** Tells whether the hook sets HOSTGATE_PROJECT in each command of the agent with this name. */
  public static boolean pinsProject(String word) {
    Agent agent = Agent.named(word);
    return agent != null && agent.roams();
  }

  static CommandSpec withAgent(CommandSpec spec) {
    return spec.addPositional(
        ArgumentSyntax.operandList("AGENT", "One of " + Agent.words() + ".").toBuilder()
            .completionCandidates(List.of(Agent.words().split(", ")))
            .build());
  }

  static Agent agentOperand(ParseResult parsed) throws BadInputException {
    List<String> operands = ArgumentSyntax.operands(parsed);
    Agent agent = operands.size() == 1 ? Agent.named(operands.get(0)) : null;
    if (agent == null) {
      throw ArgumentSyntax.misuse(parsed.commandSpec(), "one agent is needed: " + Agent.words());
    }
    return agent;
  }

  @Override
  public OptionalInt shortcut(List<String> arguments, CliCall call)
      throws BadInputException, SettingsException, IOException {
    if (arguments.size() == 1 && arguments.get(0).startsWith(AFTER + "=")) {
      return OptionalInt.of(answerAfter(arguments.get(0).substring(AFTER.length() + 1), call));
    }
    List<String> rest = new ArrayList<>(arguments);
    boolean checkOnly = rest.remove(CHECK_ONLY);
    for (String word : arguments) {
      Agent agent = Agent.named(word);
      if (agent != null && !rest.contains("--help") && !rest.contains("-h")) {
        RawJsonObject reply =
            rest.size() == 1
                ? answer(agent, checkOnly, call)
                : failure(agent, "the hook takes only an agent and " + CHECK_ONLY);
        return OptionalInt.of(call.finish(reply + "\n", 0));
      }
    }
    return OptionalInt.empty();
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    if (parsed.hasMatchedOption(AFTER)) {
      throw ArgumentSyntax.misuse(
          parsed.commandSpec(), "write " + AFTER + "=AGENT, and nothing else");
    }
    return call.finish(
        answer(agentOperand(parsed), parsed.hasMatchedOption(CHECK_ONLY), call) + "\n", 0);
  }

  private static RawJsonObject answer(Agent named, boolean onlyChecks, CliCall call) {
    Agent agent = named;
    try {
      String text = Utf8.decode(call.in().readNBytes(MAX_INPUT_BYTES), "the agent's input");
      RawJsonObject event = ShellCall.event(text);
      agent = named.senderOf(event);
      boolean checkOnly = onlyChecks || !agent.canRewrite();
      ShellCall shell = ShellCall.parse(agent, event);
      if (shell == null) {
        AgentToolCall tool = new AgentToolCall(agent.word(), text);
        ToolHook hook = new ToolHook(agent, call, checkOnly);
        if (!tool.runsBash()) {
          return hook.answer(tool, event);
        }
        shell = Objects.requireNonNull(ShellCall.parse(agent, hook.asShellCall(event)));
      }
      if (shell.command().contains("/proc/self")) {
        call.requireOwnProcess();
      }
      CallScope scope = in(shell.folder(), call);
      scope.actFor(agent.word());
      if (agent.roams()
          && scope.ownEnvironment().getOrDefault(CommandRewrite.PROJECT, "").isEmpty()) {
        Path origin = in(shell.origin(agent), call).folder();
        scope
            .ownEnvironment()
            .put(CommandRewrite.PROJECT, new DiskWorkspace(origin, Map.of()).project());
      }
      if (CodexPatch.isIn(shell.command())) {
        scope.environment().put(AgentPrograms.CODEX, CodexPatch.executable(scope.environment()));
      }
      Installation installation = new Installation(call.invocation().launcher());
      return new ShellHook(agent, installation, scope.open(), checkOnly).answer(shell);
    } catch (NeedsOwnJvmException e) {
      throw e;
    } catch (BadInputException | SettingsException | IOException e) {
      return failure(agent, String.valueOf(e.getMessage()));
    } catch (InvalidPathException e) {
      return failure(agent, "a file name cannot be used: " + e.getReason());
    } catch (RuntimeException | Error e) {
      // The fault's own message may quote the command, secrets and all.
      return failure(agent, "internal error (" + e.getClass().getSimpleName() + ")");
    }
  }

  /** The command has run, so there is nothing to deny: an error is an ordinary one. */
  private static int answerAfter(String word, CliCall call)
      throws BadInputException, SettingsException, IOException {
    Agent agent = Agent.named(word);
    if (agent == null) {
      throw new BadInputException(AFTER + " takes one of " + Agent.words());
    }
    return call.finish(
        new AfterToolHook(agent, call.invocation()).answer(call.in().readNBytes(MAX_INPUT_BYTES))
            + "\n",
        0);
  }

  public static CallScope in(Path folder, CliCall call) throws BadInputException {
    return new CallScope(
        call.invocation(), new CommonOptions(folder.toString(), null, List.of(), List.of(), false));
  }

  private static RawJsonObject failure(Agent agent, String cause) {
    return new HookReplies(agent)
        .deny(ShellHook.failure(Printable.escape(SecretMasking.mask(cause))));
  }
}
