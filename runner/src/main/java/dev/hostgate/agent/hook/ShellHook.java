package dev.hostgate.agent.hook;

import dev.hostgate.Decision;
import dev.hostgate.Reason;
import dev.hostgate.Verdict;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentPrograms;
import dev.hostgate.agent.Installation;
import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.call.BadInputException;
import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.policy.DecisionEngine;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.AllowAdvice;
import dev.hostgate.report.NextSteps;
import dev.hostgate.report.Printable;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.sandbox.probe.TrustedPrograms;
import dev.hostgate.script.ScriptAnalyzer;
import dev.hostgate.script.ScriptStep;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.ExpectedRuns;
import dev.hostgate.state.LogEntry;
import dev.hostgate.state.UnsandboxedSessions;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides what an agent is told about one shell command. {@code hostgate run} decides again when
 * the command starts, in its real environment, and that second decision is the one enforced.
 */
record ShellHook(
    Agent agent, Installation installation, PolicyContext policyContext, boolean checkOnly) {
  private static final int MAX_HOSTS_SHOWN = 10;

  RawJsonObject answer(ShellToolCall call) throws BadInputException {
    HookReplies replies = new HookReplies(agent);
    String written = CommandRewrite.original(call.command(), installation);
    String command = agent == Agent.CODEX ? CodexPatch.literal(written) : written;
    SelfCalls selfCalls = new SelfCalls();
    CommandContext commandContext =
        checkOnly ? null : CommandContext.of(policyContext, command, false);
    Workspace view = commandContext == null ? policyContext.workspace() : commandContext.view();
    Verdict verdict =
        DecisionEngine.decide(
            command, policyContext.network().policy(), text -> analyse(text, view, selfCalls));
    selfCalls.noteSwitches(command, policyContext.hostgatePaths().project().toString());
    if (checkOnly || verdict.decision() == Decision.REFUSED) {
      // Any other command reaches hostgate run, which logs it there.
      DecisionLog.append(
          policyContext.hostgatePaths(), LogEntry.of(verdict, policyContext.hostgatePaths()));
    }
    String message = Printable.escape(verdict.message());
    if (verdict.decision() == Decision.REFUSED) {
      return replies.deny(refusal(verdict.reason(), message));
    }
    if (selfCalls.widening() != null) {
      return replies.deny(
          "hostgate did not run this command: it calls `"
              + selfCalls.widening()
              + "`, which could widen your access, and only the user may do that. To ask for a host, run: "
              + request("HOST"));
    }
    for (Verdict.Unresolved unknown : verdict.unresolved()) {
      if (DecisionEngine.isInternalError(unknown)) {
        return replies.deny(failure(unknown.why()));
      }
    }
    if (commandContext == null) {
      return verdict.decision() == Decision.ON || verdict.reason() == Reason.NO_HOST
          ? replies.pass()
          : replies.ask(
              "hostgate: " + message + ". No sandbox will hold this command.",
              blocked(verdict, message));
    }
    if (command.equals(installation.statusCommand())) {
      return replies.pass();
    }
    if (commandContext.sandboxed()) {
      CallIdentity identity = CallIdentity.of(call.event(), written);
      if (new UnsandboxedSessions(policyContext.hostgatePaths())
          .contains(agent.cliName(), identity.session())) {
        return replies.deny(AfterToolHook.denialAfterReport(agent));
      }
      if (!mayBeStatus(command)) {
        ExpectedRuns.ofUser()
            .expect(identity.key(), command, isPrefixed(), policyContext.workspace().environment());
      }
    }
    RawJsonObject input = isPrefixed() ? null : call.input().with("command", rewritten(command));
    return replies.proceed(input, mayApprove(commandContext));
  }

  /**
   * Tells whether this may be the status command, which Claude Code's shell prefix runs outside the
   * sandbox in more spellings than the hook lets through.
   */
  private boolean mayBeStatus(String command) {
    return isPrefixed()
        && command.contains(installation.launcher().toString())
        && command.strip().endsWith(" status");
  }

  private String rewritten(String command) {
    String project =
        policyContext.workspace().ownEnvironment().getOrDefault(CommandRewrite.PROJECT, "");
    String codex = policyContext.workspace().environment().getOrDefault(AgentPrograms.CODEX, "");
    return new CommandRewrite(agent, installation, project, codex).of(command);
  }

  private Analysis analyse(String command, Workspace view, SelfCalls selfCalls) {
    Analysis analysis =
        selfCalls.noteUnread(
            CommandAnalyzer.analyse(command, view, policyContext.network().commands(), selfCalls));
    return checkOnly ? withUnknownVariables(analysis, command, view) : analysis;
  }

  /**
   * Marks the variables that the hook lacks as unknown instead of empty. The agent's shell may have
   * them from a profile or an earlier command, and no {@code run} will decide again.
   */
  private Analysis withUnknownVariables(Analysis analysis, String command, Workspace view) {
    if (analysis.syntaxError() != null
        || analysis.findings().stream().anyMatch(Finding.Unresolved.class::isInstance)) {
      return analysis;
    }
    List<Finding> findings = new ArrayList<>(analysis.findings());
    ScriptStep step = new ScriptStep(PartialString.EMPTY, PartialString.of(command), null, true);
    for (ScriptFinding seen :
        ScriptAnalyzer.of(List.of(step), view, policyContext.network().commands()).findings()) {
      if (seen.kind() == ScriptFinding.Kind.UNRESOLVED && seen.uncalled() < 0) {
        Span whole = new Span(0, command.length());
        String why = seen.detail().replace("this file", "the command");
        findings.add(new Finding.Unresolved(seen.program(), why, null, whole));
      }
    }
    return new Analysis(findings, null);
  }

  /**
   * Returns the reason to give when hostgate itself fails. The native launcher has a copy of the
   * text.
   */
  static String failure(String cause) {
    return "hostgate could not check this command, so it was not run: "
        + cause
        + ". Tell the user.";
  }

  private static String refusal(Reason reason, String message) {
    return "hostgate refused this command, and none of it ran: "
        + message
        + ". "
        + (reason == Reason.LIMIT
            ? "Split it into smaller commands."
            : "This is policy. Do not try another way to that host: go on without it, or tell the user.");
  }

  private String blocked(Verdict verdict, String message) {
    AllowAdvice remedy = AllowAdvice.of(verdict.hosts());
    List<String> entries = remedy.entries();
    StringBuilder hosts = new StringBuilder();
    for (String entry : entries.subList(0, Math.min(entries.size(), MAX_HOSTS_SHOWN))) {
      hosts.append(hosts.isEmpty() ? "" : " ").append(Installation.quote(entry));
    }
    String start =
        "hostgate did not run this command: " + message + ". This is policy, not a network fault. ";
    if (verdict.reason() == Reason.SYNTAX_ERROR) {
      return start + "Correct the syntax.";
    }
    String trust = NextSteps.trust(verdict, policyContext, true);
    return start
        + (trust == null ? "" : Printable.escape(trust) + ". ")
        + String.join("", remedy.presetHints().stream().map(hint -> hint + ". ").toList())
        + (entries.isEmpty()
            ? "Write each destination out, in a command that runs no other code, or tell the user."
            : "To ask the user for access, run: " + request(hosts.toString()));
  }

  private String request(String hosts) {
    return installation.quotedLauncher() + " net request " + hosts + " --reason 'why you need it'";
  }

  /** Tells whether Claude Code will itself hand the command to hostgate, after its own rules. */
  private boolean isPrefixed() {
    String prefix = policyContext.workspace().environment().get("CLAUDE_CODE_SHELL_PREFIX");
    return agent == Agent.CLAUDE
        && prefix != null
        && policyContext.workspace().environment().containsKey("CLAUDECODE")
        && Path.of(prefix).equals(installation.claudePrefix());
  }

  /**
   * Tells whether the agent's own question may be skipped. The user's setting for that applies only
   * if the command will really run in the full sandbox.
   */
  private boolean mayApprove(CommandContext commandContext) {
    return policyContext.sandbox().autoAllowBashIfSandboxed().value()
        && commandContext.sandboxed()
        && Sandbox.find(
                    policyContext,
                    TrustedPrograms.of(policyContext, policyContext.hostgatePaths().project()))
                .capability()
                .level()
            == SandboxCapability.Level.FULL;
  }
}
