package dev.hostgate.tool.ssh;

import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.util.List;

/** The pattern lists of ssh_config: one pattern must match, and none that starts with {@code !}. */
final class SshPatterns {
  private SshPatterns() {}

  static boolean matchList(String commaSeparated, String name) {
    return match(PartialString.of(commaSeparated).split(','), name);
  }

  static boolean match(List<PartialString> patterns, String name) {
    boolean matched = false;
    for (PartialString pattern : patterns) {
      boolean negated = pattern.startsWith("!");
      if (Wildcards.matches(pattern.chars().substring(negated ? 1 : 0), name)) {
        if (negated) {
          return false;
        }
        matched = true;
      }
    }
    return matched;
  }
}
