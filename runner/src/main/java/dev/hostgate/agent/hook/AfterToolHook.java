package dev.hostgate.agent.hook;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.Installation;
import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.Invocation;
import dev.hostgate.call.Utf8;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.ExpectedRuns;
import dev.hostgate.state.ExpectedRuns.State;
import dev.hostgate.state.LogEntry;
import dev.hostgate.state.UnsandboxedSessions;
import dev.hostgate.workspace.DiskWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * Answers an agent's after-tool hook. It reports a command that the hook rewrote to run in the
 * sandbox, but that ran without ever reaching {@code hostgate run}. If in doubt, it reports
 * nothing.
 */
public record AfterToolHook(Agent agent, Invocation invocation) {
  /** A command that was started in the background may not have reached {@code hostgate run} yet. */
  private static final int GRACE_STEPS = 40;

  private static final Duration GRACE_STEP = Duration.ofMillis(50);

  public RawJsonObject answer(byte[] input) throws BadInputException, SettingsException {
    ShellToolCall call =
        ShellToolCall.parse(agent, ShellToolCall.event(Utf8.decode(input, "the agent's input")));
    if (call == null) {
      return new RawJsonObject();
    }
    Installation installation = new Installation(invocation.launcher());
    CallIdentity identity =
        CallIdentity.of(call.event(), CommandRewrite.original(call.command(), installation));
    ExpectedRuns runs = ExpectedRuns.ofUser();
    State state = runs.stateOf(identity.key());
    boolean dropped = state != State.SETTLED && ranUnrewritten(call, state);
    for (int step = 0; dropped && step < GRACE_STEPS; step++) {
      Uninterruptibles.sleepUninterruptibly(GRACE_STEP);
      dropped = runs.stateOf(identity.key()) != State.SETTLED;
    }
    runs.forget(identity.key());
    return dropped
        ? reply(call.event(), report(identity, state, locateFiles(call)))
        : new RawJsonObject();
  }

  /** Returns the denial that every later command gets once its session has been reported. */
  static String denialAfterReport(Agent agent) {
    return "hostgate did not run this command: in this session "
        + agent.title()
        + " has run one outside the sandbox. Stop and tell the user. "
        + step(agent);
  }

  private static boolean ranUnrewritten(ShellToolCall call, State state) throws BadInputException {
    ToolOutcome outcome = new ToolOutcome(call.event());
    if (call.command().contains(CommandRewrite.RUN)
        || !outcome.ran()
        || outcome.hasNoteOfHostgate()) {
      return false;
    }
    // With the shell prefix the text is never rewritten. Claude Code also carries out a sed edit
    // itself, without a shell, if the user has approved it as a diff.
    return state == State.AWAITS_REWRITE
        || !(outcome.isInBackground() || call.command().strip().startsWith("sed "));
  }

  /** Locates hostgate's files, even if the command has removed its own working folder. */
  private HostgatePaths locateFiles(ShellToolCall call)
      throws BadInputException, SettingsException {
    Path folder = invocation.folder().resolve(call.origin(agent));
    return HostgatePaths.of(
        new DiskWorkspace(
            folder.toFile().isDirectory() ? folder : invocation.folder(),
            invocation.environment()));
  }

  private String report(CallIdentity identity, State state, HostgatePaths hostgatePaths) {
    DecisionLog.append(
        hostgatePaths, List.of(LogEntry.ofUnsandboxed(hostgatePaths, agent.cliName())));
    String fact =
        "hostgate: the last command ran outside the sandbox, since "
            + agent.title()
            + (state == State.AWAITS_PREFIX
                ? " did not apply CLAUDE_CODE_SHELL_PREFIX. "
                : " did not use the rewritten command. Another hook may have replaced it. ");
    try {
      new UnsandboxedSessions(hostgatePaths).add(agent.cliName(), identity.session());
      return fact + "This session's commands are denied from now on. " + step(agent);
    } catch (IOException e) {
      return fact + "End this session: that cannot be recorded, so its commands are not denied.";
    }
  }

  private static String step(Agent agent) {
    return "The user can restart "
        + agent.title()
        + " with a new session, or trust this one again with: hostgate install "
        + agent.cliName();
  }

  /** Copilot's own form has no message for the user. */
  private static RawJsonObject reply(RawJsonObject event, String message) throws BadInputException {
    RawJsonObject context =
        new RawJsonObject().with("additionalContext", message + "\nTell the user now.");
    if (event.has("toolName")) {
      return context;
    }
    String name = Objects.requireNonNullElse(event.string("hook_event_name"), "PostToolUse");
    return new RawJsonObject()
        .with("systemMessage", message)
        .with("hookSpecificOutput", context.with("hookEventName", name));
  }
}
