package dev.hostgate.sandbox.probe;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much of a {@code SandboxPolicy} this machine can enforce.
 *
 * @param program the path of the sandbox program in use, or null if none works
 * @param faults why each better program is not in use, best first; empty for the full sandbox
 */
public record SandboxCapability(Level level, @Nullable String program, List<Fault> faults) {
  /** What is enforced. */
  public enum Level {
    FULL,
    /** The network and other processes are isolated, but files and sockets are not. */
    NETWORK_ONLY,
    NONE
  }

  /**
   * Why a program cannot be used. Cause and remedy are sentences without the final stop.
   *
   * @param program its plain name, such as bwrap
   */
  public record Fault(String program, String cause, String remedy) {
    public String sentences() {
      return cause + ". " + remedy + ".";
    }
  }

  public SandboxCapability {
    faults = List.copyOf(faults);
  }
}
