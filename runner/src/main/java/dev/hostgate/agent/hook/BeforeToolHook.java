package dev.hostgate.agent.hook;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentPrograms;
import dev.hostgate.agent.Installation;
import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.agent.tool.AgentToolCall;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.NeedsOwnJvmException;
import dev.hostgate.call.Utf8;
import dev.hostgate.report.Printable;
import dev.hostgate.report.SecretMasking;
import dev.hostgate.workspace.DiskWorkspace;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Answers the hook that an agent calls before it uses a tool. Any failure becomes a denial. */
public final class BeforeToolHook {
  /** The launcher reads no more of a hook's input than this either. */
  public static final int MAX_INPUT_BYTES = 16 << 20;

  private BeforeToolHook() {}

  /** Reads the agent's event from standard input, and returns the reply. */
  public static RawJsonObject answer(Agent named, boolean onlyChecks, CliCall call) {
    Agent agent = named;
    try {
      String text = Utf8.decode(call.in().readNBytes(MAX_INPUT_BYTES), "the agent's input");
      RawJsonObject event = ShellToolCall.event(text);
      agent = senderOf(event, named);
      boolean checkOnly = onlyChecks || !agent.canRewrite();
      ShellToolCall shell = ShellToolCall.parse(agent, event);
      if (shell == null) {
        AgentToolCall tool = new AgentToolCall(agent.cliName(), text);
        ToolHook hook = new ToolHook(agent, call, checkOnly);
        if (!tool.runsBash()) {
          return hook.answer(tool, event);
        }
        shell = Objects.requireNonNull(ShellToolCall.parse(agent, hook.asShellCall(event)));
      }
      if (shell.command().contains("/proc/self")) {
        call.requireOwnProcess();
      }
      CallScope scope = CallScope.in(shell.folder(), call);
      scope.useAgent(agent.cliName());
      if (agent.startsInAnyFolder()
          && scope.ownEnvironment().getOrDefault(CommandRewrite.PROJECT, "").isEmpty()) {
        Path origin = CallScope.in(shell.origin(agent), call).folder();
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
      // The exception's own message may quote the command, including its secrets.
      return failure(agent, "internal error (" + e.getClass().getSimpleName() + ")");
    }
  }

  /** Returns the denial for a call that hostgate could not check. */
  public static RawJsonObject failure(Agent agent, String cause) {
    return new HookReplies(agent)
        .deny(ShellHook.failure(Printable.escape(SecretMasking.mask(cause))));
  }

  /** Returns the agent that really sent the event. Cursor also runs Claude Code's hooks. */
  private static Agent senderOf(RawJsonObject event, Agent named) {
    for (Agent agent : Agent.values()) {
      String mark = agent.data("hook", "eventMark").text();
      if (mark != null && event.has(mark)) {
        return agent;
      }
    }
    return named;
  }
}
