package dev.hostgate.agent;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.tool.ToolCall;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.CommonOptions;
import dev.hostgate.cli.Scope;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import dev.hostgate.cli.Utf8;
import dev.hostgate.report.Printable;
import dev.hostgate.report.Secrets;
import dev.hostgate.run.AgentPrograms;
import dev.hostgate.server.HandBackException;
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
  static final String CHECK_ONLY = "--check-only";

  /** The agent is its value, so that the launcher does not answer a failure with a denial. */
  static final String AFTER = "--after";

  /** The launcher reads no more than this either. */
  private static final int MAX_INPUT_BYTES = 16 << 20;

  @Override
  public CommandSpec spec() {
    CommandSpec spec = withAgent(Syntax.command("hook"));
    spec.addOption(
        Syntax.flag(
            CHECK_ONLY,
            "Rewrite nothing. Ask about, or deny, a destination that is unlisted or unresolved."));
    spec.addOption(
        Syntax.valued(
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
        .footerHeading(Syntax.EXAMPLES)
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
        Syntax.operandList("AGENT", "One of " + Agent.words() + ".").toBuilder()
            .completionCandidates(List.of(Agent.words().split(", ")))
            .build());
  }

  static Agent agentOperand(ParseResult parsed) throws BadInputException {
    List<String> operands = Syntax.operands(parsed);
    Agent agent = operands.size() == 1 ? Agent.named(operands.get(0)) : null;
    if (agent == null) {
      throw Syntax.misuse(parsed.commandSpec(), "one agent is needed: " + Agent.words());
    }
    return agent;
  }

  @Override
  public OptionalInt shortcut(List<String> arguments, Call call)
      throws BadInputException, SettingsException, IOException {
    if (arguments.size() == 1 && arguments.get(0).startsWith(AFTER + "=")) {
      return OptionalInt.of(answerAfter(arguments.get(0).substring(AFTER.length() + 1), call));
    }
    List<String> rest = new ArrayList<>(arguments);
    boolean checkOnly = rest.remove(CHECK_ONLY);
    for (String word : arguments) {
      Agent agent = Agent.named(word);
      if (agent != null && !rest.contains("--help") && !rest.contains("-h")) {
        JsonObject reply =
            rest.size() == 1
                ? answer(agent, checkOnly, call)
                : failure(agent, "the hook takes only an agent and " + CHECK_ONLY);
        return OptionalInt.of(call.finish(reply + "\n", 0));
      }
    }
    return OptionalInt.empty();
  }

  @Override
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    if (parsed.hasMatchedOption(AFTER)) {
      throw Syntax.misuse(parsed.commandSpec(), "write " + AFTER + "=AGENT, and nothing else");
    }
    return call.finish(
        answer(agentOperand(parsed), parsed.hasMatchedOption(CHECK_ONLY), call) + "\n", 0);
  }

  private static JsonObject answer(Agent named, boolean onlyChecks, Call call) {
    Agent agent = named;
    try {
      String text = Utf8.decode(call.in().readNBytes(MAX_INPUT_BYTES), "the agent's input");
      JsonObject event = ShellCall.event(text);
      agent = named.senderOf(event);
      boolean checkOnly = onlyChecks || !agent.canRewrite();
      ShellCall shell = ShellCall.parse(agent, event);
      if (shell == null) {
        ToolCall tool = new ToolCall(agent.word(), text);
        ToolHook hook = new ToolHook(agent, call, checkOnly);
        if (!tool.runsBash()) {
          return hook.answer(tool, event);
        }
        shell = Objects.requireNonNull(ShellCall.parse(agent, hook.asShellCall(event)));
      }
      if (shell.command().contains("/proc/self")) {
        call.requireOwnProcess();
      }
      Scope scope = in(shell.folder(), call);
      scope.actFor(agent.word());
      if (agent.roams() && scope.ownEnvironment().getOrDefault(Rewrite.PROJECT, "").isEmpty()) {
        Path origin = in(shell.origin(agent), call).folder();
        scope.ownEnvironment().put(Rewrite.PROJECT, new DiskWorkspace(origin, Map.of()).project());
      }
      if (CodexPatch.isIn(shell.command())) {
        scope.environment().put(AgentPrograms.CODEX, CodexPatch.executable(scope.environment()));
      }
      Installation installation = new Installation(call.invocation().launcher());
      return new Hook(agent, installation, scope.open(), checkOnly).answer(shell);
    } catch (HandBackException e) {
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
  private static int answerAfter(String word, Call call)
      throws BadInputException, SettingsException, IOException {
    Agent agent = Agent.named(word);
    if (agent == null) {
      throw new BadInputException(AFTER + " takes one of " + Agent.words());
    }
    return call.finish(
        new AfterHook(agent, call.invocation()).answer(call.in().readNBytes(MAX_INPUT_BYTES))
            + "\n",
        0);
  }

  static Scope in(Path folder, Call call) throws BadInputException {
    return new Scope(
        call.invocation(), new CommonOptions(folder.toString(), null, List.of(), List.of(), false));
  }

  private static JsonObject failure(Agent agent, String cause) {
    return new Replies(agent).deny(Hook.failure(Printable.escape(Secrets.mask(cause))));
  }
}
