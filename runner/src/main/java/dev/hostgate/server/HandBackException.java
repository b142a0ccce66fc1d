package dev.hostgate.server;

/** Has the launcher make the call again in a JVM of its own. Nothing may have been changed yet. */
public final class HandBackException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public HandBackException() {
    super(null, null, false, false);
  }
}
