package dev.hostgate.tool.tasks.make;

import dev.hostgate.tool.api.FileRef.Presence;
import dev.hostgate.value.Hole;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Finds the pattern rule for a file that has no recipe of its own, as make's search does. */
final class ImplicitRules {
  private static final int MAX_CHAIN = 4;
  private static final String LINK = " $^ $(LOADLIBES) $(LDLIBS) -o $@";
  private static final String COMPILE = " $(OUTPUT_OPTION) $<";
  private static final List<MakeRule> BUILT_IN =
      List.of(
          builtIn("%", "%.o", "$(LINK.o)" + LINK),
          builtIn("%", "%.c", "$(LINK.c)" + LINK),
          builtIn("%", "%.cc", "$(LINK.cc)" + LINK),
          builtIn("%", "%.cpp", "$(LINK.cpp)" + LINK),
          builtIn("%", "%.sh", "cat $< >$@"),
          builtIn("%.o", "%.c", "$(COMPILE.c)" + COMPILE),
          builtIn("%.o", "%.cc", "$(COMPILE.cc)" + COMPILE),
          builtIn("%.o", "%.cpp", "$(COMPILE.cpp)" + COMPILE),
          builtIn("%.o", "%.s", "$(AS) $(ASFLAGS) -o $@ $<"),
          builtIn("%.o", "%.S", "$(CC) $(ASFLAGS) $(CPPFLAGS) -c -o $@ $<"),
          builtIn("%.c", "%.y", "$(YACC) $(YFLAGS) $<"),
          builtIn("%.c", "%.l", "$(LEX) $(LFLAGS) -t $< > $@"));

  private record Candidate(MakeRule pattern, MakeRule applied) {}

  private final Makefile makefile;
  private final MakeFiles files;
  private final List<MakeRule> patterns = new ArrayList<>();
  private final List<MakeRules.SearchPath> searchPaths;

  ImplicitRules(Makefile makefile, MakeFiles files, boolean withBuiltIn) {
    this.makefile = makefile;
    this.files = files;
    for (MakeRule rule : makefile.rules.patterns()) {
      makefile.context.charge(8 * patterns.size());
      if (rule.certain()) {
        patterns.removeIf(earlier -> hasSamePatterns(earlier, rule));
      }
      patterns.add(rule);
    }
    for (MakeRule rule : withBuiltIn ? BUILT_IN : List.<MakeRule>of()) {
      if (makefile.rules.isSuffix(rule.prerequisites().substring(1))
          && patterns.stream().noneMatch(own -> own.certain() && hasSamePatterns(own, rule))) {
        patterns.add(rule);
      }
    }
    patterns.removeIf(rule -> rule.recipe().isEmpty());
    searchPaths = new ArrayList<>(makefile.rules.searchPaths());
    for (String folders : makefile.expander.expandAll("$(VPATH)")) {
      searchPaths.add(new MakeRules.SearchPath("%", folders));
    }
  }

  private static MakeRule builtIn(String target, String source, String command) {
    RecipeLine line = new RecipeLine(Snippet.at(command, 0), "", 0, true);
    return new MakeRule(target, source, "", "", List.of(line), false, true);
  }

  private static boolean hasSamePatterns(MakeRule one, MakeRule other) {
    return one.target().equals(other.target())
        && one.prerequisites().strip().equals(other.prerequisites().strip());
  }

  /** Returns the name under which make finds a file, after a search of {@code VPATH}. */
  String locate(String name) {
    makefile.context.charge(8 * searchPaths.size());
    for (MakeRules.SearchPath path : searchPaths) {
      if (path.folders().isBlank() || MakeSyntax.stem(path.pattern(), name) == null) {
        continue;
      }
      for (String folder : StringUtils.split(path.folders(), ": \t")) {
        String found = MakeSyntax.fileName(StringUtils.removeEnd(folder, "/") + "/" + name);
        makefile.context.charge(found.length());
        if (files.presence(name) == Presence.ABSENT
            && (files.presence(found) != Presence.ABSENT || makefile.rules.has(found))) {
          return found;
        }
      }
    }
    return name;
  }

  /**
   * Returns the rule that applies, or several if it depends on what is not known.
   *
   * @param mentioned the target's own prerequisites, which make takes to be there
   */
  List<MakeRule> find(String target, Set<String> mentioned) {
    return find(target, mentioned, List.of());
  }

  private List<MakeRule> find(String target, Set<String> mentioned, List<MakeRule> chain) {
    List<Candidate> candidates = candidates(target, chain);
    List<MakeRule> found = new ArrayList<>();
    for (boolean chained : List.of(false, true)) {
      for (Candidate candidate : candidates) {
        makefile.context.charge(8 * found.size());
        if (found.contains(candidate.applied.uncertain())) {
          continue;
        }
        Presence sources =
            sources(candidate, mentioned, chained ? longer(chain, candidate) : List.of());
        if (sources == Presence.PRESENT && candidate.applied.certain()) {
          found.add(found.isEmpty() ? candidate.applied : candidate.applied.uncertain());
          return found;
        } else if (sources != Presence.ABSENT) {
          found.add(candidate.applied.uncertain());
        }
      }
    }
    return found;
  }

  /** Returns the rules in use if this one may get its prerequisites from another; else none. */
  private List<MakeRule> longer(List<MakeRule> chain, Candidate candidate) {
    List<MakeRule> longer = new ArrayList<>(chain);
    longer.add(candidate.pattern);
    return candidate.pattern.doubleColon() || longer.size() > MAX_CHAIN ? List.of() : longer;
  }

  private Presence sources(Candidate candidate, Set<String> mentioned, List<MakeRule> chain) {
    Presence all = Presence.PRESENT;
    for (String name : Prerequisites.of(makefile, candidate.applied).all()) {
      boolean promised =
          makefile.rules.has(name) || makefile.rules.isPhony(name) || mentioned.contains(name);
      Presence one = promised ? Presence.PRESENT : files.presence(locate(name));
      if (one == Presence.ABSENT && !chain.isEmpty()) {
        List<MakeRule> makers = find(name, Set.of(), chain);
        one =
            makers.isEmpty() ? one : makers.get(0).certain() ? Presence.PRESENT : Presence.UNKNOWN;
      }
      if (one == Presence.ABSENT) {
        return one;
      }
      all = one == Presence.UNKNOWN ? one : all;
    }
    return all;
  }

  /** Returns the rules whose target matches, those with the shortest stem first. */
  private List<Candidate> candidates(String target, List<MakeRule> chain) {
    String folder = target.substring(0, target.lastIndexOf('/') + 1);
    List<Candidate> found = new ArrayList<>();
    makefile.context.charge(8 * patterns.size());
    for (MakeRule pattern : patterns) {
      String skipped = pattern.target().contains("/") ? "" : folder;
      String stem = MakeSyntax.stem(pattern.target(), target.substring(skipped.length()));
      if (stem != null && !stem.isEmpty() && !chain.contains(pattern)) {
        found.add(new Candidate(pattern, pattern.applyTo(target, stem, skipped)));
      }
    }
    if (Hole.indexIn(target) >= 0) {
      // Any source may be there for such a file, so that every built-in rule would apply.
      found.removeIf(each -> BUILT_IN.contains(each.pattern));
    }
    // A rule that matches anything is not for a file of a known type, nor for a link in a chain.
    if (!chain.isEmpty()
        || makefile.rules.isSuffix(target.substring(MakeFunctions.startOfSuffix(target)))
        || found.stream().anyMatch(each -> !each.pattern.target().equals("%"))) {
      found.removeIf(each -> each.pattern.target().equals("%") && !each.pattern.doubleColon());
    }
    found.sort(
        Comparator.comparingInt(
            each -> each.applied.folder().length() + each.applied.stem().length()));
    return found;
  }
}
