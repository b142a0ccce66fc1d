package dev.hostgate.workspace;

import java.util.Collection;
import java.util.regex.Pattern;

/**
 * Recognises what is done by a script that installing a project runs unasked. Its hosts are
 * predicted as any others, but it is lent no credential and no key.
 */
public final class InstallScripts {
  private static final Pattern STEP =
      Pattern.compile(
          "script ((pre|post)?(install|prepare|dependencies)|prepublish|pnpm:devPreinstall) in ");

  private InstallScripts() {}

  /** Takes the steps by which analysis has come to a finding. */
  public static boolean areAmong(Collection<String> steps) {
    return steps.stream().anyMatch(step -> STEP.matcher(step).lookingAt());
  }
}
