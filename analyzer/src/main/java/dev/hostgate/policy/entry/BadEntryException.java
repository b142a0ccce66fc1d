package dev.hostgate.policy.entry;

import dev.hostgate.net.UrlRedaction;

/** An entry cannot be used. The message quotes it, says why and proposes the fix. */
public final class BadEntryException extends Exception {
  private static final long serialVersionUID = 1;

  public BadEntryException(String entry, String fault) {
    super("\"" + UrlRedaction.clean(entry) + "\" " + fault, null, false, false);
  }
}
