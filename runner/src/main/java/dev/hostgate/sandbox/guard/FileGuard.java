package dev.hostgate.sandbox.guard;

import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import dev.hostgate.protocol.FileCall;
import dev.hostgate.protocol.FileDecision;
import dev.hostgate.protocol.FileRule;
import java.nio.file.Files;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.sandbox.GuardedFormat;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;
import dev.hostgate.settings.Places;
import dev.hostgate.protocol.SandboxProcess;
import java.util.stream.Stream;
import dev.hostgate.sandbox.SupervisedPaths;
import java.io.UncheckedIOException;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import dev.hostgate.protocol.FileCall.Operation;
import dev.hostgate.protocol.FileCall.Trait;

/** Decides on the calls of one run that may change a guarded file, or move one. */
public final class FileGuard {
  private static final int OWNER_ENTERS_AND_LISTS = 0500;

  private final SupervisedPaths paths;
  private final ChangeJudge judge;
  private final TrackedFiles tracked;
  private final HiddenTrackedFiles hidden;
  private final GuardedWrites writes;
  private final Drafts drafts;
  private final Map<Path, String> faults = new LinkedHashMap<>();
  private final ConfigLocks locks = new ConfigLocks();
  private @Nullable Path lastCopy;
  private @Nullable SandboxProcess process;

  /** A rename of a folder that the launcher has been told to make, and that may have failed. */
  private @Nullable FileCall lastMove;

  public FileGuard(Gatekeeper gate, SupervisedPaths paths) {
    Places places = gate.places();
    this.paths = paths;
    judge = new ChangeJudge(paths, gate.sandbox().allowGitConfig().value());
    drafts = new Drafts(places.stateFolder());
    tracked = new TrackedFiles(new HeldChanges(places.stateFolder()), paths::isSupervised);
    hidden = new HiddenTrackedFiles(paths, drafts);
    writes = new GuardedWrites(places, judge, tracked, (draft, file) -> requireNonNull(process).show(draft, file));
  }

  /** Returns all that the launcher must know. */
  public List<FileRule> rules() {
    List<FileRule> rules = new ArrayList<>(paths.rules());
    for (String pattern : GuardedNames.PATTERNS) {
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
    if (!call.hasTextPaths()) {
      return call.is(Trait.MATCHES_RULE) ? FileDecision.INVALID : null;
    }
    Path path = Path.of(call.path());
    try {
      followLastMove();
      if (call.operation() == Operation.CLOSED) {
        writes.closed(path);
        return FileDecision.DONE;
      } else if (call.operation() == Operation.READ) {
        return read(path);
      }
      return call.supervised() ? change(call, path) : useHidden(call, path);
    } catch (AccessDeniedException e) {
      return FileDecision.ACCESS_DENIED;
    } catch (IOException e) {
      faults.put(path, "could not be written: " + Causes.of(e));
      return FileDecision.INPUT_OUTPUT_ERROR;
    }
  }

  private void followLastMove() {
    FileCall move = lastMove;
    lastMove = null;
    if (move != null && !Files.exists(Path.of(move.other()), NOFOLLOW_LINKS)) {
      writes.moved(Path.of(move.other()), Path.of(move.path()));
    }
  }

  private @Nullable FileDecision read(Path path) throws IOException {
    Path copy = null;
    if (hidden.indexes().contains(path)) {
      try {
        copy = hidden.substituteFor(path);
      } catch (IOException e) {
        faults.put(path, "cannot be edited (" + Causes.of(e) + "), so git takes hidden files for changed");
      }
    } else if (paths.mayBeNew(path) && Files.isRegularFile(path) && paths.mayBeNew(path.toRealPath())) {
      // Landlock has no rule for what was missing at the start. The launcher's descriptor could be
      // opened again for writing, so that of a guarded file leads to a copy.
      Path real = path.toRealPath();
      FileContent guarded = judge.formatOf(real) == null ? null : writes.read(real);
      if (guarded == null) {
        return judge.formatOf(real) == null ? FileDecision.proceedOn(real) : FileDecision.NO_SUCH_FILE;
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
    return call.operation() == Operation.OPEN && call.is(Trait.EXCLUSIVE) ? open(call, path, GuardedFormat.HIDDEN) : null;
  }

  private FileDecision change(FileCall call, Path path) throws IOException {
    boolean hasSource = call.operation() == Operation.RENAME || call.operation() == Operation.LINK;
    if (isOthers(call, path) || (hasSource && isOthers(call, Path.of(call.other())))) {
      return FileDecision.ACCESS_DENIED;
    }
    GuardedFormat format = judge.formatOf(path);
    return switch (call.operation()) {
      case RENAME, LINK -> call.is(Trait.OF_FOLDER) ? moveFolder(call, Path.of(call.other()), path) : moveFile(call, Path.of(call.other()), path);
      case SYMLINK -> makeLink(call, path);
      case UNLINK -> call.is(Trait.OF_FOLDER) ? FileDecision.IS_FOLDER : remove(path, call.program());
      case REMOVE_FOLDER -> paths.isRoot(path) && paths.isFixed(path) ? FileDecision.BUSY : FileDecision.PROCEED;
      case MAKE_NODE, BIND -> format != null || decidesOnGuarding(path) ? FileDecision.NOT_PERMITTED : FileDecision.PROCEED;
      default -> call.is(Trait.OF_FOLDER) ? changeFolder(call, path) : format == null ? FileDecision.PROCEED : changeFile(call, path, format);
    };
  }

  /** Tells whether a program outside is about to rename this file to a guarded one. */
  private boolean isOthers(FileCall call, Path path) {
    boolean replacement = SupervisedPaths.folded(path).matches("(?s).*/\\" + GuardedNames.REPLACEMENT + "\\p{XDigit}+(\\.tmp)?");
    return replacement || (GuardedNames.isConfigLock(path) && !locks.permit(call, path));
  }

  private boolean decidesOnGuarding(Path path) {
    return paths.isPinned(path) || judge.positionOf(path) != null;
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
    return call.operation() == Operation.SET_MODE ? FileDecision.NOT_PERMITTED : FileDecision.UNSUPPORTED;
  }

  private FileDecision changeFile(FileCall call, Path file, GuardedFormat format) throws IOException {
    switch (call.operation()) {
      case OPEN, TRUNCATE:
        return open(call, file, format);
      case SET_MODE:
        FileContent content = writes.read(file);
        if (content == null || content.link()) {
          return content == null ? FileDecision.NO_SUCH_FILE : FileDecision.UNSUPPORTED;
        }
        if (!content.equals(content.withMode(call.mode()))) {
          writes.write(file, format, content.withMode(call.mode()), call.program());
        }
        return FileDecision.DONE;
      case SET_ATTRIBUTE:
        // An access list would change the mode.
        return FileDecision.UNSUPPORTED;
      default:
        Path draft = writes.draftOf(file);
        return draft == null ? FileDecision.PROCEED : FileDecision.proceedOn(draft);
    }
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

  /** Returns null if neither the file nor its being a link is guarded. */
  private @Nullable GuardedFormat formatOfEntry(Path path, boolean link) {
    GuardedFormat format = judge.formatOf(path);
    return format == null && link && decidesOnGuarding(path) ? GuardedFormat.LINK : format;
  }

  private @Nullable GuardedFormat formatOfEntry(Path path) {
    return formatOfEntry(path, Files.isSymbolicLink(path) || writes.hasChanged(path));
  }

  private FileDecision makeLink(FileCall call, Path path) throws IOException {
    GuardedFormat format = formatOfEntry(path, true);
    if (format == null) {
      return FileDecision.PROCEED;
    } else if (writes.exists(path)) {
      return FileDecision.EXISTS;
    }
    writes.write(path, format, FileContent.linkTo(call.other()), call.program());
    return FileDecision.DONE;
  }

  private FileDecision remove(Path path, String program) throws IOException {
    GuardedFormat format = formatOfEntry(path);
    if (format == null) {
      return FileDecision.PROCEED;
    } else if (!writes.exists(path)) {
      // A file whose removal is held can still be seen.
      return Files.exists(path, NOFOLLOW_LINKS) ? FileDecision.DONE : FileDecision.NO_SUCH_FILE;
    } else if (!writes.hasChanged(path) && judge.mayBeRemovedUnread(path, format) && !isReadable(path)) {
      return FileDecision.PROCEED;
    }
    writes.write(path, format, null, program);
    return FileDecision.DONE;
  }

  private static boolean isReadable(Path file) {
    return Files.isSymbolicLink(file) || (Files.isRegularFile(file) && Files.isReadable(file) && file.toFile().length() <= MachineFile.MAX_BYTES);
  }

  /** A guarded file is copied, so that no descriptor or other name leads to it. */
  private FileDecision moveFile(FileCall call, Path from, Path to) throws IOException {
    GuardedFormat source = formatOfEntry(from);
    GuardedFormat target = formatOfEntry(to, Files.isSymbolicLink(from) || Files.isSymbolicLink(to));
    if (source == null && target == null) {
      return movePlainFile(call, from, to);
    } else if (call.is(Trait.EXCHANGES)) {
      return FileDecision.INVALID;
    }
    FileContent content = writes.read(from);
    if (content == null) {
      return FileDecision.NO_SUCH_FILE;
    } else if ((call.operation() == Operation.LINK || call.is(Trait.EXCLUSIVE)) && writes.exists(to)) {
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
      try (MachineFile file = MachineFile.at(from)) {
        file.delete();
      }
    }
    return FileDecision.DONE;
  }

  /** Another command could put a link or a folder at the old name, unless that is guarded too. */
  private FileDecision movePlainFile(FileCall call, Path from, Path to) throws IOException {
    boolean staysAmongItsKind = judge.positionOf(from) == judge.positionOf(to) && !paths.isPinned(to) && !SupervisedPaths.folded(to).endsWith("/hooks");
    if ((decidesOnGuarding(to) && !staysAmongItsKind) || (call.is(Trait.EXCHANGES) && (decidesOnGuarding(from) || decidesOnGuarding(to)))) {
      return copyInstead(call, from, to);
    }
    if (call.operation() == Operation.RENAME && to.endsWith("index")) {
      hidden.beforeRename(from, to);
      tracked.beforeRename(from, to);
    }
    return FileDecision.PROCEED;
  }

  private FileDecision copyInstead(FileCall call, Path from, Path to) throws IOException {
    if (call.operation() == Operation.LINK || call.is(Trait.EXCHANGES) || !isReadable(from)) {
      return Files.exists(from, NOFOLLOW_LINKS) ? FileDecision.CROSS_DEVICE : FileDecision.NO_SUCH_FILE;
    } else if (call.is(Trait.EXCLUSIVE) && Files.exists(to, NOFOLLOW_LINKS)) {
      return FileDecision.EXISTS;
    } else if (Files.isDirectory(to, NOFOLLOW_LINKS)) {
      return FileDecision.IS_FOLDER;
    }
    try (MachineFile file = MachineFile.at(from)) {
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
  private FileDecision moveFolder(FileCall call, Path from, Path to) throws IOException {
    if (call.operation() == Operation.LINK) {
      return FileDecision.NOT_PERMITTED;
    } else if (call.is(Trait.EXCLUSIVE) && Files.exists(to, NOFOLLOW_LINKS)) {
      return FileDecision.EXISTS;
    } else if (paths.isFixed(from) || (paths.isFixed(to) && Files.exists(to))) {
      return FileDecision.BUSY;
    } else if (!keepsGuarding(from, to) || (call.is(Trait.EXCHANGES) && (!keepsGuarding(to, from) || writes.hasChangedIn(from) || writes.hasChangedIn(to)))) {
      return FileDecision.CROSS_DEVICE;
    }
    lastMove = call;
    return FileDecision.PROCEED;
  }

  private boolean keepsGuarding(Path from, Path to) throws IOException {
    GuardedNames.Position source = judge.positionOf(from);
    GuardedNames.Position target = judge.positionOf(to);
    if (source == GuardedNames.Position.GIT_FOLDER && target != null) {
      return GuardedNames.isGitFolder(to) && !Files.exists(from.resolve("config.lock"), NOFOLLOW_LINKS);
    } else if (target != null || paths.isPinned(to)) {
      return source == target && source == GuardedNames.Position.AMONG_INSTRUCTIONS && !paths.isPinned(to);
    } else if (source != null || paths.isPinned(from) || GuardedNames.isInPackage(from) != GuardedNames.isInPackage(to)) {
      try (Stream<Path> all = Files.walk(from)) {
        return all.allMatch(path -> mayMove(path, to.resolve(from.relativize(path))));
      } catch (UncheckedIOException e) {
        return false;
      }
    }
    return true;
  }

  /** Tells whether nothing unjudged becomes guarded by the move, and no restriction is lost. */
  private boolean mayMove(Path from, Path to) {
    boolean folder = Files.isDirectory(from, NOFOLLOW_LINKS);
    boolean link = Files.isSymbolicLink(from);
    GuardedFormat before = folder ? null : formatOfEntry(from, link);
    GuardedFormat after = folder ? null : formatOfEntry(to, link);
    return before == null ? after == null : judge.mayBeRemovedUnread(from, before);
  }

  /** Ends the run, and returns the changes that it leaves held. */
  public List<HeldChange> finish() {
    discardLastCopy();
    followLastMove();
    writes.finish();
    tracked.updateAll(writes.applied(), writes.held());
    return writes.held();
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
