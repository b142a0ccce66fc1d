package dev.hostgate.shell.state;

import dev.hostgate.program.Rewrite;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a command has written so far. Unlike the rest of the state, it outlives a subshell.
 *
 * @param files by real path; one that is absent is as it is on the disk. A name with no folder is a
 *     file that was written in a folder that is not known.
 * @param replaced the earlier contents of files that were written more than once
 * @param streams what is left to read in pipes, heredocs and files opened for reading
 * @param rewrites by folder, the changes to files that are not in {@code files}
 * @param marks notes on paths
 */
public record Effects(
    Table<Content> files,
    Table<Content> replaced,
    Table<Content> streams,
    Table<Rewrite> rewrites,
    Table<Boolean> marks) {
  static final Effects NONE =
      new Effects(Table.empty(), Table.empty(), Table.empty(), Table.empty(), Table.empty());

  private static final String CONFIRMED = "confirmed";

  /** Sets a file's contents, and remembers the old ones if {@code keepOld}. */
  public Effects withFile(String path, Slot<Content> contents, boolean keepOld) {
    Slot<Content> old = files.get(path);
    Table<Content> history = replaced;
    if (keepOld && old != null) {
      Slot<Content> older = replaced.get(path);
      history =
          replaced.withSlot(
              path, older == null ? old : older.merge(old, false, Content::generalise));
    }
    return new Effects(
        files.withSlot(path, contents),
        history,
        streams,
        rewrites,
        marks.isEmpty() ? marks : marks.without(markName(path, CONFIRMED)));
  }

  /** Sets a file's contents, and says that it can hold nothing else. */
  public Effects withConfirmedFile(String path, List<Content> contents) {
    return new Effects(
            files.withSlot(path, new Slot<>(contents, false)), replaced, streams, rewrites, marks)
        .withMark(path, CONFIRMED);
  }

  /** Tells whether the last write to a file is certain to have been made. */
  public boolean isConfirmed(String path) {
    Slot<Boolean> mark = marks.get(markName(path, CONFIRMED));
    return mark != null && !mark.mayBeAbsent();
  }

  public Effects withMark(String path, String note) {
    return new Effects(files, replaced, streams, rewrites, marks.with(markName(path, note), true));
  }

  public boolean hasMark(String path, String note) {
    return marks.get(markName(path, note)) != null;
  }

  private static String markName(String path, String note) {
    return path + "//" + note;
  }

  public Effects withRewrite(String folder, Rewrite rewrite) {
    Slot<Rewrite> old = rewrites.get(folder);
    List<Rewrite> all = Slot.union(old == null ? List.of() : old.values(), List.of(rewrite));
    Slot<Rewrite> slot = new Slot<>(all.size() > Slot.MAX_VALUES ? generalise(all) : all, false);
    return new Effects(files, replaced, streams, rewrites.withSlot(folder, slot), marks);
  }

  /** A loop repeats the same few rewrites, so only a long list needs to be cut short. */
  private static List<Rewrite> generalise(List<Rewrite> all) {
    Rewrite anything = new Rewrite.Anything();
    return all.size() > Slot.MAX_VALUES || all.contains(anything)
        ? Slot.union(List.of(anything), all.subList(0, Math.min(all.size(), Slot.MAX_VALUES - 1)))
        : all;
  }

  public Effects withStream(String name, List<Content> contents) {
    return new Effects(
        files, replaced, streams.withSlot(name, new Slot<>(contents, false)), rewrites, marks);
  }

  public Effects withoutStream(String name) {
    return new Effects(files, replaced, streams.without(name), rewrites, marks);
  }

  /** Returns effects that cover both; these very ones if they do already. */
  @SuppressWarnings("ReferenceEquality") // Identity says "unchanged" at no cost.
  public Effects merge(Effects other, boolean widen) {
    if (this == other) {
      return this;
    }
    Effects merged =
        new Effects(
            files.merge(other.files, widen, Content::generalise),
            replaced.merge(other.replaced, widen, Content::generalise),
            streams.merge(other.streams, widen, Content::generalise),
            rewrites.merge(other.rewrites, widen, Effects::generalise),
            marks.merge(other.marks, widen, UnaryOperator.identity()));
    boolean same =
        merged.files == files
            && merged.replaced == replaced
            && merged.streams == streams
            && merged.rewrites == rewrites
            && merged.marks == marks;
    return same ? this : merged;
  }
}
