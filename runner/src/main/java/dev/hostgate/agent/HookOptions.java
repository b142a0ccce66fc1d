package dev.hostgate.agent;

/** The options of {@code hostgate hook}, which installed hooks contain. */
public final class HookOptions {
  public static final String CHECK_ONLY = "--check-only";

  /** Takes the agent as its value, so that the launcher does not answer a failure with a denial. */
  public static final String AFTER = "--after";

  private HookOptions() {}
}
