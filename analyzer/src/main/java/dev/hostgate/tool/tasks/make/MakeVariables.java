package dev.hostgate.tool.tasks.make;

import com.google.common.base.Splitter;
import dev.hostgate.tool.tasks.make.MakeValue.Export;
import dev.hostgate.tool.tasks.make.MakeValue.Origin;
import dev.hostgate.value.Hole;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The variables of a Makefile. Where a condition cannot be decided, each branch sets them on a
 * layer of its own, and afterwards a variable has one value for each branch.
 */
final class MakeVariables {
  static final int MAX_VALUES = 8;

  private static final List<MakeValue> UNDEFINED = List.of(MakeValue.UNDEFINED);
  private static final Map<String, String> DEFAULTS =
      Splitter.on(';')
          .trimResults()
          .withKeyValueSeparator('=')
          .split(
              """
              MAKE=make; MAKE_COMMAND=make; SHELL=/bin/sh; .SHELLFLAGS=-c; RM=rm -f; CC=cc; CXX=g++;
              AR=ar; ARFLAGS=rv; AS=as; CPP=$(CC) -E; FC=f77; LD=ld; LEX=lex; YACC=yacc;
              MAKEINFO=makeinfo; TEX=tex; OUTPUT_OPTION=-o $@;
              COMPILE.c=$(CC) $(CFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c;
              COMPILE.cc=$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c;
              COMPILE.cpp=$(COMPILE.cc);
              LINK.o=$(CC) $(LDFLAGS) $(TARGET_ARCH);
              LINK.c=$(CC) $(CFLAGS) $(CPPFLAGS) $(LDFLAGS) $(TARGET_ARCH);
              LINK.cc=$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(LDFLAGS) $(TARGET_ARCH);
              LINK.cpp=$(LINK.cc)
              """);

  /** These differ between versions of make, or list what is not kept here. */
  private static final Set<String> UNKNOWN =
      Set.of(
          "MAKE_VERSION", "MAKE_HOST", ".FEATURES", ".VARIABLES", ".INCLUDE_DIRS", ".SHELLSTATUS");

  private final MakeContext context;

  /** The innermost branch comes first, and the layer that is always there last. */
  private final Deque<Map<String, List<MakeValue>>> branches = new ArrayDeque<>();

  /** The variables of the targets that are being made, the innermost first. */
  private final Deque<Map<String, List<MakeValue>>> targets = new ArrayDeque<>();

  private final Set<String> names = new LinkedHashSet<>();
  private final Set<String> namesWithExport = new LinkedHashSet<>();
  private Origin environmentOrigin = Origin.ENVIRONMENT;
  private boolean hasDefaults = true;
  private boolean exportsAll;

  MakeVariables(MakeContext context) {
    this.context = context;
    branches.push(new HashMap<>());
  }

  /** Does what {@code -e} does. */
  void preferEnvironment() {
    environmentOrigin = Origin.ENVIRONMENT_OVERRIDE;
  }

  /** Does what {@code -R} does. */
  void dropDefaults() {
    hasDefaults = false;
  }

  void exportAll(boolean all) {
    exportsAll = all || (exportsAll && !isCertain());
  }

  List<MakeValue> get(String name) {
    for (Map<String, List<MakeValue>> layer : targets) {
      List<MakeValue> values = layer.get(name);
      if (values != null) {
        return values;
      }
    }
    return global(name);
  }

  List<MakeValue> global(String name) {
    for (Map<String, List<MakeValue>> layer : branches) {
      List<MakeValue> values = layer.get(name);
      if (values != null) {
        return values;
      }
    }
    String inherited = name.equals("SHELL") || name.isEmpty() ? null : context.environment(name);
    if (inherited != null) {
      return List.of(new MakeValue(inherited, true, environmentOrigin, Export.YES));
    }
    String preset = UNKNOWN.contains(name) ? String.valueOf(Hole.ANY.mark()) : DEFAULTS.get(name);
    return preset != null && (hasDefaults || name.contains("SHELL") || name.startsWith("MAKE"))
        ? List.of(new MakeValue(preset, true, Origin.DEFAULT, Export.DEFAULT))
        : UNDEFINED;
  }

  void set(String name, List<MakeValue> values) {
    put(branches.element(), name, values);
  }

  /** Sets a variable of the target that is being made. */
  void setForTarget(String name, List<MakeValue> values) {
    put(targets.element(), name, values);
  }

  private void put(Map<String, List<MakeValue>> layer, String name, List<MakeValue> values) {
    names.add(name);
    for (MakeValue value : values) {
      if (value.export() != Export.DEFAULT) {
        namesWithExport.add(name);
      }
    }
    layer.put(name, values.size() == 1 ? values : bounded(values));
  }

  private List<MakeValue> bounded(List<MakeValue> values) {
    List<MakeValue> kept = new ArrayList<>(new LinkedHashSet<>(values));
    if (!context.isOneRun() && kept.size() > 1) {
      kept.remove(MakeValue.UNDEFINED);
    }
    if (kept.size() > MAX_VALUES) {
      MakeValue last = kept.get(kept.size() - 1);
      kept.subList(MAX_VALUES - 1, kept.size()).clear();
      kept.add(new MakeValue(unknown(), false, Origin.FILE, last.export()));
    }
    return kept;
  }

  /** Returns what stands for text that cannot be known. Lint takes it to be one word. */
  String unknown() {
    return String.valueOf((context.isOneRun() ? Hole.ANY : Hole.WORD).mark());
  }

  /**
   * Returns the variables that the Makefile may add to a command's environment, or take from it.
   */
  Set<String> mayBeExported() {
    return new TreeSet<>(exportsAll ? names : namesWithExport);
  }

  boolean isExported(MakeValue value) {
    return value.export() == Export.YES
        || (exportsAll
            && value.export() == Export.DEFAULT
            && value.origin().compareTo(Origin.DEFAULT) > 0);
  }

  /** Tells whether what is read now is outside every undecided branch. */
  boolean isCertain() {
    return branches.size() == 1;
  }

  void beginBranch() {
    branches.push(new HashMap<>());
  }

  /** Returns what the branch has set, for {@link #merge}. */
  Map<String, List<MakeValue>> endBranch() {
    return branches.pop();
  }

  /**
   * Goes on after branches of which one was taken.
   *
   * @param exhaustive it cannot be that none was
   */
  void merge(List<Map<String, List<MakeValue>>> ended, boolean exhaustive) {
    Set<String> changed = new TreeSet<>();
    ended.forEach(branch -> changed.addAll(branch.keySet()));
    for (String name : changed) {
      context.charge(name.length());
      List<MakeValue> before = global(name);
      List<MakeValue> all = new ArrayList<>();
      ended.forEach(branch -> all.addAll(branch.getOrDefault(name, before)));
      all.addAll(exhaustive ? List.of() : before);
      set(name, all);
    }
  }

  void beginTarget() {
    targets.push(new HashMap<>(0));
  }

  void endTarget() {
    targets.pop();
  }
}
