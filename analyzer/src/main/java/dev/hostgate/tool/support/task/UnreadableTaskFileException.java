package dev.hostgate.tool.support.task;

/** Ends the reading of a task file that is missing, malformed or past a limit. */
public final class UnreadableTaskFileException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnreadableTaskFileException() {
    super(null, null, false, false);
  }
}
