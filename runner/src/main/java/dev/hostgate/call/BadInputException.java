package dev.hostgate.call;

/** The call cannot be carried out as given. The message is for the user and names the cause. */
public final class BadInputException extends Exception {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }
}
