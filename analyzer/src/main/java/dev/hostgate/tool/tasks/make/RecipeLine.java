package dev.hostgate.tool.tasks.make;

import dev.hostgate.value.Snippet;

/**
 * A line of a recipe, not yet expanded.
 *
 * @param certain it is outside every undecided conditional
 */
public record RecipeLine(Snippet code, String file, int line, boolean certain) {
  /** Tells whether make runs this line even in a dry run, for the make that it starts. */
  boolean startsMake() {
    return code.chars().contains("$(MAKE)") || code.chars().contains("${MAKE}");
  }
}
