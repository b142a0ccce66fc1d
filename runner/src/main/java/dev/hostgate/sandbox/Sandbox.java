package dev.hostgate.sandbox;

import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.gate.Passage;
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
  private static final String ENV = "/usr/bin/env";

  private final Gatekeeper gate;
  private final TrustedPrograms programs;
  private final List<Health.Fault> faults = new ArrayList<>();
  private @Nullable Backend backend;
  private @Nullable Path proof;
  private boolean restoresSignals;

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
  }

  /** Finds the program. A trial that it has passed counts until it, or the machine, changes. */
  public static Sandbox find(Gatekeeper gate, TrustedPrograms programs) {
    return new Sandbox(gate, programs, false);
  }

  /** Tries the programs again, and tells how they did. */
  public static Health health(Gatekeeper gate) {
    return new Sandbox(gate, TrustedPrograms.of(gate, gate.places().project()), true).health();
  }

  public Health health() {
    return backend == null
        ? new Health(Health.Level.NONE, null, faults)
        : new Health(backend.level(), backend.program(), faults);
  }

  /** Returns what the full sandbox lets any command touch. */
  public static Confinement confinement(Gatekeeper gate) {
    return new Boundaries(gate, Passage.inside(gate)).withCaches().confinement(false);
  }

  /** Returns what a command will really find, where this program cannot show all stand-ins. */
  public Passage asEnforced(Passage passage) {
    if (backend == null || backend.level() != Health.Level.FULL) {
      return passage.withRealFiles(gate);
    }
    return backend.showsStandIns() ? passage : passage.withoutStandIns(gate);
  }

  /** No other program can hold a bridge to the proxy, or gains by a fence for reading. */
  public boolean isBubblewrap() {
    return backend instanceof Bubblewrap;
  }

  /** Returns an unused path that no sandboxed command can see. */
  public Path privateFolder() throws IOException {
    return FenceFiles.in(gate.places()).fresh("run");
  }

  /** Prepares one run. There must be a program that works. */
  public Fence fence(Confinement confinement) throws IOException {
    try {
      StateFolders.inbox(gate.places());
    } catch (IOException e) {
      // Only "net request" needs it, and that says what is wrong.
    }
    Fence.Builder fence = new Fence.Builder().set("proof", Objects.requireNonNull(proof));
    if (!confinement.onlyReads()) {
      fence.guarded();
    }
    if (restoresSignals) {
      fence.set("shield", "yes");
    }
    return Objects.requireNonNull(backend).fence(confinement, fence);
  }

  private void adopt(String name, boolean afresh) throws UnavailableException, IOException {
    Probe probe = new Probe(programs.bash(), FenceFiles.in(gate.places()));
    Backend candidate =
        switch (name) {
          case "bwrap" -> bubblewrap(probe);
          case "unshare" -> Unshare.find(programs, Privileges.ofThisProcess());
          default -> new Seatbelt(programs.helper(name, "none; it is part of macOS"));
        };
    Proof works = probe.proof(candidate.program(), TRIAL);
    if (afresh || !Boolean.TRUE.equals(works.recall())) {
      works.remember(false);
      candidate.prove(probe);
      works.remember(true);
    }
    backend = candidate;
    restoresSignals = canRestoreSignals(probe);
    proof = works.file();
  }

  /** It takes the env of coreutils 8.31. */
  private static boolean canRestoreSignals(Probe probe) throws IOException {
    String option = "--default-signal=INT";
    Proof restores = probe.proof(ENV, option);
    Boolean known = restores.recall();
    if (known == null) {
      known = probe.starts(List.of(ENV, option));
      restores.remember(known);
    }
    return known;
  }

  private Bubblewrap bubblewrap(Probe probe) throws UnavailableException, IOException {
    SandboxSettings.PathRule named = gate.sandbox().bwrapPath();
    String program =
        named == null
            ? programs.sandbox("bwrap", "bubblewrap")
            : programs.named(named.absolute(), "bwrapPath (" + named.origin() + ")");
    return new Bubblewrap(
        program, Privileges.ofThisProcess(), gate.workspace().environment(), probe);
  }
}
