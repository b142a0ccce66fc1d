package dev.hostgate.workspace;

import java.util.Collection;
import java.util.regex.Pattern;

/**
 * Recognises the scripts that a package manager runs by itself when it installs a project. Their
 * hosts are predicted like any others, but get none of the user's credentials or keys.
 */
public final class InstallScripts {
  private static final Pattern STEP =
      Pattern.compile(
          "script ((pre|post)?(install|prepare|dependencies)|prepublish|pnpm:devPreinstall) in ");

  private InstallScripts() {}

  /** Tells whether any step in a finding's derivation is such a script. */
  public static boolean areAmong(Collection<String> steps) {
    return steps.stream().anyMatch(step -> STEP.matcher(step).lookingAt());
  }
}
