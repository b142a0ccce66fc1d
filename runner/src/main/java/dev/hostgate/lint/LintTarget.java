package dev.hostgate.lint;

import dev.hostgate.lint.source.FileKind;
import org.jspecify.annotations.Nullable;

/**
 * A file that may need linting.
 *
 * @param path from the checkout's root, with links followed
 * @param kind null if the path does not show it
 * @param named by the user, and not found in a folder
 */
record LintTarget(CleanCheckout checkout, String path, @Nullable FileKind kind, boolean named) {
  String name() {
    return checkout.name(path);
  }
}
