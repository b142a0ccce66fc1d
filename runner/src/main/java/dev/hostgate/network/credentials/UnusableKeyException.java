package dev.hostgate.network.credentials;

/** Says why one of the user's keys cannot be used, in words that can stand in a note. */
public final class UnusableKeyException extends Exception {
  private static final long serialVersionUID = 1;

  public UnusableKeyException(String why) {
    super(why);
  }

  public UnusableKeyException(String why, Throwable cause) {
    super(why, cause);
  }
}
