package dev.hostgate.protocol;

import java.io.IOException;
import java.nio.file.Path;

/** What the native launcher can do for the JVM, besides carrying the caller's standard streams. */
public interface Launcher {
  /** Asks at the terminal, and returns the line that a person typed, or nothing. */
  String ask(String question) throws IOException;

  /** Takes a shared lock on a file, waiting if need be. It lasts until the sandbox has ended. */
  void lockShared(Path file) throws IOException;

  KernelFeatures features() throws IOException;

  /**
   * Copies a mount of another sandbox, for {@link SandboxProcess#attachCopies}.
   *
   * @param namespace as in {@link SandboxProcess.Started#mounts}
   */
  void copyMount(Path namespace, Path mount) throws IOException;

  /** Replaces the launcher with the command. The call is then over. */
  void exec(ProcessCommand command) throws IOException;

  /** Starts a sandbox, which then waits for its command. */
  SandboxProcess startSandbox(SandboxStart request) throws IOException;
}
