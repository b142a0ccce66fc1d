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
  boolean showsStandIns();

  /** Makes ready what one run needs. Its working folder may turn out to be hidden. */
  PreparedSandbox fence(SandboxPolicy sandboxPolicy, PathGuards guarded) throws IOException;

  /** Returns a fence for a trial of the network, with which nothing on disk need be prepared. */
  PreparedSandbox bare();

  /** Throws unless a trial shows that it blocks what its level promises. */
  void prove(SandboxProbe probe) throws SandboxUnavailableException, IOException;
}
