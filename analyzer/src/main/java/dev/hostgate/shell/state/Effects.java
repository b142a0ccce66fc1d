package dev.hostgate.shell.state;

import java.util.List;

/**
 * What a command has written so far. Unlike the rest of the state, it outlives a subshell.
 *
 * @param files by real path; one that is absent is as it is on the disk. A name with no folder is a
 *     file that was written in a folder that is not known.
 * @param replaced the earlier contents of files that were written more than once
 * @param streams what is left to read in pipes, heredocs and files opened for reading
 */
public record Effects(Table<Content> files, Table<Content> replaced, Table<Content> streams) {
  static final Effects NONE = new Effects(Table.empty(), Table.empty(), Table.empty());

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
    return new Effects(files.withSlot(path, contents), history, streams);
  }

  public Effects withStream(String name, List<Content> contents) {
    return new Effects(files, replaced, streams.withSlot(name, new Slot<>(contents, false)));
  }

  public Effects withoutStream(String name) {
    return new Effects(files, replaced, streams.without(name));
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
            streams.merge(other.streams, widen, Content::generalise));
    boolean same =
        merged.files == files && merged.replaced == replaced && merged.streams == streams;
    return same ? this : merged;
  }
}
