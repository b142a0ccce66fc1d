package dev.hostgate.lint;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Puts the files' findings together. Several files may lead to the same command. */
final class Merger {
  private static final Comparator<Finding> ORDER =
      Comparator.comparing(Finding::location)
          .thenComparing(finding -> finding.rule() == null ? "" : finding.rule().id())
          .thenComparing(Merger::subject);

  private Merger() {}

  static List<Finding> merge(Collection<FileLint> files, boolean suppressions) {
    Set<String> sourced = new HashSet<>();
    Set<String> called = new HashSet<>();
    for (FileLint file : files) {
      sourced.addAll(file.sourced);
      called.addAll(file.called);
    }
    Set<Location> settled = settledByCallers(files);
    Set<String> used = new HashSet<>();
    Map<Finding, Finding> merged = new TreeMap<>(ORDER);
    for (FileLint file : files) {
      // One that sources others may be in a ring of files, with nothing else to speak for it.
      boolean isLibrary = file.sourced.isEmpty() && sourced.contains(file.target.name());
      for (FileLint.Candidate candidate : file.candidates) {
        Finding finding = candidate.finding();
        boolean seenInUse =
            candidate.uncalled() == null ? isLibrary : called.contains(candidate.uncalled());
        seenInUse |= settled.contains(finding.location());
        // What a library leaves open on its own, the file that uses it has filled in or reported.
        if (finding.rule() != Rule.UNRESOLVED || !seenInUse) {
          used.addAll(candidate.suppressedBy());
          add(merged, suppressions ? finding : finding.excused(null));
        }
      }
    }
    for (FileLint file : files) {
      file.ifUnused.forEach(
          (key, finding) -> {
            if (!used.contains(key)) {
              add(merged, finding);
            }
          });
    }
    return List.copyOf(merged.values());
  }

  /**
   * Returns the commands that have a host only when another file, such as a workflow, runs them.
   */
  private static Set<Location> settledByCallers(Collection<FileLint> files) {
    Set<Location> settled = new HashSet<>();
    Set<Location> open = new HashSet<>();
    for (FileLint file : files) {
      for (FileLint.Candidate candidate : file.candidates) {
        Finding finding = candidate.finding();
        if (!finding.location().file().equals(file.target.name())) {
          boolean contact = finding.endpoint() != null || finding.rule() == null;
          (contact ? settled : open).add(finding.location());
        }
      }
    }
    settled.removeAll(open);
    return settled;
  }

  /** A finding counts unless every way to it is excused. Of the ways, the shortest is shown. */
  private static void add(Map<Finding, Finding> merged, Finding finding) {
    merged.merge(
        finding,
        finding,
        (old, added) -> {
          if ((old.excuse() == null) != (added.excuse() == null)) {
            return old.excuse() == null ? old : added;
          }
          return added.related().size() < old.related().size() ? added : old;
        });
  }

  /** One unknown destination a command is enough, whatever the reasons. */
  private static String subject(Finding finding) {
    if (finding.endpoint() != null) {
      return finding.endpoint().toString();
    }
    return finding.rule() == Rule.UNRESOLVED ? "" : finding.message();
  }
}
