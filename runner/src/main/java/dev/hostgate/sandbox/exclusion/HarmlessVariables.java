package dev.hostgate.sandbox.exclusion;

import java.util.Set;

/**
 * The few variables that an excluded command may set. Countless others make some program load code.
 */
final class HarmlessVariables {
  private static final Set<String> NAMES =
      Set.of(
          ("AWS_DEFAULT_REGION AWS_PROFILE AWS_REGION BUILDKIT_PROGRESS CI COLUMNS"
                  + " COMPOSE_PROFILES COMPOSE_PROJECT_NAME DOCKER_BUILDKIT DOCKER_DEFAULT_PLATFORM"
                  + " FORCE_COLOR LANG LC_ALL NODE_ENV NO_COLOR RUST_BACKTRACE RUST_LOG TERM TZ")
              .split(" "));

  private HarmlessVariables() {}

  /** With a slash, a locale or a terminal type is loaded from a file. */
  static boolean accepts(String name, String value) {
    return NAMES.contains(name) && !value.startsWith("/") && !value.contains("..");
  }
}
