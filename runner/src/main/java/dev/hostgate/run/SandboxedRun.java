package dev.hostgate.run;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.network.credentials.lending.KeyLending;
import dev.hostgate.network.credentials.lending.RunLending;
import dev.hostgate.network.credentials.source.RunObservations;
import dev.hostgate.policy.HostMatch;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.protocol.FileRule;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.backend.CacheMounts;
import dev.hostgate.sandbox.backend.PathGuards;
import dev.hostgate.sandbox.backend.PreparedSandbox;
import dev.hostgate.sandbox.backend.RunCleanup;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.guard.StaleTrackedFiles;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.LinuxProcess;
import dev.hostgate.state.LogEntry;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs one command in the sandbox through the launcher, cleans up after it, and gives the notes.
 */
final class SandboxedRun {
  private static final Duration PAUSE = Duration.ofMillis(10);
  private static final int PAUSES = 200;

  private final CommandRunner.Request request;
  private final RunPolicy policy;
  private final CommandContext commandContext;
  private final Sandbox sandbox;
  private final Launcher launcher;
  private final PrintStream err;
  private final PathGuards guarded;
  private final SessionMember member;

  /** The predicted denials of loopback ports, which are logged unless the session serves them. */
  private final List<LogEntry> loopbackDenials;

  /** The sandbox's first process, once it has started. */
  private long init;

  private boolean ended;
  private @Nullable RunLending lending;
  private @Nullable SupervisedFiles files;
  private @Nullable StaleTrackedFiles stale;

  SandboxedRun(
      CommandRunner.Request request,
      RunPolicy policy,
      CommandContext commandContext,
      Sandbox sandbox,
      Launcher launcher,
      PrintStream err,
      List<LogEntry> loopbackDenials) {
    this.loopbackDenials = new ArrayList<>(loopbackDenials);
    this.request = request;
    this.policy = policy;
    this.commandContext = commandContext;
    this.sandbox = sandbox;
    this.launcher = launcher;
    this.err = err;
    guarded = new PathGuards(launcher, request.umask());
    member = new SessionMember(request, policy.policyContext().hostgatePaths());
  }

  /** Returns the exit status. {@code network} is null if the command gets the machine's. */
  int run(
      String bash,
      SandboxPolicyBuilder policyBuilder,
      @Nullable SandboxNetwork network,
      RunLending lent)
      throws IOException {
    List<String> notes = new ArrayList<>();
    lending = lent;
    try (lent;
        network;
        member) {
      member.prepare(policyBuilder);
      lent.prepare(policyBuilder);
      if (network != null) {
        network.prepare(policyBuilder);
      }
      return start(bash, policyBuilder.build(network == null), network, notes);
    } finally {
      cleanUp().forEach(this::say);
      if (files != null) {
        files.finishChanges().forEach(this::say);
      } else if (stale != null) {
        stale.notes().forEach(this::say);
      }
      notes.forEach(err::println);
    }
  }

  private int start(
      String bash,
      SandboxPolicy sandboxPolicy,
      @Nullable SandboxNetwork network,
      List<String> lines)
      throws IOException {
    PreparedSandbox prepared = sandbox.prepare(sandboxPolicy, guarded);
    try (CacheMounts caches = prepared.caches()) {
      if (!canEnter(prepared.permissions(), sandboxPolicy.folder())) {
        ended = true;
        return CommandRunner.NOT_STARTED;
      }
      if (caches != null) {
        caches.warnings().forEach(warning -> say("warning: " + warning));
      }
      return start(bash, sandboxPolicy, prepared, network, lines);
    }
  }

  private SandboxProcess startSandbox(
      SandboxPolicy sandboxPolicy, PreparedSandbox prepared, String lossNote) throws IOException {
    if (prepared.supervised() != null) {
      files =
          new SupervisedFiles(
              request,
              policy.policyContext(),
              sandboxPolicy,
              requireNonNull(prepared.permissions()),
              prepared.supervised());
      files.skipLendableKeysOf(KeyLending.programsIn(commandContext.view()));
    } else if (prepared.permissions() != null && request.command().contains("git")) {
      stale = new StaleTrackedFiles(sandboxPolicy, prepared.permissions());
    }
    List<String> recovery =
        new CrashRecovery(policy.policyContext().hostgatePaths().stateFolder(), guarded.cleanup())
            .texts();
    List<FileRule> rules = files == null ? List.of() : files.rules();
    SandboxProcess process =
        launcher.startSandbox(
            sandbox.startRequest(
                prepared, sandboxPolicy, rules, recovery, lossNote, member.id() + 1));
    if (files != null) {
      files.watch(process);
    }
    return process;
  }

  private int start(
      String bash,
      SandboxPolicy sandboxPolicy,
      PreparedSandbox prepared,
      @Nullable SandboxNetwork network,
      List<String> lines)
      throws IOException {
    Path folder = sandboxPolicy.folder();
    RunNotes notes =
        request.json() ? RunNotes.NONE : RunNotes.on(request, policy, commandContext, prepared);
    SandboxProcess process = startSandbox(sandboxPolicy, prepared, lossNote(notes, network));
    SandboxProcess.Started started = process.awaitStart();
    if (started != null) {
      init = started.init();
      if (prepared.caches() != null) {
        prepared.caches().attach(process, started);
      }
      Map<String, String> variables = new TreeMap<>(prepared.variables());
      variables.putAll(requireNonNull(lending).variables());
      if (network != null) {
        network.connect(process, started, member.runs(), this::say);
        variables.putAll(network.variables());
      }
      if (sandbox.hasOwnLoopback()) {
        member.join(process, started, network);
      }
      process.run(
          BashCommand.of(
              bash, request, folder, commandContext.view().commandEnvironment(), variables));
    }
    Integer status = process.awaitLeftRunning();
    if (status != null && request.isWholeProgram()) {
      say("what the program left running has been stopped");
      process.abort();
    } else if (status != null) {
      if (network != null) {
        network.stopAsking();
      }
      explain(status, notes, network).forEach(err::println);
      keepRunning(process, prepared, network);
    }
    SandboxProcess.Ended end = process.awaitEnd();
    ended = true;
    member.close();
    if (!end.reachedCommand()) {
      sandbox.forgetProbe();
      say("the sandbox failed to start (status " + end.status() + "), so the command was not run");
      return CommandRunner.NOT_STARTED;
    }
    if (network != null) {
      network.deliverLastBytes(process::isInterrupted);
      network.close();
    }
    List<String> due = explain(end.status(), notes, network);
    lines.addAll(status == null || request.isWholeProgram() ? due : List.of());
    return end.status();
  }

  /** The analysis tells localhost from 127.0.0.1, but an entry for either opens the port. */
  private boolean isWithinReach(LogEntry denial) {
    NetworkPolicy lists = policy.policyContext().network().policy();
    HostMatch match = HostMatch.ofLoopback(new Endpoint(denial.host(), denial.port()), lists);
    return member.hasHadServerOn(requireNonNull(denial.port()))
        || (match.status() == Verdict.Status.ALLOWED && lists.strictBy() == null);
  }

  /** Logs what has been blocked so far, and returns the notes. */
  private List<String> explain(int status, RunNotes notes, @Nullable SandboxNetwork network) {
    loopbackDenials.removeIf(this::isWithinReach);
    DecisionLog.append(policy.policyContext().hostgatePaths(), loopbackDenials);
    loopbackDenials.clear();
    List<String> lines = new ArrayList<>();
    if (network != null) {
      network.log().recordHints(status != 0);
      lines.addAll(
          new ConnectionNotes(policy, request.byAgent())
              .lines(network.log(), notes.explainsNetwork()));
    }
    requireNonNull(lending).takeNotes(status != 0).forEach(text -> lines.add(RunNotes.line(text)));
    if (!request.isWholeProgram()) {
      RunObservations seen =
          new RunObservations(
              request.command(),
              status,
              request.byAgent(),
              network == null ? null : network.log(),
              files == null || files.hasReadNetrc());
      requireNonNull(lending).notesOnMissing(seen).forEach(text -> lines.add(RunNotes.line(text)));
    }
    if (files != null) {
      files.takeRefusals(status != 0).forEach(text -> lines.add(RunNotes.line(text)));
    }
    lines.addAll(notes.after(status, lines.isEmpty()));
    return request.json() ? List.of() : lines;
  }

  /** Lets the call return, while what the command has left behind runs on as a job. */
  private void keepRunning(
      SandboxProcess process, PreparedSandbox prepared, @Nullable SandboxNetwork network)
      throws IOException {
    CacheMounts caches = prepared.caches();
    try {
      if (files != null) {
        files.becomeJob().forEach(this::say);
      }
      if (network != null) {
        network.beforeDetaching(process);
      }
      if (caches != null) {
        caches.beforeDetaching();
      }
      say(member.becomeJob());
    } catch (IOException e) {
      if (LinuxProcess.of(init) != null) {
        say(
            "what the command left running is stopped, since it cannot be kept as a job: "
                + e.getMessage());
      }
      process.abort();
      return;
    }
    SandboxProcess.Started detached = process.detach();
    if (detached != null) {
      if (caches != null) {
        caches.follow(detached);
      }
      member.follow(detached);
      process.releaseCaller();
    }
  }

  private boolean canEnter(@Nullable PathPermissions permissions, Path folder) {
    if (permissions == null) {
      return true;
    }
    if (!permissions.canRead(folder)) {
      String why = requireNonNull(permissions.ruleFor(folder)).why();
      say("not run: the working folder is hidden (" + why + "); filesystem.allowRead can show it");
      return false;
    }
    permissions.warnings().forEach(warning -> say("warning: " + warning));
    commandContext.view().warnings().forEach(warning -> say("warning: " + warning));
    return true;
  }

  private String lossNote(RunNotes notes, @Nullable SandboxNetwork network) {
    List<String> lines = new ArrayList<>(notes.always());
    if (network != null) {
      lines.add(
          RunNotes.line(
              "the server ended or was stopped while the command ran, and from then on the command had no "
                  + (policy.held()
                      ? "network; run it again"
                      : "port of the machine, and no notes")));
    }
    return lines.isEmpty() ? "" : String.join("\n", lines) + "\n";
  }

  /**
   * Cleans up after the run. If the launcher was killed, the command may briefly run on and hold
   * its lock, so this waits for the namespace's first process, which ends last.
   */
  private List<String> cleanUp() {
    RunCleanup cleanup = guarded.cleanup();
    for (int pause = 0; !ended && pause < PAUSES && LinuxProcess.of(init) != null; pause++) {
      Uninterruptibles.sleepUninterruptibly(PAUSE);
    }
    List<String> changes = cleanup.run();
    for (int pause = 0; !ended && pause < PAUSES && !cleanup.releaseMountPoints(); pause++) {
      Uninterruptibles.sleepUninterruptibly(PAUSE);
    }
    return changes;
  }

  private void say(String text) {
    err.println(RunNotes.line(text));
  }
}
