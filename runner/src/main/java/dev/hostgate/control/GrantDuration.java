package dev.hostgate.control;

/** How long a grant or a deny holds, and so where it is kept. */
public enum GrantDuration {
  SESSION,
  /** In the user's settings file. */
  FOREVER,
  /** In the project's settings file. */
  PROJECT
}
