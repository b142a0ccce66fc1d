package dev.hostgate.lint;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Puts the files' findings together. Several files may lead to the same command. */
final class FindingMerger {
  private static final Comparator<LintFinding> ORDER =
      Comparator.comparing(LintFinding::location)
          .thenComparing(finding -> finding.rule() == null ? "" : finding.rule().id())
          .thenComparing(FindingMerger::subject);

  private FindingMerger() {}

  static List<LintFinding> merge(Collection<FileLinter> files, boolean suppressions) {
    Set<String> sourced = new HashSet<>();
    Set<String> called = new HashSet<>();
    for (FileLinter file : files) {
      sourced.addAll(file.sourced);
      called.addAll(file.called);
    }
    Set<FileLocation> settled = settledByCallers(files);
    Set<String> used = new HashSet<>();
    Map<LintFinding, LintFinding> merged = new TreeMap<>(ORDER);
    for (FileLinter file : files) {
      // A file that sources others may be part of a cycle, whose findings no other file reports.
      boolean isLibrary = file.sourced.isEmpty() && sourced.contains(file.target.name());
      for (FileLinter.Candidate candidate : file.candidates) {
        LintFinding finding = candidate.finding();
        boolean seenInUse =
            candidate.uncalled() == null ? isLibrary : called.contains(candidate.uncalled());
        seenInUse |= settled.contains(finding.location());
        // The file that uses a library has resolved or reported what is unknown in the library.
        if (finding.rule() != LintRule.UNRESOLVED || !seenInUse) {
          used.addAll(candidate.suppressedBy());
          add(merged, suppressions ? finding : finding.excused(null));
        }
      }
    }
    for (FileLinter file : files) {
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
  private static Set<FileLocation> settledByCallers(Collection<FileLinter> files) {
    Set<FileLocation> settled = new HashSet<>();
    Set<FileLocation> open = new HashSet<>();
    for (FileLinter file : files) {
      for (FileLinter.Candidate candidate : file.candidates) {
        LintFinding finding = candidate.finding();
        if (!finding.location().file().equals(file.target.name())) {
          boolean contact = finding.endpoint() != null || finding.rule() == null;
          (contact ? settled : open).add(finding.location());
        }
      }
    }
    settled.removeAll(open);
    return settled;
  }

  /** A finding counts unless every path to it is excused. The shortest path is shown. */
  private static void add(Map<LintFinding, LintFinding> merged, LintFinding finding) {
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

  /** A command gets only one finding for its unknown destinations, whatever the reasons. */
  private static String subject(LintFinding finding) {
    if (finding.endpoint() != null) {
      return finding.endpoint().toString();
    }
    return finding.rule() == LintRule.UNRESOLVED ? "" : finding.message();
  }
}
