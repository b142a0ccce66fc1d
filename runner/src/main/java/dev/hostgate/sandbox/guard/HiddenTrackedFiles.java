package dev.hostgate.sandbox.guard;

import dev.hostgate.sandbox.guard.index.GitIndexFile;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps git in the sandbox from taking a hidden file for changed. It reads a copy of the index that
 * passes over those files, and the marks are taken out of the index that it writes. Outside, git
 * sees the files as always.
 */
final class HiddenTrackedFiles {
  private final SupervisedPaths paths;
  private final DraftFiles drafts;
  private final Map<Path, WorkTree> byIndex = new LinkedHashMap<>();

  /** The files that have marks only in the copies. */
  private final Set<Path> marked = new HashSet<>();

  private final Set<Path> tracked = new HashSet<>();

  HiddenTrackedFiles(SupervisedPaths paths, DraftFiles drafts) {
    this.paths = paths;
    this.drafts = drafts;
    for (Path hidden : paths.hidden()) {
      try {
        WorkTree tree = WorkTree.around(hidden);
        if (tree != null && paths.isSupervised(tree.index())) {
          byIndex.put(tree.index(), tree);
        }
      } catch (IOException e) {
        // git cannot use such a repository either.
      }
    }
  }

  Set<Path> indexes() {
    return byIndex.keySet();
  }

  /** Tells whether git has read an index that has this hidden file. */
  boolean isTracked(Path file) {
    return tracked.contains(file);
  }

  /** Returns the file to be read in place of an index, or null for the index itself. */
  @Nullable Path substituteFor(Path index) throws IOException {
    WorkTree tree = byIndex.get(index);
    FileContent edited = tree == null ? null : tree.edited(index, entries -> mark(entries, tree));
    return edited == null ? null : drafts.create(edited);
  }

  private boolean mark(GitIndexFile index, WorkTree tree) throws IOException {
    List<String> hidden =
        paths.hidden().stream()
            .filter(path -> path.startsWith(tree.top()))
            .map(tree::nameOf)
            .toList();
    boolean any = false;
    for (String name : index.paths()) {
      if (hidden.stream().anyMatch(top -> name.equals(top) || name.startsWith(top + "/"))) {
        Path file = tree.top().resolve(name);
        Path mask = paths.maskOf(file);
        if (!index.isSkipped(name)) {
          marked.add(file);
        }
        tracked.add(file);
        index.skip(name);
        if (mask != null && index.hasStat(name, file)) {
          // Then git lets a switch replace the file, as it would one without edits.
          index.copyStat(name, mask);
        }
        any = true;
      }
    }
    return any;
  }

  /** Edits a file that git is about to rename to its index. */
  void beforeRename(Path fresh, Path index) throws IOException {
    WorkTree tree = byIndex.get(index);
    if (tree != null && !tracked.isEmpty()) {
      FileContent old = NoFollowFile.read(index);
      GitIndexFile before = old == null ? null : tree.parse(old.bytes());
      WorkTree.Edit unmark =
          entries -> {
            for (Path file : tracked) {
              String name = tree.nameOf(file);
              if (marked.contains(file)) {
                entries.unskip(name);
              }
              if (before != null && Files.exists(file) && before.hasStat(name, file)) {
                entries.copyStat(name, file);
              } else {
                entries.forgetStat(name);
              }
            }
            return true;
          };
      TrackedFiles.replace(fresh, tree.edited(fresh, unmark));
    }
  }
}
