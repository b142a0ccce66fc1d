package dev.hostgate.program.tasks;

/** Ends the reading of a task file that is missing, malformed or past a limit. */
public final class UnreadableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnreadableException() {
    super(null, null, false, false);
  }
}
