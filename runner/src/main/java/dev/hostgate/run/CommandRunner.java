package dev.hostgate.run;

import dev.hostgate.Decision;
import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.control.NetworkQuestion;
import dev.hostgate.control.RunConsent;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.network.credentials.lending.KeyLending;
import dev.hostgate.network.credentials.lending.RunLending;
import dev.hostgate.policy.DecisionEngine;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.redaction.CommandEnvironment;
import dev.hostgate.report.JsonReport;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.sandbox.probe.SandboxUnavailableException;
import dev.hostgate.sandbox.probe.TrustedPrograms;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.state.LogEntry;
import dev.hostgate.state.TrustRecords;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides on one command, and has the launcher run it inside or outside the sandbox. */
public final class CommandRunner {
  /** The exit status when hostgate could not start the command. */
  public static final int NOT_STARTED = 125;

  private static final int REFUSED = 126;

  /**
   * What the caller asks for.
   *
   * @param caller the real path of the launcher's working folder
   * @param json whether to print the verdict as JSON instead of the notes
   * @param unsandboxed whether to run outside the sandbox, if the settings allow that
   * @param byAgent whether the caller cannot grant anything, and must ask a person
   * @param flags the flags that the settings were read with
   * @param environment the caller's variables, byte for byte
   */
  public record Request(
      String command,
      Path caller,
      boolean json,
      boolean unsandboxed,
      boolean byAgent,
      SettingsFlags flags,
      List<byte[]> environment,
      int umask,
      RunKind kind) {
    boolean isWholeProgram() {
      return kind instanceof RunKind.WholeProgram;
    }

    boolean isWrapped() {
      return !(kind instanceof RunKind.Command);
    }
  }

  private final PolicyContext policyContext;
  private final Request request;
  private final PrintStream err;
  private final TrustedPrograms programs;
  private final RunConsent consent;
  private final Judgement judgement;

  /** The verdict, where the command would run, and in which sandbox if in any. */
  private record Judgement(
      Verdict verdict,
      CommandContext commandContext,
      @Nullable Sandbox sandbox,
      ServedHosts served) {}

  /** Judges the command. {@code err} gets the messages that come before it starts. */
  public CommandRunner(
      PolicyContext policyContext, Request request, RunConsent consent, PrintStream err)
      throws SettingsException {
    this.policyContext = policyContext;
    this.request = request;
    this.consent = consent;
    this.err = err;
    this.programs = TrustedPrograms.of(policyContext, request.caller());
    this.judgement = judge();
  }

  private Judgement judge() throws SettingsException {
    CommandContext commandContext = commandContext();
    Verdict verdict = check(policyContext, commandContext);
    if (!commandContext.sandboxed() || verdict.decision() == Decision.REFUSED) {
      return new Judgement(verdict, commandContext, null, new ServedHosts(Set.of()));
    }
    Sandbox sandbox = Sandbox.find(policyContext, programs);
    CommandContext enforced = sandbox.asEnforced(commandContext);
    verdict = enforced.equals(commandContext) ? verdict : check(policyContext, enforced);
    ServedHosts served = ServedHosts.in(verdict, policyContext.hostgatePaths());
    if (!served.endpoints().isEmpty()
        && !served.areAllOf(verdict)
        && policyContext.sandbox().holdsConnections()) {
      verdict = check(served.allowedIn(policyContext, request.flags()), enforced);
    }
    return new Judgement(verdict, enforced, sandbox, served);
  }

  private CommandContext commandContext() {
    if (request.kind() instanceof RunKind.FromInside) {
      return CommandContext.inside(policyContext);
    }
    return CommandContext.of(policyContext, textToAnalyse(), request.unsandboxed());
  }

  private String textToAnalyse() {
    return request.isWholeProgram() ? "" : request.command();
  }

  private Verdict check(PolicyContext settings, CommandContext commandContext) {
    return consent.isApproved()
        ? settings.checkApproved(textToAnalyse(), commandContext.view())
        : CommandVerdicts.check(settings, textToAnalyse(), commandContext);
  }

  /**
   * Returns the question to ask a person first, or null. There is none outside the sandbox, or in
   * the mode filter, which asks when a connection is made.
   */
  public @Nullable NetworkQuestion question() {
    return judgement.sandbox() == null
            || RunPolicy.holdsEveryCommand(policyContext)
            || judgement.served().areAllOf(judgement.verdict())
        ? null
        : consent.question(judgement.verdict(), policyContext);
  }

  /** Returns the exit status, unless the command has taken the launcher's place. */
  public int run(Launcher launcher) throws IOException {
    Verdict verdict = judgement.verdict();
    CommandContext commandContext = judgement.commandContext();
    Sandbox sandbox = judgement.sandbox();
    boolean ignoresOff =
        sandbox == null && verdict.decision() == Decision.OFF && !hasInternalError(verdict);
    Decision network = ignoresOff ? Decision.ON : verdict.decision();
    List<LogEntry> loopbackDenials = new ArrayList<>();
    if (sandbox == null
        || !RunPolicy.holdsEveryCommand(policyContext)
        || network == Decision.REFUSED) {
      List<LogEntry> entries =
          new ArrayList<>(LogEntry.of(verdict, network, policyContext.hostgatePaths()));
      // Whether a loopback port is denied, or has a server of the session, shows only in the run.
      entries.stream()
          .filter(entry -> sandbox != null && ServedHosts.mayBeServed(entry))
          .forEach(loopbackDenials::add);
      entries.removeAll(loopbackDenials);
      DecisionLog.append(policyContext.hostgatePaths(), entries);
    }
    if (request.json()) {
      err.println(JsonReport.render(verdict, policyContext.warnings()));
    }
    if (verdict.decision() == Decision.REFUSED) {
      if (!request.json()) {
        say("refused, and nothing was run: " + verdict.message());
      }
      return REFUSED;
    }
    if (hasInternalError(verdict)) {
      return notRun(verdict.message(), List.of());
    }
    commandContext.notes().forEach(this::say);
    if (sandbox == null && request.isWholeProgram()) {
      say(
          "warning: nothing is wrapped, since the sandbox is off ("
              + policyContext.sandbox().enabled().origin()
              + ")");
    }
    try {
      return sandbox == null
          ? runUnsandboxed(launcher)
          : runSandboxed(sandbox, launcher, loopbackDenials);
    } catch (SandboxUnavailableException e) {
      return notRun("there is no shell", List.of(e.getMessage()));
    }
  }

  private int runSandboxed(Sandbox sandbox, Launcher launcher, List<LogEntry> loopbackDenials)
      throws SandboxUnavailableException, IOException {
    SandboxCapability capability = sandbox.capability();
    Verdict verdict = judgement.verdict();
    NetworkAccess access =
        NetworkAccess.of(policyContext, request, verdict, judgement.commandContext());
    if (capability.level() != SandboxCapability.Level.FULL) {
      new IgnoredProjectKeys(policyContext).forKey(SettingKey.BWRAP_PATH).forEach(this::say);
      List<String> causes =
          capability.faults().stream().map(SandboxCapability.Fault::sentences).toList();
      var strict = policyContext.sandbox().failIfUnavailable();
      if (strict.value()) {
        return notRun(
            "failIfUnavailable is set ("
                + strict.origin()
                + "), and the full sandbox does not work",
            causes);
      } else if (request.isWrapped()) {
        return notRun("wrap needs the full sandbox, which does not work", causes);
      } else if (access == NetworkAccess.MACHINE) {
        say("warning: running without the sandbox: " + causes.get(0));
        return runUnsandboxed(launcher);
      } else if (capability.level() == SandboxCapability.Level.NONE) {
        String need =
            access == NetworkAccess.HELD
                ? "be held to the lists"
                : "be off (" + verdict.message() + ")";
        return notRun("the network must " + need + ", but no sandbox works", causes);
      }
      say("warning: using unshare, so only the network is sandboxed: " + causes.get(0));
    }
    SandboxPolicyBuilder policyBuilder =
        new SandboxPolicyBuilder(
                policyContext,
                judgement.commandContext(),
                request.kind() instanceof RunKind.WholeProgram whole ? whole.ownPaths() : List.of())
            .ignoredByGit(judgement.commandContext().view().writes())
            .protecting(Path.of(programs.bash()))
            .protecting(Path.of(Objects.requireNonNull(capability.program())));
    if (request.kind() instanceof RunKind.WholeProgram whole) {
      policyBuilder.withBroker(whole.wrap());
    }
    if (!policyBuilder.faults().isEmpty()) {
      return notRun("a setting cannot be enforced", policyBuilder.faults());
    }
    if (!InsideSandbox.isInside()) {
      TrustRecords.recordShared(policyContext.hostgatePaths(), policyContext.settings());
    }
    RunLending lending = new RunLending(policyContext, verdict, judgement.commandContext().view());
    if (request.kind() instanceof RunKind.WholeProgram whole) {
      lending.addSignIn(whole.signIn());
    }
    lending.addKeys(
        new KeyLending(
            policyContext, verdict, judgement.commandContext().view(), request.byAgent()));
    // A command with a lent credential can still reach any host, but only through hostgate.
    boolean widened = access == NetworkAccess.MACHINE && lending.needsHeldNetwork();
    RunPolicy policy =
        new RunPolicy(
            policyContext,
            request.flags(),
            verdict,
            consent.isApproved() || (widened && !policyContext.sandbox().holdsConnections()),
            access != NetworkAccess.OFF,
            request.isWholeProgram());
    SandboxNetwork network =
        access == NetworkAccess.MACHINE && !widened
            ? null
            : new SandboxNetwork(policy, sandbox, consent.asksAtConnection(policyContext), lending);
    return new SandboxedRun(
            request, policy, judgement.commandContext(), sandbox, launcher, err, loopbackDenials)
        .run(programs.bash(), policyBuilder, network, lending);
  }

  private int runUnsandboxed(Launcher launcher) throws SandboxUnavailableException, IOException {
    Path folder = Path.of(policyContext.workspace().cwd());
    CommandEnvironment environment = judgement.commandContext().view().commandEnvironment();
    launcher.exec(BashCommand.of(programs.bash(), request, folder, environment, Map.of()));
    return 0;
  }

  /**
   * Tells whether the analysis failed internally, in which case it may have missed a denied host.
   */
  private static boolean hasInternalError(Verdict verdict) {
    for (Verdict.Unresolved unknown : verdict.unresolved()) {
      if (DecisionEngine.isInternalError(unknown)) {
        return true;
      }
    }
    return false;
  }

  private int notRun(String why, List<String> details) {
    say("not run: " + why);
    details.forEach(this::say);
    return NOT_STARTED;
  }

  private void say(String text) {
    err.println(RunNotes.line(text));
  }
}
