package dev.hostgate.tool.tasks.make;

import dev.hostgate.tool.tasks.make.MakeValue.Export;
import dev.hostgate.tool.tasks.make.MakeValue.Origin;
import dev.hostgate.value.Hole;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads the line that starts a rule or sets a target's variable.
 *
 * @param recipe where the lines below it will go
 */
record RuleReader(Makefile makefile, List<RecipeLine> recipe) {
  static final String DEFAULT_GOAL = ".DEFAULT_GOAL";

  /** Returns the files that a word matches, or the word itself if there are none. */
  static List<String> matches(MakeContext context, String word) {
    if (!context.isOneRun() || !StringUtils.containsAny(word, '*', '?', '[', '~')) {
      return List.of(word);
    }
    List<String> found = MakeSyntax.words(context.fileFunction("wildcard", List.of(word)));
    return found.isEmpty() ? List.of(word) : found;
  }

  /**
   * Tells whether the line starts a rule.
   *
   * @param semicolon where a recipe starts on the same line, or -1
   */
  boolean read(String line, int semicolon) {
    String head = semicolon < 0 ? line : line.substring(0, semicolon);
    int colon = MakeSyntax.find(head, ':');
    if (colon < 0) {
      return readExpanded(head);
    }
    boolean doubleColon = head.startsWith("::", colon);
    int after = colon + (doubleColon ? 2 : 1);
    String targets = StringUtils.removeEnd(head.substring(0, colon), "&");
    MakeAssignment assignment = MakeAssignment.parse(line.substring(after));
    if (assignment != null && !assignment.name().isEmpty()) {
      assign(targets, assignment);
      return false;
    }
    List<String> targetVariants = makefile.expander.expandAll(targets);
    List<String> restVariants = makefile.expander.expandAll(head.substring(after));
    for (String names : targetVariants) {
      for (String rest : restVariants) {
        add(names, rest, doubleColon, targetVariants.size() * restVariants.size() == 1);
      }
    }
    return true;
  }

  /** Most such lines are there for an eval and expand to nothing, but one may become a rule. */
  private boolean readExpanded(String head) {
    boolean isRule = false;
    List<String> variants = makefile.expander.expandAll(head);
    for (String text : makefile.context.isOneRun() ? variants : List.<String>of()) {
      int colon = text.indexOf(':');
      if (colon >= 0 && !StringUtils.containsAny(text, '=', ';', '\n')) {
        boolean doubleColon = text.startsWith("::", colon);
        String rest = text.substring(colon + (doubleColon ? 2 : 1));
        add(text.substring(0, colon), rest, doubleColon, variants.size() == 1);
        isRule = true;
      } else if (!text.isBlank()) {
        makefile.context.unreadable();
      }
    }
    return isRule;
  }

  private void assign(String targets, MakeAssignment assignment) {
    if (!makefile.context.isOneRun()) {
      makefile.perhaps(() -> makefile.assignments.assign(assignment, Origin.FILE));
      return;
    }
    List<String> variants = makefile.expander.expandAll(targets);
    List<MakeAssignment> forms = makefile.assignments.prepareForTarget(assignment);
    for (String target : MakeSyntax.words(String.join(" ", variants))) {
      for (int i = 0; i < forms.size(); i++) {
        boolean certain = i == 0 && variants.size() == 1 && makefile.variables.isCertain();
        makefile.context.charge(target.length());
        makefile.rules.add(
            new MakeRules.TargetVariable(MakeSyntax.fileName(target), forms.get(i), certain));
      }
    }
  }

  private void add(String targets, String rest, boolean doubleColon, boolean onlyForm) {
    boolean certain = onlyForm && makefile.variables.isCertain();
    int colon = MakeSyntax.find(rest, ':');
    String pattern = colon < 0 ? null : MakeSyntax.fileName(rest.substring(0, colon).strip());
    String prerequisites = rest.substring(colon + 1).replace("\\:", ":");
    for (String word : MakeSyntax.words(targets.replace("\\:", ":"))) {
      for (String match : word.contains("%") ? List.of(word) : matches(makefile.context, word)) {
        String target = MakeSyntax.fileName(match);
        String stem = pattern == null ? "" : MakeSyntax.stem(pattern, target);
        if (stem == null && Hole.indexIn(target) >= 0) {
          stem = makefile.variables.unknown();
        }
        makefile.context.charge(target.length());
        makefile.rules.add(
            stem == null
                ? new MakeRule(target, "", "", "", recipe, doubleColon, certain)
                : new MakeRule(target, prerequisites, stem, "", recipe, doubleColon, certain));
        noteTarget(target, onlyForm);
      }
    }
  }

  private void noteTarget(String target, boolean onlyForm) {
    if (target.equals(".EXPORT_ALL_VARIABLES")) {
      makefile.variables.exportAll(true);
    }
    List<MakeValue> goals = makefile.variables.global(DEFAULT_GOAL);
    if (target.contains("%")
        || (target.startsWith(".") && !target.contains("/"))
        || goals.stream().noneMatch(goal -> goal.text().isBlank())) {
      return;
    }
    List<MakeValue> now = new ArrayList<>(onlyForm ? List.of() : goals);
    for (MakeValue goal : goals) {
      now.add(
          goal.text().isBlank() ? new MakeValue(target, false, Origin.FILE, Export.DEFAULT) : goal);
    }
    makefile.variables.set(DEFAULT_GOAL, now);
  }
}
