package dev.hostgate.sandbox;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.FileRule;
import dev.hostgate.protocol.SandboxStart;
import dev.hostgate.sandbox.backend.Bubblewrap;
import dev.hostgate.sandbox.backend.PathGuards;
import dev.hostgate.sandbox.backend.PreparedSandbox;
import dev.hostgate.sandbox.backend.SandboxBackend;
import dev.hostgate.sandbox.backend.Seatbelt;
import dev.hostgate.sandbox.backend.SeccompFilter;
import dev.hostgate.sandbox.backend.Unshare;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.sandbox.probe.AgentSandbox;
import dev.hostgate.sandbox.probe.Privileges;
import dev.hostgate.sandbox.probe.ProbeCache;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.sandbox.probe.SandboxProbe;
import dev.hostgate.sandbox.probe.SandboxUnavailableException;
import dev.hostgate.sandbox.probe.TrustedPrograms;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.state.SandboxFiles;
import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The best sandbox program that has been shown to work on this machine. */
public final class Sandbox {
  private static final String PROBE_KEY = "fence";

  private final PolicyContext policyContext;
  private final TrustedPrograms programs;
  private final List<SandboxCapability.Fault> faults = new ArrayList<>();
  private @Nullable SandboxBackend backend;
  private @Nullable ProbeCache probeCache;

  private Sandbox(PolicyContext policyContext, TrustedPrograms programs, boolean afresh) {
    this.policyContext = policyContext;
    this.programs = programs;
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    for (String name : mac ? List.of("sandbox-exec") : List.of("bwrap", "unshare")) {
      try {
        tryProgram(name, afresh);
        return;
      } catch (SandboxUnavailableException e) {
        faults.add(e.faultOf(name));
      } catch (IOException e) {
        String cause = name + " cannot be set up (" + e.getMessage() + ")";
        faults.add(
            new SandboxCapability.Fault(
                name, cause, "Check that /tmp is writable and /proc mounted"));
      }
    }
    AgentSandbox outer = AgentSandbox.around(policyContext.workspace().environment());
    if (outer != null) {
      // The programs' own errors would wrongly send the user to the kernel's settings.
      SandboxCapability.Fault fault = outer.fault(faults.get(0).program());
      faults.clear();
      faults.add(fault);
    }
  }

  /** Finds the program. A passed probe is reused until the program or the machine changes. */
  public static Sandbox find(PolicyContext policyContext, TrustedPrograms programs) {
    return new Sandbox(policyContext, programs, false);
  }

  /** Probes the programs afresh. */
  public static Sandbox probe(PolicyContext policyContext) {
    return new Sandbox(
        policyContext,
        TrustedPrograms.of(policyContext, policyContext.hostgatePaths().project()),
        true);
  }

  public SandboxCapability capability() {
    return backend == null
        ? new SandboxCapability(SandboxCapability.Level.NONE, null, faults)
        : new SandboxCapability(backend.level(), backend.program(), faults);
  }

  /** Returns what the full sandbox lets any command touch. */
  public static SandboxPolicy defaultPolicy(PolicyContext policyContext) {
    return new SandboxPolicyBuilder(policyContext, CommandContext.inside(policyContext))
        .build(false);
  }

  /** Returns what a command will really see, if this program cannot show every redacted copy. */
  public CommandContext asEnforced(CommandContext commandContext) {
    if (backend == null || backend.level() != SandboxCapability.Level.FULL) {
      return commandContext.withRealFiles(policyContext);
    }
    return backend.canReplaceFiles()
        ? commandContext
        : commandContext.withoutRedactedCopies(policyContext);
  }

  /** Tells whether a command gets a network namespace, with a loopback of its own. */
  public boolean hasOwnLoopback() {
    return !(backend instanceof Seatbelt);
  }

  /** Tells whether one file can be shown in place of another, as the sandbox's resolver needs. */
  public boolean canReplaceFiles() {
    return backend != null && backend.canReplaceFiles();
  }

  /** Returns a folder that no sandboxed command can see. */
  public Path privateFolder() throws IOException {
    return SandboxFiles.in(policyContext.hostgatePaths()).folder();
  }

  /** Prepares one run. There must be a program that works. */
  public PreparedSandbox prepare(SandboxPolicy sandboxPolicy, PathGuards guarded)
      throws IOException {
    try {
      StateFolders.inbox(policyContext.hostgatePaths());
    } catch (IOException e) {
      // Only "net request" needs it, and that says what is wrong.
    }
    return Objects.requireNonNull(backend).prepare(sandboxPolicy, guarded);
  }

  /** Returns what the launcher needs in order to start a command in the sandbox. */
  public SandboxStart startRequest(
      PreparedSandbox prepared,
      SandboxPolicy sandboxPolicy,
      List<FileRule> fileRules,
      List<String> recovery,
      String lossNote,
      int firstPid) {
    boolean noUnixSockets = prepared.permissions() != null && sandboxPolicy.forbidsUnixSockets();
    return new SandboxStart(
        prepared.arguments(),
        filter(noUnixSockets, SeccompFilter.Watching.NOTHING),
        filter(
            noUnixSockets,
            sandboxPolicy.network()
                ? SeccompFilter.Watching.LISTENERS
                : SeccompFilter.Watching.ADDRESSES),
        prepared.capabilities(),
        recovery,
        lossNote,
        fileRules,
        prepared.frozenFolders(),
        prepared.sockets(),
        sandboxPolicy.sessionSockets(),
        firstPid);
  }

  /** Returns the same for a sandbox that only tests the network, and is given no command. */
  public SandboxStart probeRequest() {
    Path root = Path.of("/");
    SandboxPolicy nothing = SandboxPolicy.in(root, root, root).build();
    return startRequest(
        Objects.requireNonNull(backend).minimal(), nothing, List.of(), List.of(), "", 0);
  }

  private byte[] filter(boolean noUnixSockets, SeccompFilter.Watching watching) {
    return hasOwnLoopback() ? SeccompFilter.filter(noUnixSockets, watching) : new byte[0];
  }

  /** Makes the next call probe the program again, so that it can name the cause of the failure. */
  public void forgetProbe() throws IOException {
    Objects.requireNonNull(probeCache).write(false);
  }

  private void tryProgram(String name, boolean afresh)
      throws SandboxUnavailableException, IOException {
    SandboxProbe probe =
        new SandboxProbe(programs.bash(), SandboxFiles.in(policyContext.hostgatePaths()));
    SandboxBackend candidate =
        switch (name) {
          case "bwrap" -> bubblewrap(probe);
          case "unshare" ->
              new Unshare(programs.sandbox(name, "util-linux"), Privileges.ofThisProcess());
          default -> new Seatbelt(programs.helper(name, "none; it is part of macOS"));
        };
    ProbeCache works = probe.cacheFor(candidate.program(), PROBE_KEY);
    if (afresh || !Boolean.TRUE.equals(works.read())) {
      works.write(false);
      candidate.verify(probe);
      works.write(true);
    }
    backend = candidate;
    probeCache = works;
  }

  private Bubblewrap bubblewrap(SandboxProbe probe)
      throws SandboxUnavailableException, IOException {
    SandboxSettings.PathRule named = policyContext.sandbox().bwrapPath();
    String program =
        named == null
            ? programs.sandbox("bwrap", "bubblewrap")
            : programs.named(named.absolute(), "bwrapPath (" + named.origin() + ")");
    return new Bubblewrap(
        program, Privileges.ofThisProcess(), policyContext.workspace().ownEnvironment(), probe);
  }
}
