package dev.hostgate.sandbox.backend;

import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.sandbox.probe.SandboxProbe;
import dev.hostgate.sandbox.probe.SandboxUnavailableException;
import java.io.IOException;

/** A program that can enforce a {@link SandboxPolicy}, or a part of one. */
public interface SandboxBackend {
  String program();

  SandboxCapability.Level level();

  /** Tells whether one file can be shown in place of another. */
  boolean canReplaceFiles();

  /** Prepares what one run needs. Its working folder may turn out to be hidden. */
  PreparedSandbox prepare(SandboxPolicy sandboxPolicy, PathGuards guarded) throws IOException;

  /** Returns a sandbox for testing the network, which needs nothing to be prepared on disk. */
  PreparedSandbox minimal();

  /** Throws unless a probe shows that the program blocks what its level promises. */
  void verify(SandboxProbe probe) throws SandboxUnavailableException, IOException;
}
