package dev.hostgate.tool.tasks.make;

import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules of a Makefile, with its special targets and the variables of single targets. */
final class MakeRules {
  private static final int MAX_SUFFIX_RULE = 255;
  private static final Set<String> SUFFIXES =
      Set.copyOf(
          MakeSyntax.words(
              """
              .out .a .ln .o .c .cc .C .cpp .p .f .F .m .r .y .l .ym .yl .s .S .mod .sym .def .h .info
              .dvi .tex .texinfo .texi .txinfo .w .ch .web .sh .elc .el
              """));

  /** An assignment for the targets that match a name or pattern. */
  record TargetVariable(String target, MakeAssignment assignment, boolean certain) {}

  /** A {@code vpath} directive. */
  record SearchPath(String pattern, String folders) {}

  private final Map<String, List<MakeRule>> explicit = new HashMap<>();
  private final List<MakeRule> patterns = new ArrayList<>();
  private final List<MakeRule> ofUnknownTargets = new ArrayList<>();
  private final Map<String, List<TargetVariable>> targetVariables = new HashMap<>();
  private final List<TargetVariable> patternVariables = new ArrayList<>();
  private final List<SearchPath> searchPaths = new ArrayList<>();
  private final Set<String> phony = new HashSet<>();
  private final Set<String> suffixes = new HashSet<>(SUFFIXES);

  void add(MakeRule rule) {
    String target = rule.target();
    if (target.equals(".PHONY")) {
      MakeSyntax.words(rule.prerequisites()).forEach(word -> phony.add(MakeSyntax.fileName(word)));
    } else if (target.equals(".SUFFIXES")) {
      if (rule.prerequisites().isBlank() && rule.certain()) {
        suffixes.clear();
      }
      suffixes.addAll(MakeSyntax.words(rule.prerequisites()));
    } else if (target.contains("%")) {
      patterns.add(rule);
    } else {
      explicit.computeIfAbsent(target, name -> new ArrayList<>(1)).add(rule);
      if (Hole.indexIn(target) >= 0) {
        ofUnknownTargets.add(rule);
      }
    }
  }

  void add(TargetVariable variable) {
    if (variable.target().contains("%") || Hole.indexIn(variable.target()) >= 0) {
      patternVariables.add(variable);
    } else {
      targetVariables.computeIfAbsent(variable.target(), name -> new ArrayList<>()).add(variable);
    }
  }

  void add(SearchPath path) {
    searchPaths.add(path);
  }

  List<MakeRule> explicit(String target) {
    return explicit.getOrDefault(target, List.of());
  }

  /** Tells whether a target is mentioned before a colon, as {@code .ONESHELL} needs to be. */
  boolean has(String target) {
    return explicit.containsKey(target);
  }

  boolean isPhony(String target) {
    return phony.contains(target);
  }

  boolean isSuffix(String suffix) {
    return suffixes.contains(suffix);
  }

  List<SearchPath> searchPaths() {
    return searchPaths;
  }

  /** Returns how many entries have to be tried for each target. */
  int costOfLookup() {
    return patternVariables.size() + ofUnknownTargets.size();
  }

  /** Tells whether a rule whose target is not known may be one for this target. */
  boolean mayHaveUnknownRule(String target) {
    return ofUnknownTargets.stream()
        .anyMatch(rule -> !rule.target().equals(target) && mayBe(rule.target(), target));
  }

  private static boolean mayBe(String unknown, String name) {
    PartialString text = PartialString.of(unknown);
    return name.startsWith(text.knownPrefix()) && name.endsWith(text.knownSuffix());
  }

  /** Returns the assignments for a target, those that count for more last. */
  List<TargetVariable> variablesOf(String target) {
    List<TargetVariable> all = new ArrayList<>();
    for (TargetVariable variable : patternVariables) {
      if (MakeSyntax.stem(variable.target(), target) != null) {
        all.add(variable);
      } else if (Hole.indexIn(variable.target()) >= 0 && mayBe(variable.target(), target)) {
        all.add(new TargetVariable(target, variable.assignment(), false));
      }
    }
    all.sort((a, b) -> a.target().length() - b.target().length());
    all.addAll(targetVariables.getOrDefault(target, List.of()));
    return all;
  }

  /** Returns the pattern rules, and then the suffix rules written as such. */
  List<MakeRule> patterns() {
    List<MakeRule> all = new ArrayList<>(patterns);
    explicit.keySet().stream()
        .filter(name -> name.startsWith("."))
        .sorted()
        .forEach(name -> addSuffixRules(name, all));
    return all;
  }

  private void addSuffixRules(String name, List<MakeRule> all) {
    for (int end = 1; end <= name.length() && name.length() <= MAX_SUFFIX_RULE; end++) {
      String from = name.substring(0, end);
      String to = name.substring(end);
      if (suffixes.contains(from) && (to.isEmpty() || suffixes.contains(to))) {
        for (MakeRule rule : explicit(name)) {
          all.add(new MakeRule("%" + to, "%" + from, "", "", rule.recipe(), false, rule.certain()));
        }
      }
    }
  }
}
