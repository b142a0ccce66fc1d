package dev.hostgate.sandbox.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.sandbox.guard.index.GitIndexFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a commit from reverting a held change. After {@code git switch}, the index has the new
 * content while the file still has the old, which git would take for the user's edit. So git is
 * told to pass over the file, for as long as the index has just what is held.
 */
final class TrackedFiles {
  /** git compares a file by content if the index was written in the same second. */
  private static final Duration RACY = Duration.ofMillis(1020);

  private final HeldChanges store;
  private final Predicate<Path> writable;
  private final Map<Path, String> faults = new LinkedHashMap<>();

  /** The files that git still passes over, although their change is no longer held as it was. */
  private final Set<Path> released = new LinkedHashSet<>();

  /** The stored changes, as they were when last read. */
  private @Nullable Multimap<Path, HeldChange> known;

  /** {@code writable} tells whether a git folder may be changed. A command chooses where one is. */
  TrackedFiles(HeldChanges store, Predicate<Path> writable) {
    this.store = store;
    this.writable = writable;
  }

  /** Discards a change. */
  void release(HeldChange change) throws IOException {
    beforeRewriting(change);
    store.discard(change);
  }

  void beforeRewriting(HeldChange change) {
    for (HeldChange stored : List.copyOf(known().get(change.file()))) {
      if (stored.id().equals(change.id())) {
        known().remove(stored.file(), stored);
        if (stored.inIndex()) {
          released.add(stored.file());
        }
      }
    }
  }

  /**
   * Discards those earlier changes to a file that git has, or that are just what is written now.
   */
  void supersede(Path file, @Nullable HeldChange own, @Nullable FileContent written)
      throws IOException {
    for (HeldChange change : List.copyOf(known().get(file))) {
      try {
        if ((own == null || !own.id().equals(change.id()))
            && (change.inIndex() || Objects.equals(store.contents(change).after(), written))) {
          release(change);
        }
      } catch (NoSuchFileException settledMeanwhile) {
        known().remove(file, change);
      }
    }
  }

  private Multimap<Path, HeldChange> known() {
    if (known == null) {
      known = LinkedHashMultimap.create();
      for (HeldChange change : store.list().changes()) {
        known.put(change.file(), change);
      }
    }
    return known;
  }

  /** Edits a file that git is about to rename to its index. */
  void beforeRename(Path fresh, Path index) {
    trees(List.of())
        .forEach(
            (tree, changes) -> {
              if (tree.index().equals(index)) {
                update(tree, changes, List.of(), fresh);
              }
            });
  }

  /**
   * Brings every index up to date that may be changed.
   *
   * @param applied files for which git has noted the stat data of a draft
   * @param held the changes that are new
   */
  void updateAll(List<Path> applied, List<HeldChange> held) {
    boolean anyNews = !applied.isEmpty() || !held.isEmpty() || !released.isEmpty();
    trees(applied)
        .forEach(
            (tree, changes) -> {
              long written = tree.index().toFile().lastModified();
              // Reading a large index would slow down every command for as long as a change is
              // held.
              if (anyNews
                  || changes.stream().anyMatch(change -> store.lastChecked(change) <= written)) {
                update(tree, changes, applied, null);
                changes.forEach(store::markChecked);
              }
            });
  }

  private Map<WorkTree, List<HeldChange>> trees(List<Path> applied) {
    Map<WorkTree, List<HeldChange>> trees = new LinkedHashMap<>();
    Multimap<Path, HeldChange> byFile = LinkedHashMultimap.create();
    store.list().changes().forEach(change -> byFile.put(change.file(), change));
    for (Path file : Sets.newLinkedHashSet(Iterables.concat(byFile.keySet(), released, applied))) {
      try {
        WorkTree tree = writable.test(file.resolveSibling("")) ? WorkTree.around(file) : null;
        if (tree != null && writable.test(tree.gitFolder()) && writable.test(tree.commonFolder())) {
          trees.computeIfAbsent(tree, any -> new ArrayList<>()).addAll(byFile.get(file));
        }
      } catch (IOException e) {
        // git cannot use such a repository either.
      }
    }
    return trees;
  }

  private void update(
      WorkTree tree, List<HeldChange> changes, List<Path> applied, @Nullable Path fresh) {
    known = null;
    List<Path> freed = released.stream().filter(file -> isIn(tree, file)).toList();
    Map<HeldChange, Boolean> staged = new LinkedHashMap<>();
    WorkTree.Edit edit =
        index -> {
          boolean changed = false;
          for (Path file : freed) {
            changed |= unskip(index, tree.nameOf(file));
          }
          for (Path file : applied) {
            changed |= file.startsWith(tree.top()) && refresh(index, tree.nameOf(file), file);
          }
          return protect(index, tree, changes, staged, fresh == null) || changed;
        };
    try {
      for (Path file : freed) {
        tree.setExcluded(file, false);
      }
      if (fresh == null) {
        tree.editIndex(edit);
      } else {
        replace(fresh, tree.edited(fresh, edit));
      }
      freed.forEach(released::remove);
      record(tree, staged, fresh == null);
      faults.remove(tree.top());
    } catch (IOException e) {
      if (!changes.isEmpty() || !freed.isEmpty()) {
        faults.put(
            tree.top(),
            "has an index that cannot be edited ("
                + FailureMessages.of(e)
                + "), so a commit could revert a held change");
      }
    }
  }

  static void replace(Path path, @Nullable FileContent content) throws IOException {
    if (content != null) {
      try (NoFollowFile file = NoFollowFile.at(path)) {
        file.replace(content);
      }
    }
  }

  private static boolean isIn(WorkTree tree, Path file) {
    try {
      return tree.equals(WorkTree.around(file));
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean unskip(GitIndexFile index, String name) {
    index.unskip(name);
    index.forgetStat(name);
    return index.tracks(name);
  }

  private static boolean refresh(GitIndexFile index, String name, Path file) throws IOException {
    FileContent content =
        index.tracks(name) && !index.isSkipped(name) ? NoFollowFile.read(file) : null;
    boolean same = content != null && index.hasContent(name, content.bytes());
    if (same) {
      index.copyStat(name, file);
    }
    return same;
  }

  /** While the command runs, the stat data in the index are those of the draft that it sees. */
  private boolean protect(
      GitIndexFile index,
      WorkTree tree,
      List<HeldChange> changes,
      Map<HeldChange, Boolean> staged,
      boolean ended)
      throws IOException {
    byte[] before = index.bytes();
    for (HeldChange change : changes) {
      String name = tree.nameOf(change.file());
      try {
        FileContent after = store.contents(change).after();
        staged.put(
            change, after == null ? !index.tracks(name) : index.hasContent(name, after.bytes()));
      } catch (NoSuchFileException settledMeanwhile) {
        continue;
      }
      if (change.inIndex() && !staged.getOrDefault(change, false)) {
        unskip(index, name);
      }
    }
    for (HeldChange change : Maps.filterValues(staged, Boolean::booleanValue).keySet()) {
      String name = tree.nameOf(change.file());
      index.skip(name);
      if (ended && index.tracks(name) && Files.exists(change.file(), NOFOLLOW_LINKS)) {
        if (isUnedited(change)) {
          awaitNextSecond(change.file());
          // Then git lets a later switch replace the file.
          index.copyStat(name, change.file());
        } else {
          index.forgetStat(name);
        }
      }
    }
    return !Arrays.equals(before, index.bytes());
  }

  private static boolean isUnedited(HeldChange change) throws IOException {
    try (NoFollowFile file = NoFollowFile.at(change.file())) {
      return file.version().equals(change.fileVersion());
    }
  }

  private void record(WorkTree tree, Map<HeldChange, Boolean> staged, boolean ended)
      throws IOException {
    for (Map.Entry<HeldChange, Boolean> entry : staged.entrySet()) {
      HeldChange change = entry.getKey();
      boolean inIndex = entry.getValue();
      boolean hasLeft = ended && change.inIndex() && !inIndex;
      if (change.removal()) {
        tree.setExcluded(change.file(), inIndex);
      }
      if (inIndex && !change.inIndex()) {
        store.update(change.withInIndex(true));
      } else if (hasLeft && change.program().equals("git") && tree.hasJustSwitched()) {
        // It belongs to a commit that git has left.
        store.discard(change);
      } else if (hasLeft) {
        store.update(change.withInIndex(false));
        faults.put(
            change.file(),
            "has a held change that git's index no longer has, so commits leave it out until: hostgate review");
      }
    }
  }

  private static void awaitNextSecond(Path file) throws IOException {
    Instant second =
        Files.getLastModifiedTime(file, NOFOLLOW_LINKS).toInstant().truncatedTo(ChronoUnit.SECONDS);
    Duration left = Duration.between(Instant.now(), second.plus(RACY));
    if (!left.isNegative() && left.compareTo(RACY) <= 0) {
      Uninterruptibles.sleepUninterruptibly(left);
    }
  }

  /** Returns what has gone wrong, as the end of a sentence about each work tree. */
  Map<Path, String> faults() {
    return faults;
  }
}
