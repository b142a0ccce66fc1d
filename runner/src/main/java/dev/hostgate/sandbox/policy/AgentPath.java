package dev.hostgate.sandbox.policy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file or folder from which a coding agent loads code or settings. Names are in lower case. */
public final class AgentPath {
  /** A null format leaves what matches unguarded. */
  record Rule(NamePattern pattern, @Nullable GuardedFormat format) {}

  private final List<String> spellings;
  private final @Nullable GuardedFormat fileFormat;
  private final boolean shared;
  private final List<String> protectedNames;
  private final List<String> protectedWith;
  private final List<Rule> rules;

  AgentPath(
      List<String> spellings,
      @Nullable GuardedFormat fileFormat,
      boolean shared,
      List<String> protectedNames,
      List<String> protectedWith,
      List<Rule> rules) {
    this.spellings = spellings;
    this.fileFormat = fileFormat;
    this.shared = shared;
    this.protectedNames = protectedNames;
    this.protectedWith = protectedWith;
    this.rules = rules;
  }

  /** Returns its name in a project, or the first of its paths at home. */
  public String name() {
    return spellings.get(0);
  }

  /** Returns its paths at home, each of which starts at ~ or at a variable. */
  List<String> spellings() {
    return spellings;
  }

  public boolean isFile() {
    return fileFormat != null;
  }

  /** Tells whether it is a folder in which everything belongs to the agent. */
  public boolean isOwnFolder() {
    return !isFile() && !shared;
  }

  /** Returns what stays read-only in it. A name that ends in "?" does so only if it exists. */
  List<String> protectedNames() {
    return protectedNames;
  }

  /**
   * Returns the paths in the home folder of which one must exist for this one to be read-only, if
   * any.
   */
  List<String> protectedWith() {
    return protectedWith;
  }

  /** Returns how the names start that are guarded in a shared folder. */
  public List<String> guardedNames() {
    return rules.stream().map(rule -> rule.pattern().parts().get(0)).distinct().toList();
  }

  /**
   * Returns the format of the file with these names below this path, or null if it is not guarded.
   */
  public @Nullable GuardedFormat formatOf(List<String> names) {
    if (names.isEmpty()) {
      return fileFormat;
    }
    for (Rule rule : rules) {
      if (rule.pattern().matches(names)) {
        return rule.format();
      }
    }
    return null;
  }

  /** Tells whether a file below a folder with these names could be guarded. */
  public boolean guardsBelow(List<String> names) {
    for (Rule rule : rules) {
      if (rule.format() == null
          ? rule.pattern().matchesAllBelow(names)
          : rule.pattern().matchesSomethingBelow(names)) {
        return rule.format() != null;
      }
    }
    return false;
  }
}
