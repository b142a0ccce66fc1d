package dev.hostgate.run;

import dev.hostgate.Decision;
import dev.hostgate.Verdict;
import dev.hostgate.ask.Consent;
import dev.hostgate.ask.Question;
import dev.hostgate.credential.MaskedWorkspace;
import dev.hostgate.exclusion.Reading;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.gate.Passage;
import dev.hostgate.policy.Gate;
import dev.hostgate.proxy.Gateway;
import dev.hostgate.report.JsonReport;
import dev.hostgate.report.Printable;
import dev.hostgate.sandbox.Boundaries;
import dev.hostgate.sandbox.Caches;
import dev.hostgate.sandbox.Fence;
import dev.hostgate.sandbox.Health;
import dev.hostgate.sandbox.Permissions;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.TrustedPrograms;
import dev.hostgate.sandbox.UnavailableException;
import dev.hostgate.settings.Flags;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.LogEntry;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides on one command and plans its run. It never starts the command. */
public final class Planner {
  /** The exit status when hostgate could not start the command. */
  public static final int NOT_STARTED = 125;

  private static final int REFUSED = 126;

  /**
   * What the caller asks for.
   *
   * @param caller the real path of the folder that the launcher is in
   * @param json whether to give the verdict as JSON, in place of the notes
   * @param unsandboxed whether to run outside the sandbox, if the settings allow that
   * @param byAgent whether the caller cannot grant anything, and must ask a person
   * @param flags those that the settings were read with
   */
  public record Request(
      String command,
      Path caller,
      boolean json,
      boolean unsandboxed,
      boolean byAgent,
      Flags flags) {}

  private final Gatekeeper gate;
  private final Request request;
  private final PrintStream err;
  private final TrustedPrograms programs;
  private final Consent consent;
  private final Judgement judgement;

  /** The verdict, where the command would run, and in which sandbox if in any. */
  private record Judgement(Verdict verdict, Passage passage, @Nullable Sandbox sandbox) {}

  /** Judges the command. {@code err} gets what is to be said before the start. */
  public Planner(Gatekeeper gate, Request request, Consent consent, PrintStream err) {
    this.gate = gate;
    this.request = request;
    this.consent = consent;
    this.err = err;
    this.programs = TrustedPrograms.of(gate, request.caller());
    this.judgement = judge();
  }

  private Judgement judge() {
    Passage passage = Passage.of(gate, request.command(), request.unsandboxed());
    Verdict verdict = check(passage);
    if (!passage.sandboxed() || verdict.decision() == Decision.REFUSED) {
      return new Judgement(verdict, passage, null);
    }
    Sandbox sandbox = Sandbox.find(gate, programs);
    Passage enforced = sandbox.asEnforced(passage);
    return new Judgement(enforced.equals(passage) ? verdict : check(enforced), enforced, sandbox);
  }

  private Verdict check(Passage passage) {
    return consent.isApproved()
        ? gate.checkApproved(request.command(), passage.view())
        : gate.check(request.command(), passage.view());
  }

  /**
   * Returns what a person is to be asked first, or null. Outside the sandbox nothing is off, and a
   * proxy asks for itself.
   */
  public @Nullable Question question() {
    return judgement.sandbox() == null || Crossing.isProxied(gate)
        ? null
        : consent.question(judgement.verdict(), gate);
  }

  public Plan plan() throws IOException {
    Verdict verdict = judgement.verdict();
    Passage passage = judgement.passage();
    Sandbox sandbox = judgement.sandbox();
    boolean unfenced = sandbox == null && verdict.decision() == Decision.OFF && !isFaulty(verdict);
    Decision network = unfenced ? Decision.ON : verdict.decision();
    if (sandbox == null || !Crossing.isProxied(gate) || network == Decision.REFUSED) {
      DecisionLog.append(gate.places(), LogEntry.of(verdict, network, gate.places()));
    }
    if (request.json()) {
      err.println(JsonReport.render(verdict, gate.warnings()));
    }
    if (verdict.decision() == Decision.REFUSED) {
      if (!request.json()) {
        say("refused, and nothing was run: " + verdict.message());
      }
      return Plan.exit("", REFUSED);
    }
    if (isFaulty(verdict)) {
      return notRun(verdict.message(), List.of());
    }
    passage.notes().forEach(this::say);
    try {
      return sandbox == null ? unfenced(passage) : sandboxed(sandbox, passage, verdict);
    } catch (UnavailableException e) {
      return notRun("there is no shell", List.of(e.getMessage()));
    }
  }

  private Plan sandboxed(Sandbox sandbox, Passage passage, Verdict verdict)
      throws UnavailableException, IOException {
    Health health = sandbox.health();
    boolean proxied = Crossing.isProxied(gate);
    boolean on = verdict.decision() == Decision.ON && !proxied;
    if (health.level() != Health.Level.FULL) {
      List<String> causes = health.faults().stream().map(Health.Fault::sentences).toList();
      var strict = gate.sandbox().failIfUnavailable();
      if (strict.value()) {
        return notRun(
            "failIfUnavailable is set ("
                + strict.origin()
                + "), and the full sandbox does not work",
            causes);
      } else if (on) {
        say("warning: running without the sandbox: " + causes.get(0));
        return unfenced(passage);
      } else if (health.level() == Health.Level.NONE) {
        String need = proxied ? "go through the proxy" : "be off (" + verdict.message() + ")";
        return notRun("the network must " + need + ", but no sandbox works", causes);
      }
      say("warning: using unshare, so only the network is fenced: " + causes.get(0));
    }
    Boundaries boundaries =
        fitted(sandbox, verdict)
            .protecting(Path.of(programs.bash()))
            .protecting(Path.of(Objects.requireNonNull(health.program())));
    if (!boundaries.faults().isEmpty()) {
      return notRun("a setting cannot be enforced", boundaries.faults());
    }
    Crossing crossing =
        Crossing.isNeeded(gate, verdict.decision()) ? cross(sandbox, boundaries) : null;
    Plan plan = null;
    try {
      plan = fenced(sandbox.fence(boundaries.confinement(on)), crossing);
    } finally {
      if (plan == null && crossing != null) {
        crossing.gateway().close();
      }
    }
    return plan == null ? Plan.exit("", NOT_STARTED) : plan;
  }

  /** Each mount costs time, so a command gets only those that it can have a use for. */
  private Boundaries fitted(Sandbox sandbox, Verdict verdict) {
    MaskedWorkspace view = judgement.passage().view();
    String command = request.command();
    if (sandbox.isBubblewrap() && Reading.isAllThat(command, view) && !Caches.isWantedBy(command)) {
      return new Boundaries(gate, view, true);
    }
    Boundaries boundaries = new Boundaries(gate, view);
    if (mayUseCaches(verdict)) {
      return boundaries.withCaches().withSshIncludes().ignoredByGit(view.writes());
    }
    return command.contains("git") ? boundaries.ignoredByGit(view.writes()) : boundaries;
  }

  /** Returns null, having said why, if the command must do without. */
  private @Nullable Crossing cross(Sandbox sandbox, Boundaries boundaries) {
    String fault = "It needs bubblewrap, on Linux.";
    try {
      if (sandbox.isBubblewrap()) {
        Gateway.Order order =
            new Gateway.Order(
                gate,
                request.flags(),
                judgement.verdict(),
                consent.isApproved(),
                consent.asksAtConnection(gate),
                request.json());
        return Crossing.open(
            order,
            sandbox,
            programs,
            boundaries,
            judgement.passage().view().environment(),
            warning -> say("warning: " + warning));
      }
    } catch (UnavailableException | IOException e) {
      fault = String.valueOf(e.getMessage());
    }
    String loss = Crossing.isProxied(gate) ? "the command has no network" : "no port is exposed";
    say(loss + ", because the proxy cannot start: " + fault);
    return null;
  }

  /** Returns null, having said why, if the command cannot run behind this fence. */
  private @Nullable Plan fenced(Fence fence, @Nullable Crossing crossing)
      throws UnavailableException {
    Passage passage = judgement.passage();
    Permissions permissions = fence.permissions();
    if (permissions != null) {
      if (!permissions.canRead(folder())) {
        String why = Objects.requireNonNull(permissions.ruleFor(folder())).why();
        say(
            "not run: the working folder is hidden ("
                + why
                + "); filesystem.allowRead can show it");
        return null;
      }
      permissions.warnings().forEach(warning -> say("warning: " + warning));
      passage.view().warnings().forEach(warning -> say("warning: " + warning));
    }
    Notes notes =
        request.json()
            ? Notes.NONE
            : Notes.on(request, judgement.verdict(), gate, passage, permissions);
    Plan plan = start(passage).fence(fence, notes);
    return (crossing == null ? plan : plan.crossing(crossing)).command(request.command());
  }

  private Plan unfenced(Passage passage) throws UnavailableException {
    return start(passage).command(request.command());
  }

  private Plan start(Passage passage) throws UnavailableException {
    Plan plan = Plan.inShell(programs.bash()).environment(passage.view().commandEnvironment());
    return folder().equals(request.caller()) ? plan : plan.folder(folder());
  }

  private Path folder() {
    return Path.of(gate.workspace().cwd());
  }

  private boolean mayUseCaches(Verdict verdict) {
    String project = gate.places().project() + "/";
    for (String written : judgement.passage().view().writes()) {
      if (!written.startsWith(project)
          || gate.places().home().startsWith(gate.places().project())) {
        return true;
      }
    }
    return !verdict.hosts().isEmpty()
        || !verdict.opaque().isEmpty()
        || !verdict.unresolved().isEmpty()
        || Caches.isWantedBy(request.command());
  }

  /** After a fault in the analysis, a denied host may have gone unseen. */
  private static boolean isFaulty(Verdict verdict) {
    for (Verdict.Unresolved unknown : verdict.unresolved()) {
      if (Gate.isInternalError(unknown)) {
        return true;
      }
    }
    return false;
  }

  private Plan notRun(String why, List<String> details) {
    say("not run: " + why);
    details.forEach(this::say);
    return Plan.exit("", NOT_STARTED);
  }

  private void say(String text) {
    err.println("hostgate: " + Printable.escape(text));
  }
}
