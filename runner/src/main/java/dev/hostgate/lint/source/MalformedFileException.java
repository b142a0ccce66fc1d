package dev.hostgate.lint.source;

/** A file is not in the format that its name promises. The message never quotes the file. */
public final class MalformedFileException extends Exception {
  private static final long serialVersionUID = 1L;

  public MalformedFileException(String fault) {
    super(fault);
  }
}
