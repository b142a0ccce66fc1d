package dev.hostgate.policy;

/** An entry cannot be used. The message quotes it, says why and proposes the fix. */
public final class BadEntryException extends Exception {
  private static final long serialVersionUID = 1;

  public BadEntryException(String entry, String fault) {
    super("\"" + Redaction.clean(entry) + "\" " + fault, null, false, false);
  }
}
