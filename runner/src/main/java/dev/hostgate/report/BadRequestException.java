package dev.hostgate.report;

/**
 * A line of a batch is not a valid request. The message says why, and quotes no value from the
 * line.
 */
final class BadRequestException extends Exception {
  private static final long serialVersionUID = 1;

  BadRequestException(String message) {
    super(message, null, false, false);
  }
}
