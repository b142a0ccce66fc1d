package dev.hostgate.sandbox.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.FileCall;
import dev.hostgate.protocol.FileCall.Operation;
import dev.hostgate.protocol.FileCall.Trait;
import dev.hostgate.protocol.FileDecision;
import dev.hostgate.protocol.FileRule;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.sandbox.policy.GuardedFormat;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import dev.hostgate.settings.HostgatePaths;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides on the calls of one run that may change a guarded file, or move one. */
public final class FileGuard {
  private static final int OWNER_ENTERS_AND_LISTS = 0500;

  private final SupervisedPaths paths;
  private final ChangeJudge judge;
  private final TrackedFiles tracked;
  private final HiddenTrackedFiles hidden;
  private final GuardedWrites writes;
  private final GuardedMoves moves;
  private final DraftFiles drafts;
  private final Map<Path, String> faults = new LinkedHashMap<>();
  private final ConfigLocks locks = new ConfigLocks();
  private @Nullable Path lastCopy;
  private @Nullable SandboxProcess process;

  public FileGuard(PolicyContext policyContext, SupervisedPaths paths) {
    HostgatePaths hostgatePaths = policyContext.hostgatePaths();
    this.paths = paths;
    judge = new ChangeJudge(paths, policyContext);
    drafts = new DraftFiles(hostgatePaths.stateFolder());
    tracked = new TrackedFiles(new HeldChanges(hostgatePaths.stateFolder()), paths::isSupervised);
    hidden = new HiddenTrackedFiles(paths, drafts);
    writes =
        new GuardedWrites(
            hostgatePaths,
            judge,
            tracked,
            (draft, file) -> requireNonNull(process).mountOver(draft, file));
    moves = new GuardedMoves(paths, judge, writes, this::beforeIndexIsReplaced);
  }

  /** Returns all that the launcher must know. */
  public List<FileRule> rules() {
    List<FileRule> rules = new ArrayList<>(paths.rules());
    for (String pattern : judge.patterns()) {
      rules.add(new FileRule(FileRule.Kind.GUARDED_PATTERN, pattern));
    }
    rules.add(new FileRule(FileRule.Kind.WATCHED_PATTERN, "*.git/index"));
    hidden.indexes().forEach(index -> rules.add(FileRule.readsOf(index)));
    return rules;
  }

  public void watch(SandboxProcess sandbox) {
    process = sandbox;
  }

  /** Returns null if the call has nothing to do with a guarded file. */
  public @Nullable FileDecision decide(FileCall call) {
    // Names that are not UTF-8 arrive changed. A folder with one is moved only if they tell enough.
    boolean movesFolder =
        call.supervised() && call.operation() == Operation.RENAME && call.is(Trait.OF_FOLDER);
    if (!call.hasTextPaths() && (call.is(Trait.MATCHES_RULE) || !movesFolder)) {
      return call.is(Trait.MATCHES_RULE) ? FileDecision.INVALID : null;
    }
    Path path = Path.of(call.path());
    try {
      moves.followLastMove();
      if (call.operation() == Operation.CLOSED) {
        writes.closed(path);
        return FileDecision.DONE;
      } else if (call.operation() == Operation.READ) {
        return read(path);
      } else if (!call.supervised()
          && call.operation() == Operation.RENAME
          && paths.isSupervised(Path.of(call.other()))) {
        return paths.isFixed(Path.of(call.other())) ? FileDecision.BUSY : FileDecision.CROSS_DEVICE;
      }
      return call.supervised() ? change(call, path) : useHidden(call, path);
    } catch (AccessDeniedException e) {
      return FileDecision.ACCESS_DENIED;
    } catch (IOException e) {
      faults.put(path, "could not be written: " + FailureMessages.of(e));
      return FileDecision.INPUT_OUTPUT_ERROR;
    }
  }

  private @Nullable FileDecision read(Path path) throws IOException {
    Path copy = null;
    if (hidden.indexes().contains(path)) {
      try {
        copy = hidden.substituteFor(path);
      } catch (IOException e) {
        faults.put(
            path,
            "cannot be edited ("
                + FailureMessages.of(e)
                + "), so git takes hidden files for changed");
      }
    } else if (paths.mayBeNew(path)
        && Files.isRegularFile(path)
        && paths.mayBeNew(path.toRealPath())) {
      // Landlock has no rule for what was missing at the start. The launcher's descriptor could be
      // opened again for writing, so that of a guarded file leads to a copy.
      Path real = path.toRealPath();
      FileContent guarded = judge.formatOf(real) == null ? null : writes.read(real);
      if (guarded == null) {
        return judge.formatOf(real) == null
            ? FileDecision.proceedOn(real)
            : FileDecision.NO_SUCH_FILE;
      }
      copy = drafts.create(guarded);
    }
    if (copy == null) {
      return null;
    }
    discardLastCopy();
    lastCopy = copy;
    return FileDecision.proceedOn(copy);
  }

  private void discardLastCopy() {
    if (lastCopy != null) {
      lastCopy.toFile().delete();
    }
  }

  /** git replaces a tracked file by removing it and making it anew. */
  private @Nullable FileDecision useHidden(FileCall call, Path path) throws IOException {
    if (!hidden.isTracked(path) || !call.program().equals("git")) {
      return null;
    } else if (call.operation() == Operation.UNLINK) {
      writes.write(path, GuardedFormat.HIDDEN, null, call.program());
      return FileDecision.DONE;
    }
    return call.operation() == Operation.OPEN && call.is(Trait.EXCLUSIVE)
        ? open(call, path, GuardedFormat.HIDDEN)
        : null;
  }

  private FileDecision change(FileCall call, Path path) throws IOException {
    boolean hasSource = call.operation() == Operation.RENAME || call.operation() == Operation.LINK;
    if (isForbidden(call, path) || (hasSource && isForbidden(call, Path.of(call.other())))) {
      return FileDecision.ACCESS_DENIED;
    }
    GuardedFormat format = judge.formatOf(path);
    return switch (call.operation()) {
      case RENAME, LINK ->
          call.is(Trait.OF_FOLDER)
              ? moves.moveFolder(call, Path.of(call.other()), path)
              : moves.moveFile(call, Path.of(call.other()), path);
      case SYMLINK -> makeLink(call, path);
      case UNLINK ->
          call.is(Trait.OF_FOLDER) ? FileDecision.IS_FOLDER : remove(path, call.program());
      case REMOVE_FOLDER ->
          paths.isRoot(path) && paths.isFixed(path) ? FileDecision.BUSY : FileDecision.PROCEED;
      case MAKE_NODE, BIND ->
          format != null || judge.decidesOnGuarding(path)
              ? FileDecision.NOT_PERMITTED
              : FileDecision.PROCEED;
      default ->
          call.is(Trait.OF_FOLDER)
              ? changeFolder(call, path)
              : format == null ? FileDecision.PROCEED : changeFile(call, path, format);
    };
  }

  /** Tells whether a path is out of bounds, as one that is about to replace a guarded file. */
  private boolean isForbidden(FileCall call, Path path) {
    boolean replacement =
        SupervisedPaths.folded(path)
            .matches("(?s).*/\\" + GuardedNames.REPLACEMENT + "\\p{XDigit}+(\\.tmp)?");
    return replacement
        || !paths.isSupervised(path)
        || judge.isOtherSpelling(path)
        || (GuardedNames.isConfigLock(path) && !locks.permit(call, path));
  }

  /** Settings that cannot be reached no longer restrict. */
  private FileDecision changeFolder(FileCall call, Path folder) {
    boolean shuts =
        call.operation() == Operation.SET_MODE
            ? (call.mode() & OWNER_ENTERS_AND_LISTS) != OWNER_ENTERS_AND_LISTS
            : call.operation() == Operation.SET_ATTRIBUTE;
    if (!shuts || !paths.isPinned(folder)) {
      return FileDecision.PROCEED;
    }
    return call.operation() == Operation.SET_MODE
        ? FileDecision.NOT_PERMITTED
        : FileDecision.UNSUPPORTED;
  }

  private FileDecision changeFile(FileCall call, Path file, GuardedFormat format)
      throws IOException {
    return switch (call.operation()) {
      case OPEN, TRUNCATE -> open(call, file, format);
      case SET_MODE -> setMode(call, file, format);
      // An access list would change the mode.
      case SET_ATTRIBUTE -> FileDecision.UNSUPPORTED;
      default -> {
        Path draft = writes.draftOf(file);
        yield draft == null ? FileDecision.PROCEED : FileDecision.proceedOn(draft);
      }
    };
  }

  private FileDecision setMode(FileCall call, Path file, GuardedFormat format) throws IOException {
    FileContent content = writes.read(file);
    if (content == null || content.link()) {
      return content == null ? FileDecision.NO_SUCH_FILE : FileDecision.UNSUPPORTED;
    }
    if (!content.equals(content.withMode(call.mode()))) {
      writes.write(file, format, content.withMode(call.mode()), call.program());
    }
    return FileDecision.DONE;
  }

  private FileDecision open(FileCall call, Path file, GuardedFormat format) throws IOException {
    boolean exists = writes.exists(file);
    if (exists ? call.is(Trait.EXCLUSIVE) : !call.is(Trait.CREATES)) {
      return exists ? FileDecision.EXISTS : FileDecision.NO_SUCH_FILE;
    }
    if (exists && !writes.hasChanged(file) && !Files.isWritable(file)) {
      return FileDecision.ACCESS_DENIED;
    }
    return FileDecision.proceedOn(writes.open(file, format, call.mode(), call.program()));
  }

  private FileDecision makeLink(FileCall call, Path path) throws IOException {
    GuardedFormat format = judge.formatOfEntry(path, true);
    if (format == null) {
      return FileDecision.PROCEED;
    } else if (writes.exists(path)) {
      return FileDecision.EXISTS;
    }
    writes.write(path, format, FileContent.linkTo(call.other()), call.program());
    return FileDecision.DONE;
  }

  private FileDecision remove(Path path, String program) throws IOException {
    GuardedFormat format = writes.formatOfEntry(path);
    if (format == null) {
      return FileDecision.PROCEED;
    } else if (!writes.exists(path)) {
      // A file whose removal is held can still be seen.
      return Files.exists(path, NOFOLLOW_LINKS) ? FileDecision.DONE : FileDecision.NO_SUCH_FILE;
    } else if (!writes.hasChanged(path)
        && judge.mayBeRemovedUnread(path, format)
        && !NoFollowFile.isReadable(path)) {
      return FileDecision.PROCEED;
    }
    writes.write(path, format, null, program);
    return FileDecision.DONE;
  }

  private void beforeIndexIsReplaced(Path fresh, Path index) throws IOException {
    hidden.beforeRename(fresh, index);
    tracked.beforeRename(fresh, index);
  }

  /** Ends the run, and returns the changes that it leaves held. */
  public List<HeldChange> finish() {
    discardLastCopy();
    return complete(true);
  }

  /** The same while the run goes on, for the files that are not open. */
  public List<HeldChange> completeClosed() {
    return complete(false);
  }

  /** Does that if the call has completed a change. */
  public void completeAfter(FileCall call) {
    if (call.operation() == Operation.CLOSED
        || (call.operation() == Operation.RENAME && call.is(Trait.MATCHES_RULE))) {
      completeClosed();
    }
  }

  private List<HeldChange> complete(boolean ended) {
    moves.followLastMove();
    writes.complete(ended);
    tracked.updateAll(writes.applied(), writes.held());
    List<HeldChange> held = writes.held();
    writes.forgetCompleted();
    return held;
  }

  /** Returns a sentence for each thing that has gone wrong. */
  public List<String> faults() {
    List<String> sentences = new ArrayList<>(drafts.recover());
    for (Map<Path, String> some : List.of(faults, writes.faults(), tracked.faults())) {
      some.forEach((path, predicate) -> sentences.add(path + " " + predicate));
    }
    return sentences;
  }
}
