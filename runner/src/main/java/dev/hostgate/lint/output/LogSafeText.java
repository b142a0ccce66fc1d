package dev.hostgate.lint.output;

import dev.hostgate.report.Printable;

/** Keeps text from meaning anything to a terminal, or to the CI runner that reads the log. */
public final class LogSafeText {
  private LogSafeText() {}

  /** Escapes text. Runners obey {@code ##[…]} and {@code ##vso[…]} anywhere in a line. */
  public static String text(String text) {
    return Printable.escape(text).replace("##[", "#\\x23[").replace("##vso[", "#\\x23vso[");
  }

  /** Escapes a path that starts a line, where GitHub's runner obeys {@code ::} after any blanks. */
  static String path(String path) {
    return text(path.stripLeading().startsWith(":") ? "./" + path : path);
  }
}
