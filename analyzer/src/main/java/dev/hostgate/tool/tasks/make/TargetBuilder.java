package dev.hostgate.tool.tasks.make;

import dev.hostgate.tool.api.FileRef.Presence;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes targets: first their prerequisites, then their recipes. The times of files are not known,
 * so a file that exists may be out of date if it has any prerequisite.
 */
final class TargetBuilder {
  private final MakeRun run;
  private final Makefile makefile;
  private final ImplicitRules implicit;
  private final boolean always;
  private final Set<String> made = new HashSet<>();

  /**
   * With the variables that each inherited. A branch that is not taken must not use a target up.
   */
  private final Set<List<Object>> perhapsMade = new HashSet<>();

  private List<MakeRules.TargetVariable> inherited = List.of();
  private boolean dryRun;
  private int recipesRun;

  /**
   * @param always every target is out of date, as with {@code -B}
   */
  TargetBuilder(MakeRun run, ImplicitRules implicit, boolean always) {
    this.run = run;
    this.makefile = run.makefile;
    this.implicit = implicit;
    this.always = always;
    run.options.options().values("-o").stream().map(PartialString::chars).forEach(made::add);
  }

  /** Makes the Makefiles themselves, even in a dry run, and tells whether to read them again. */
  boolean remakeMakefiles() {
    for (String name : List.copyOf(run.makefiles)) {
      if (hasRule(name)) {
        make(name, true);
      }
    }
    return recipesRun > 0;
  }

  /** Flags an included file that a recipe has made in a way that could not be followed. */
  void requireRemadeMakefiles() {
    for (String name : run.makefiles) {
      if (run.files.file(name).presence() == Presence.ABSENT && hasRule(name)) {
        run.unreadable();
      }
    }
  }

  void makeGoal(String goal, boolean certain) {
    dryRun = run.options.isDryRun();
    make(MakeSyntax.fileName(goal), certain);
  }

  private boolean hasRule(String name) {
    return !name.equals("-")
        && (makefile.rules.has(name)
            || (!makefile.rules.isPhony(name) && !implicit.find(name, Set.of()).isEmpty()));
  }

  private void make(String target, boolean certain) {
    run.budget.text(8 * (makefile.rules.costOfLookup() + inherited.size()));
    if (made.contains(target) || !perhapsMade.add(List.of(target, inherited))) {
      return;
    }
    if (certain) {
      made.add(target);
    }
    List<MakeRules.TargetVariable> outer = inherited;
    List<MakeRules.TargetVariable> own = makefile.rules.variablesOf(target);
    inherited = Stream.concat(outer.stream(), own.stream()).toList();
    run.budget.enter();
    makefile.variables.beginTarget();
    for (MakeRules.TargetVariable variable : own) {
      run.budget.work();
      makefile.assignments.assignForTarget(variable.assignment(), variable.certain());
    }
    List<MakeRule> rules = rulesOf(target);
    List<Prerequisites> needed = rules.stream().map(this::locatedPrerequisites).toList();
    // Those of the rule with the recipe come first.
    for (boolean withRecipe : List.of(true, false)) {
      for (int i = 0; i < rules.size(); i++) {
        if (rules.get(i).recipe().isEmpty() != withRecipe) {
          boolean sure = certain && rules.get(i).certain();
          needed.get(i).all().forEach(name -> make(name, sure));
        }
      }
    }
    runRecipes(target, rules, needed, certain);
    inherited = outer;
    makefile.variables.endTarget();
    run.budget.leave();
  }

  private Prerequisites locatedPrerequisites(MakeRule rule) {
    Prerequisites found = Prerequisites.of(makefile, rule);
    found.normal().replaceAll(this::locate);
    found.orderOnly().replaceAll(this::locate);
    return found;
  }

  private String locate(String name) {
    return makefile.rules.has(name) || makefile.rules.isPhony(name) ? name : implicit.locate(name);
  }

  private List<MakeRule> rulesOf(String target) {
    List<MakeRule> rules = new ArrayList<>(makefile.rules.explicit(target));
    boolean phony = makefile.rules.isPhony(target);
    boolean unknown = Hole.indexIn(target) >= 0;
    if (makefile.rules.mayHaveUnknownRule(target)
        || (unknown && (rules.isEmpty() || target.indexOf(Hole.ANY.mark()) >= 0))) {
      run.unreadable();
    }
    if (!phony && rules.stream().noneMatch(rule -> rule.certain() && hasCertainRecipe(rule))) {
      Set<String> mentioned = new HashSet<>();
      rules.forEach(rule -> mentioned.addAll(Prerequisites.of(makefile, rule).all()));
      rules.addAll(0, implicit.find(target, mentioned));
    }
    if (rules.isEmpty() && !phony && run.files.presence(target) != Presence.PRESENT) {
      makefile.rules.explicit(".DEFAULT").forEach(rule -> rules.add(rule.applyTo(target, "", "")));
      if (rules.isEmpty() && run.files.presence(target) == Presence.ABSENT) {
        // Either make stops here, or it has a built-in rule that is not known.
        run.unreadable();
      }
    }
    return rules;
  }

  private static boolean hasCertainRecipe(MakeRule rule) {
    return rule.recipe().stream().anyMatch(RecipeLine::certain);
  }

  private void runRecipes(
      String target, List<MakeRule> rules, List<Prerequisites> needed, boolean certain) {
    boolean missing =
        always || makefile.rules.isPhony(target) || run.files.presence(target) == Presence.ABSENT;
    int first = 0;
    for (int i = 0; i < rules.size(); i++) {
      // A later recipe replaces an earlier one.
      MakeRule rule = rules.get(i);
      first = rule.certain() && !rule.doubleColon() && hasCertainRecipe(rule) ? i : first;
    }
    for (int i = first; i < rules.size(); i++) {
      MakeRule rule = rules.get(i);
      if (rule.recipe().isEmpty()) {
        continue;
      }
      Prerequisites all = rule.doubleColon() ? needed.get(i) : combined(needed, i);
      run.budget.text(8 * (needed.size() + all.normal().size()));
      boolean due =
          missing || (rule.doubleColon() && all.normal().isEmpty() && rule.stem().isEmpty());
      if (due || !all.normal().isEmpty() || run.files.presence(target) == Presence.UNKNOWN) {
        recipesRun++;
        new RecipeRunner(run, target, dryRun, certain && due && rule.certain())
            .run(rule.recipe(), AutomaticVariables.of(target, stem(rule), all));
        if (!dryRun) {
          run.files.noteMade(target, makefile.rules.isPhony(target));
        }
      }
    }
  }

  private static Prerequisites combined(List<Prerequisites> needed, int first) {
    Prerequisites all =
        new Prerequisites(
            new ArrayList<>(needed.get(first).normal()),
            new ArrayList<>(needed.get(first).orderOnly()));
    for (int i = 0; i < needed.size(); i++) {
      if (i != first) {
        all.normal().addAll(needed.get(i).normal());
        all.orderOnly().addAll(needed.get(i).orderOnly());
      }
    }
    return all;
  }

  private String stem(MakeRule rule) {
    int dot = MakeFunctions.startOfSuffix(rule.target());
    return rule.stem().isEmpty() && makefile.rules.isSuffix(rule.target().substring(dot))
        ? rule.target().substring(0, dot)
        : rule.folder() + rule.stem();
  }
}
