package dev.hostgate.sandbox;

import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.gate.Passage;
import dev.hostgate.protocol.FileRule;
import dev.hostgate.protocol.SandboxOrder;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The best sandbox program that has been shown to work on this machine. */
public final class Sandbox {
  private static final String TRIAL = "fence";

  private final Gatekeeper gate;
  private final TrustedPrograms programs;
  private final List<Health.Fault> faults = new ArrayList<>();
  private @Nullable Backend backend;
  private @Nullable Proof proof;

  private Sandbox(Gatekeeper gate, TrustedPrograms programs, boolean afresh) {
    this.gate = gate;
    this.programs = programs;
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    for (String name : mac ? List.of("sandbox-exec") : List.of("bwrap", "unshare")) {
      try {
        adopt(name, afresh);
        return;
      } catch (UnavailableException e) {
        faults.add(e.faultOf(name));
      } catch (IOException e) {
        String cause = name + " cannot be set up (" + e.getMessage() + ")";
        faults.add(new Health.Fault(name, cause, "Check that /tmp is writable and /proc mounted"));
      }
    }
    AgentSandbox outer = AgentSandbox.around(gate.workspace().environment());
    if (outer != null) {
      // The programs' own complaints would send the user to the kernel's settings.
      Health.Fault fault = outer.fault(faults.get(0).program());
      faults.clear();
      faults.add(fault);
    }
  }

  /** Finds the program. A trial that it has passed counts until it, or the machine, changes. */
  public static Sandbox find(Gatekeeper gate, TrustedPrograms programs) {
    return new Sandbox(gate, programs, false);
  }

  /** Tries the programs again. */
  public static Sandbox probe(Gatekeeper gate) {
    return new Sandbox(gate, TrustedPrograms.of(gate, gate.places().project()), true);
  }

  public Health health() {
    return backend == null
        ? new Health(Health.Level.NONE, null, faults)
        : new Health(backend.level(), backend.program(), faults);
  }

  /** Returns what the full sandbox lets any command touch. */
  public static Confinement confinement(Gatekeeper gate) {
    return new Boundaries(gate, Passage.inside(gate)).confinement(false);
  }

  /** Returns what a command will really find, where this program cannot show all stand-ins. */
  public Passage asEnforced(Passage passage) {
    if (backend == null || backend.level() != Health.Level.FULL) {
      return passage.withRealFiles(gate);
    }
    return backend.showsStandIns() ? passage : passage.withoutStandIns(gate);
  }

  /** Tells whether a command gets a network namespace, with a loopback of its own. */
  public boolean hasOwnLoopback() {
    return !(backend instanceof Seatbelt);
  }

  /** Tells whether a command can be shown other files for resolving names than the machine's. */
  public boolean showsStandIns() {
    return backend != null && backend.showsStandIns();
  }

  /** Returns a folder that no sandboxed command can see. */
  public Path privateFolder() throws IOException {
    return FenceFiles.in(gate.places()).folder();
  }

  /** Prepares one run. There must be a program that works. */
  public Fence fence(Confinement confinement, GuardedPaths guarded) throws IOException {
    try {
      StateFolders.inbox(gate.places());
    } catch (IOException e) {
      // Only "net request" needs it, and that says what is wrong.
    }
    return Objects.requireNonNull(backend).fence(confinement, guarded);
  }

  /** Returns what the launcher needs in order to start a command behind the fence. */
  public SandboxOrder order(
      Fence fence,
      Confinement confinement,
      List<FileRule> fileRules,
      List<String> recovery,
      String lossNote,
      int firstPid) {
    boolean noUnixSockets = fence.permissions() != null && confinement.forbidsUnixSockets();
    return new SandboxOrder(
        fence.arguments(),
        filter(noUnixSockets, Seccomp.Watching.NOTHING),
        filter(
            noUnixSockets,
            confinement.network() ? Seccomp.Watching.LISTENERS : Seccomp.Watching.ADDRESSES),
        fence.capabilities(),
        recovery,
        lossNote,
        fileRules,
        fence.frozenFolders(),
        fence.sockets(),
        confinement.sessionSockets(),
        firstPid);
  }

  /** Returns the same for a sandbox that only tries the network, and is given no command. */
  public SandboxOrder trialOrder() {
    Path root = Path.of("/");
    Confinement nothing = Confinement.in(root, root, root).build();
    return order(Objects.requireNonNull(backend).bare(), nothing, List.of(), List.of(), "", 0);
  }

  private byte[] filter(boolean noUnixSockets, Seccomp.Watching watching) {
    return hasOwnLoopback() ? Seccomp.filter(noUnixSockets, watching) : new byte[0];
  }

  /** Has the next call try the program again, which can then name the cause of its failure. */
  public void distrust() throws IOException {
    Objects.requireNonNull(proof).remember(false);
  }

  private void adopt(String name, boolean afresh) throws UnavailableException, IOException {
    Probe probe = new Probe(programs.bash(), FenceFiles.in(gate.places()));
    Backend candidate =
        switch (name) {
          case "bwrap" -> bubblewrap(probe);
          case "unshare" ->
              new Unshare(programs.sandbox(name, "util-linux"), Privileges.ofThisProcess());
          default -> new Seatbelt(programs.helper(name, "none; it is part of macOS"));
        };
    Proof works = probe.proof(candidate.program(), TRIAL);
    if (afresh || !Boolean.TRUE.equals(works.recall())) {
      works.remember(false);
      candidate.prove(probe);
      works.remember(true);
    }
    backend = candidate;
    proof = works;
  }

  private Bubblewrap bubblewrap(Probe probe) throws UnavailableException, IOException {
    SandboxSettings.PathRule named = gate.sandbox().bwrapPath();
    String program =
        named == null
            ? programs.sandbox("bwrap", "bubblewrap")
            : programs.named(named.absolute(), "bwrapPath (" + named.origin() + ")");
    return new Bubblewrap(
        program, Privileges.ofThisProcess(), gate.workspace().ownEnvironment(), probe);
  }
}
