package dev.hostgate.sandbox.guard;

import java.time.temporal.ChronoUnit;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import dev.hostgate.sandbox.guard.index.GitIndexFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.time.Duration;
import java.nio.file.Files;
import java.io.IOException;
import java.time.Instant;
import com.google.common.collect.Iterables;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.Set;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
/**
 * Keeps a commit from reverting a held change. After {@code git switch}, the index has the new
 * content while the file still has the old, which git would take for the user's edit. So git is told
 * to pass over the file, for as long as the index has just what is held.
 */
final class TrackedFiles {
  /** git compares a file by content if the index was written in the same second. */
  private static final Duration RACY = Duration.ofMillis(1020);

  private final HeldChanges store;
  private final Predicate<Path> writable;
  private final Map<Path, String> faults = new LinkedHashMap<>();

  /** The files that git still passes over, although their change is no longer held as it was. */
  private final Set<Path> released = new LinkedHashSet<>();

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
    for (HeldChange stored : store.list().changes()) {
      if (stored.id().equals(change.id()) && stored.inIndex()) {
        released.add(stored.file());
      }
    }
  }

  /** Discards the earlier changes to a file that is being written anew, if git has their content. */
  void supersede(Path file, @Nullable HeldChange own) throws IOException {
    for (HeldChange change : store.list().changes()) {
      if (change.file().equals(file) && change.inIndex() && (own == null || !own.id().equals(change.id()))) {
        released.add(file);
        store.discard(change);
      }
    }
  }

  /** Edits a file that git is about to rename to its index. */
  void beforeRename(Path fresh, Path index) {
    trees(List.of()).forEach((tree, changes) -> {
      if (tree.index().equals(index)) {
        update(tree, changes, List.of(), fresh);
      }
    });
  }

  /**
   * Brings every index up to date that may be changed.
   *
   * @param applied files for which git has noted the stat data of a draft
   */
  void updateAll(List<Path> applied) {
    trees(applied).forEach((tree, changes) -> update(tree, changes, applied, null));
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

  private void update(WorkTree tree, List<HeldChange> changes, List<Path> applied, @Nullable Path fresh) {
    List<Path> freed = released.stream().filter(file -> isIn(tree, file)).toList();
    WorkTree.Edit edit =
        index -> {
          boolean changed = false;
          for (Path file : freed) {
            changed |= unskip(index, tree.nameOf(file));
          }
          for (Path file : applied) {
            changed |= file.startsWith(tree.top()) && refresh(index, tree.nameOf(file), file);
          }
          return protect(index, tree, changes, fresh == null) || changed;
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
      faults.remove(tree.top());
    } catch (IOException e) {
      if (!changes.isEmpty() || !freed.isEmpty()) {
        faults.put(tree.top(), "has an index that cannot be edited (" + Causes.of(e) + "), so a commit could revert a held change");
      }
    }
  }

  static void replace(Path path, @Nullable FileContent content) throws IOException {
    if (content != null) {
      try (MachineFile file = MachineFile.at(path)) {
        file.replace(content, null);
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
    FileContent content = index.tracks(name) && !index.isSkipped(name) ? MachineFile.read(file) : null;
    boolean same = content != null && index.hasContent(name, content.bytes());
    if (same) {
      index.copyStat(name, file);
    }
    return same;
  }

  /** While the command runs, the stat data in the index are those of the draft that it sees. */
  private boolean protect(GitIndexFile index, WorkTree tree, List<HeldChange> changes, boolean ended) throws IOException {
    byte[] before = index.bytes();
    List<HeldChange> staged = new ArrayList<>();
    for (HeldChange change : changes) {
      String name = tree.nameOf(change.file());
      FileContent after = store.contents(change).after();
      boolean inIndex = after == null ? !index.tracks(name) : index.hasContent(name, after.bytes());
      if (inIndex) {
        staged.add(change);
      } else if (change.inIndex()) {
        unskip(index, name);
      }
      if (change.removal()) {
        tree.setExcluded(change.file(), inIndex);
      }
      if (inIndex != change.inIndex()) {
        store.update(change.withInIndex(inIndex));
      }
    }
    for (HeldChange change : staged) {
      String name = tree.nameOf(change.file());
      index.skip(name);
      if (ended && index.tracks(name) && Files.exists(change.file(), NOFOLLOW_LINKS)) {
        awaitNextSecond(change.file());
        // Then git lets a later switch replace the file.
        index.copyStat(name, change.file());
      }
    }
    return !Arrays.equals(before, index.bytes());
  }

  private static void awaitNextSecond(Path file) throws IOException {
    Instant second = Files.getLastModifiedTime(file, NOFOLLOW_LINKS).toInstant().truncatedTo(ChronoUnit.SECONDS);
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
