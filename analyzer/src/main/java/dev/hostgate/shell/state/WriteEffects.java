package dev.hostgate.shell.state;

import dev.hostgate.tool.api.TreeChange;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a command has written so far. Unlike the rest of the state, it outlives a subshell.
 *
 * @param files by real path; one that is absent is as it is on the disk. A name with no folder is a
 *     file that was written in a folder that is not known.
 * @param replaced the earlier contents of files that were written more than once
 * @param streams what is left to read in pipes, heredocs and files opened for reading
 * @param treeChanges by folder, the changes to files that are not in {@code files}
 * @param marks notes on paths
 */
public record WriteEffects(
    ValueTable<WrittenContent> files,
    ValueTable<WrittenContent> replaced,
    ValueTable<WrittenContent> streams,
    ValueTable<TreeChange> treeChanges,
    ValueTable<Boolean> marks) {
  static final WriteEffects NONE =
      new WriteEffects(
          ValueTable.empty(),
          ValueTable.empty(),
          ValueTable.empty(),
          ValueTable.empty(),
          ValueTable.empty());

  private static final String CONFIRMED = "confirmed";

  /** Sets a file's contents, and remembers the old ones if {@code keepOld}. */
  public WriteEffects withFile(
      String path, PossibleValues<WrittenContent> contents, boolean keepOld) {
    PossibleValues<WrittenContent> old = files.get(path);
    ValueTable<WrittenContent> history = replaced;
    if (keepOld && old != null) {
      PossibleValues<WrittenContent> older = replaced.get(path);
      history =
          replaced.withValues(
              path, older == null ? old : older.merge(old, false, WrittenContent::generalise));
    }
    return new WriteEffects(
        files.withValues(path, contents),
        history,
        streams,
        treeChanges,
        marks.isEmpty() ? marks : marks.without(markName(path, CONFIRMED)));
  }

  /** Sets a file's contents, and says that it can hold nothing else. */
  public WriteEffects withConfirmedFile(String path, List<WrittenContent> contents) {
    return new WriteEffects(
            files.withValues(path, new PossibleValues<>(contents, false)),
            replaced,
            streams,
            treeChanges,
            marks)
        .withMark(path, CONFIRMED);
  }

  /** Tells whether the last write to a file is certain to have been made. */
  public boolean isConfirmed(String path) {
    PossibleValues<Boolean> mark = marks.get(markName(path, CONFIRMED));
    return mark != null && !mark.mayBeAbsent();
  }

  public WriteEffects withMark(String path, String note) {
    return new WriteEffects(
        files, replaced, streams, treeChanges, marks.with(markName(path, note), true));
  }

  public boolean hasMark(String path, String note) {
    return marks.get(markName(path, note)) != null;
  }

  private static String markName(String path, String note) {
    return path + "//" + note;
  }

  public WriteEffects withTreeChange(String folder, TreeChange change) {
    PossibleValues<TreeChange> old = treeChanges.get(folder);
    List<TreeChange> all =
        PossibleValues.union(old == null ? List.of() : old.values(), List.of(change));
    PossibleValues<TreeChange> possible =
        new PossibleValues<>(all.size() > PossibleValues.MAX_VALUES ? generalise(all) : all, false);
    return new WriteEffects(
        files, replaced, streams, treeChanges.withValues(folder, possible), marks);
  }

  /** A loop repeats the same few changes, so only a long list needs to be cut short. */
  private static List<TreeChange> generalise(List<TreeChange> all) {
    TreeChange anything = new TreeChange.Anything();
    return all.size() > PossibleValues.MAX_VALUES || all.contains(anything)
        ? PossibleValues.union(
            List.of(anything), all.subList(0, Math.min(all.size(), PossibleValues.MAX_VALUES - 1)))
        : all;
  }

  public WriteEffects withStream(String name, List<WrittenContent> contents) {
    return new WriteEffects(
        files,
        replaced,
        streams.withValues(name, new PossibleValues<>(contents, false)),
        treeChanges,
        marks);
  }

  public WriteEffects withoutStream(String name) {
    return new WriteEffects(files, replaced, streams.without(name), treeChanges, marks);
  }

  /** Returns effects that cover both. If these do already, the same object is returned. */
  @SuppressWarnings("ReferenceEquality") // Identity is a cheap test for "unchanged".
  public WriteEffects merge(WriteEffects other, boolean widen) {
    if (this == other) {
      return this;
    }
    WriteEffects merged =
        new WriteEffects(
            files.merge(other.files, widen, WrittenContent::generalise),
            replaced.merge(other.replaced, widen, WrittenContent::generalise),
            streams.merge(other.streams, widen, WrittenContent::generalise),
            treeChanges.merge(other.treeChanges, widen, WriteEffects::generalise),
            marks.merge(other.marks, widen, UnaryOperator.identity()));
    boolean same =
        merged.files == files
            && merged.replaced == replaced
            && merged.streams == streams
            && merged.treeChanges == treeChanges
            && merged.marks == marks;
    return same ? this : merged;
  }
}
