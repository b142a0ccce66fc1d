package dev.hostgate.sandbox.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hostgate.protocol.FileCall;
import dev.hostgate.protocol.FileCall.Operation;
import dev.hostgate.protocol.FileCall.Trait;
import dev.hostgate.protocol.FileDecision;
import dev.hostgate.sandbox.policy.GuardedFormat;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides on the renames and hard links of one run, which could make an open file a guarded one.
 */
final class GuardedMoves {
  /** Edits a file that git is about to rename to its index. */
  interface IndexEditor {
    void beforeRename(Path fresh, Path index) throws IOException;
  }

  private final SupervisedPaths paths;
  private final ChangeJudge judge;
  private final GuardedWrites writes;
  private final IndexEditor indexes;

  /** A rename of a folder that the launcher has been told to make, and that may have failed. */
  private @Nullable FileCall lastMove;

  GuardedMoves(
      SupervisedPaths paths, ChangeJudge judge, GuardedWrites writes, IndexEditor indexes) {
    this.paths = paths;
    this.judge = judge;
    this.writes = writes;
    this.indexes = indexes;
  }

  void followLastMove() {
    FileCall move = lastMove;
    lastMove = null;
    if (move != null && !Files.exists(Path.of(move.other()), NOFOLLOW_LINKS)) {
      writes.moved(Path.of(move.other()), Path.of(move.path()));
    }
  }

  /** A guarded file is copied, so that no descriptor or other name leads to it. */
  FileDecision moveFile(FileCall call, Path from, Path to) throws IOException {
    GuardedFormat source = writes.formatOfEntry(from);
    GuardedFormat target =
        judge.formatOfEntry(to, Files.isSymbolicLink(from) || Files.isSymbolicLink(to));
    if (source == null && target == null) {
      return movePlainFile(call, from, to);
    } else if (call.is(Trait.EXCHANGES)) {
      return FileDecision.INVALID;
    }
    FileContent content = writes.read(from);
    if (content == null) {
      return FileDecision.NO_SUCH_FILE;
    } else if ((call.operation() == Operation.LINK || call.is(Trait.EXCLUSIVE))
        && writes.exists(to)) {
      return FileDecision.EXISTS;
    } else if (Files.isDirectory(to, NOFOLLOW_LINKS)) {
      return FileDecision.IS_FOLDER;
    } else if (from.equals(to)) {
      return FileDecision.DONE;
    } else if (target == null && content.link()) {
      return FileDecision.CROSS_DEVICE;
    }
    if (target == null) {
      TrackedFiles.replace(to, content);
    } else {
      writes.write(to, target, content, call.program());
    }
    if (call.operation() == Operation.RENAME && source != null) {
      writes.write(from, source, null, call.program());
    } else if (call.operation() == Operation.RENAME) {
      try (NoFollowFile file = NoFollowFile.at(from)) {
        file.delete();
      }
    }
    return FileDecision.DONE;
  }

  /** Another command could put a link or a folder at the old name, unless that is guarded too. */
  private FileDecision movePlainFile(FileCall call, Path from, Path to) throws IOException {
    boolean staysAmongItsKind =
        judge.positionOf(from) == judge.positionOf(to)
            && !paths.isPinned(to)
            && !SupervisedPaths.folded(to).endsWith("/hooks");
    if ((judge.decidesOnGuarding(to) && !staysAmongItsKind)
        || (call.is(Trait.EXCHANGES)
            && (judge.decidesOnGuarding(from) || judge.decidesOnGuarding(to)))) {
      return copyInstead(call, from, to);
    }
    if (call.operation() == Operation.RENAME && to.endsWith("index")) {
      indexes.beforeRename(from, to);
    }
    return FileDecision.PROCEED;
  }

  private FileDecision copyInstead(FileCall call, Path from, Path to) throws IOException {
    if (call.operation() == Operation.LINK
        || call.is(Trait.EXCHANGES)
        || !NoFollowFile.isReadable(from)) {
      return Files.exists(from, NOFOLLOW_LINKS)
          ? FileDecision.CROSS_DEVICE
          : FileDecision.NO_SUCH_FILE;
    } else if (call.is(Trait.EXCLUSIVE) && Files.exists(to, NOFOLLOW_LINKS)) {
      return FileDecision.EXISTS;
    } else if (Files.isDirectory(to, NOFOLLOW_LINKS)) {
      return FileDecision.IS_FOLDER;
    }
    try (NoFollowFile file = NoFollowFile.at(from)) {
      FileContent content = file.read();
      if (content == null || content.link()) {
        return FileDecision.CROSS_DEVICE;
      }
      TrackedFiles.replace(to, content);
      file.delete();
    }
    return FileDecision.DONE;
  }

  /** A folder moves as a whole only if that changes nothing about what is guarded in it. */
  FileDecision moveFolder(FileCall call, Path from, Path to) throws IOException {
    if (call.operation() == Operation.LINK) {
      return FileDecision.NOT_PERMITTED;
    } else if (call.is(Trait.EXCLUSIVE) && Files.exists(to, NOFOLLOW_LINKS)) {
      return FileDecision.EXISTS;
    } else if (paths.isFixed(from) || (paths.isFixed(to) && Files.exists(to))) {
      return FileDecision.BUSY;
    } else if (!keepsGuarding(from, to)
        || (call.is(Trait.EXCHANGES)
            && (!keepsGuarding(to, from)
                || writes.hasChangedIn(from)
                || writes.hasChangedIn(to)))) {
      return FileDecision.CROSS_DEVICE;
    }
    lastMove = call;
    return FileDecision.PROCEED;
  }

  private boolean keepsGuarding(Path from, Path to) throws IOException {
    GuardedNames.Position source = judge.positionOf(from);
    GuardedNames.Position target = judge.positionOf(to);
    Path oldFolder = from.resolveSibling("");
    Path newFolder = to.resolveSibling("");
    if (!Objects.equals(
        GuardedNames.gitFolderAround(oldFolder), GuardedNames.gitFolderAround(newFolder))) {
      return false;
    } else if (target == GuardedNames.Position.GIT_FOLDER) {
      // Rules for a git folder are made from what it says, and it has been out of their sight.
      return source == target
          && paths.guardedBelow(to).stream().allMatch(path -> GuardedNames.formatOf(path) != null)
          && ((!paths.isPinned(to) && !SupervisedPaths.folded(to).endsWith("/.git"))
              || judge.dependsOnNoOtherFile(from));
    } else if (paths.isPinned(to)
        || (target != null
            && (target != source || target != GuardedNames.Position.AMONG_INSTRUCTIONS))) {
      return false;
    }
    boolean sameSurroundings =
        source == null
            && !paths.isPinned(from)
            && oldFolder.equals(newFolder)
            && GuardedNames.isInPackage(from) == GuardedNames.isInPackage(to);
    return sameSurroundings || allMayMove(from, to);
  }

  private boolean allMayMove(Path from, Path to) throws IOException {
    try (Stream<Path> all = Files.walk(from)) {
      for (Path path : (Iterable<Path>) all::iterator) {
        if (!Files.isDirectory(path, NOFOLLOW_LINKS)
            && !mayMove(path, to.resolve(from.relativize(path)))) {
          return false;
        }
      }
      return true;
    } catch (UncheckedIOException | NoSuchFileException | AccessDeniedException cannotBeSearched) {
      return false;
    }
  }

  /** Tells whether nothing unjudged becomes guarded by the move, and no restriction is lost. */
  private boolean mayMove(Path from, Path to) throws IOException {
    boolean link = Files.isSymbolicLink(from);
    GuardedFormat before = judge.formatOfEntry(from, link);
    GuardedFormat after = judge.formatOfEntry(to, link);
    if (after == GuardedFormat.GIT_POINTER) {
      FileContent pointer = writes.read(from);
      return pointer == null || (!link && new GitPointers(paths).mayMoveTo(to, pointer.text()));
    }
    return (after == null || after == before)
        && (before == null || judge.mayBeRemovedUnread(from, before));
  }
}
