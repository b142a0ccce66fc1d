package dev.hostgate.control;

/** How long a grant or a deny lasts, which decides where it is stored. */
public enum GrantDuration {
  SESSION,
  /** Stored in the user's settings file. */
  FOREVER,
  /** Stored in the project's settings file. */
  PROJECT
}
