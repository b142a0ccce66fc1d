package dev.hostgate.call;

/** Has the launcher make the call again in a JVM of its own. Nothing may have been changed yet. */
public final class NeedsOwnJvmException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NeedsOwnJvmException() {
    super(null, null, false, false);
  }
}
