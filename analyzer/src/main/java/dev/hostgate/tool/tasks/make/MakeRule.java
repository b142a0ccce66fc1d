package dev.hostgate.tool.tasks.make;

import java.util.List;

/**
 * A rule for one target, or for one pattern.
 *
 * @param prerequisites expanded once, with the {@code |} that starts the order-only ones
 * @param stem what {@code %} stands for in the prerequisites; empty if it stands for itself
 * @param folder goes before each prerequisite that has a {@code %}
 * @param recipe grows while the lines below the rule are read
 * @param certain the rule is outside every undecided conditional, and has only one form
 */
record MakeRule(
    String target,
    String prerequisites,
    String stem,
    String folder,
    List<RecipeLine> recipe,
    boolean doubleColon,
    boolean certain) {

  /** Returns what this pattern rule says of a file. */
  MakeRule applyTo(String name, String newStem, String newFolder) {
    return new MakeRule(name, prerequisites, newStem, newFolder, recipe, doubleColon, certain);
  }

  MakeRule uncertain() {
    return new MakeRule(target, prerequisites, stem, folder, recipe, doubleColon, false);
  }

  /** Returns the name of the file that a word among the prerequisites stands for. */
  String fileFor(String word) {
    return MakeSyntax.fileName(
        stem.isEmpty() || !word.contains("%") ? word : folder + MakeSyntax.fill(word, stem));
  }
}
