package dev.hostgate.sandbox.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hostgate.sandbox.policy.GuardedFormat;
import dev.hostgate.settings.HostgatePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One command's changes to guarded files. A file that it opens for writing is a draft, mounted in
 * the sandbox over the real one. When the draft is closed, its content is applied or held.
 *
 * <p>A mount needs a file to lie on, so a new file is made empty at once, as the command asked. If
 * its content is held, it goes again: a script's when the command ends, since chmod usually comes
 * next, and any other's at once.
 */
final class GuardedWrites {
  private static final int NOT_EXECUTABLE = 0644;
  private static final Set<GuardedFormat> SCRIPTS =
      EnumSet.of(
          GuardedFormat.GIT_HOOK,
          GuardedFormat.HUSKY_SCRIPT,
          GuardedFormat.AGENT_CODE,
          GuardedFormat.GIT_HEAD);

  /** Mounts a draft in the sandbox. */
  interface View {
    void show(Path draft, Path file) throws IOException;
  }

  /** What this run knows of one file. */
  private static final class State {
    Path file;
    GuardedFormat format;
    String program = "";

    /** What the command has made of it, unless the draft is newer. Null if it has removed it. */
    @Nullable FileContent content;

    /** What was there before the command removed it. */
    @Nullable FileContent removed;

    @Nullable Path draft;
    @Nullable HeldChange held;
    boolean unjudged;
    boolean inPlace;

    /** Whether the real file is only there for the draft to lie on. */
    boolean standsEmpty;

    /** The real file's version when this run last saw it. */
    String version = "";

    /** Whether the draft is mounted. A mount vanishes when the file under it is replaced. */
    boolean shown;

    State(Path file, GuardedFormat format) {
      this.file = file;
      this.format = format;
    }
  }

  private final Path project;
  private final ChangeJudge judge;
  private final HeldChanges store;
  private final DraftFiles drafts;
  private final RemovedFiles removedFiles;
  private final TrackedFiles tracked;
  private final View view;
  private final Map<Path, State> states = new LinkedHashMap<>();

  /** A draft that has been superseded may still be open. */
  private final Map<Path, State> byDraft = new LinkedHashMap<>();

  private final Map<Path, String> faults = new LinkedHashMap<>();
  private boolean ended;

  GuardedWrites(HostgatePaths hostgatePaths, ChangeJudge judge, TrackedFiles tracked, View view) {
    this.project = hostgatePaths.project();
    this.judge = judge;
    this.tracked = tracked;
    this.view = view;
    store = new HeldChanges(hostgatePaths.stateFolder());
    drafts = new DraftFiles(hostgatePaths.stateFolder());
    removedFiles = new RemovedFiles(hostgatePaths.stateFolder());
  }

  /**
   * Returns null if the real file is what the command sees: never changed, or since changed
   * outside.
   */
  private @Nullable State current(Path file) throws IOException {
    State state = states.get(file);
    if (state == null) {
      return null;
    }
    try (NoFollowFile real = NoFollowFile.at(file)) {
      return real.version().equals(state.version) ? state : null;
    }
  }

  private State begin(Path file, GuardedFormat format, String program) throws IOException {
    State state = current(file);
    if (state == null) {
      state = new State(file, format);
      State outdated = states.put(file, state);
      // What was held before the change outside stays held.
      if (outdated != null && outdated.held != null) {
        states.put(file.resolve(outdated.held.id()), outdated);
      }
      try (NoFollowFile real = NoFollowFile.at(file)) {
        state.version = real.version();
        state.content =
            format == GuardedFormat.HIDDEN ? FileContent.empty(NOT_EXECUTABLE) : real.read();
      }
    }
    state.format = format;
    state.program = program;
    return state;
  }

  /** A link whose making is held is not on the disk. */
  @Nullable GuardedFormat formatOfEntry(Path path) {
    return judge.formatOfEntry(path, Files.isSymbolicLink(path) || hasChanged(path));
  }

  boolean hasChanged(Path file) {
    return states.containsKey(file);
  }

  boolean exists(Path file) throws IOException {
    State state = current(file);
    return state == null ? Files.exists(file, NOFOLLOW_LINKS) : state.content != null;
  }

  /** Returns what the command takes the file to be. */
  @Nullable FileContent read(Path file) throws IOException {
    State state = current(file);
    return state == null ? NoFollowFile.read(file) : contentOf(state);
  }

  private static @Nullable FileContent contentOf(State state) throws IOException {
    return state.draft == null ? state.content : DraftFiles.read(state.draft);
  }

  /** Returns the draft that the command sees in the file's place, if any. */
  @Nullable Path draftOf(Path file) throws IOException {
    State state = current(file);
    return state == null ? null : state.draft;
  }

  /** Returns the draft that is to be opened. {@code mode} is for a file that is missing. */
  Path open(Path file, GuardedFormat format, int mode, String program) throws IOException {
    State state = begin(file, format, program);
    if (state.draft == null) {
      // The launcher must be able to open a new file that is to be read-only.
      state.content = state.content == null ? FileContent.empty(mode | 0600) : state.content;
      addDraft(state, state.content);
    }
    state.unjudged = true;
    state.inPlace = true;
    show(state);
    return requireNonNull(state.draft);
  }

  private void addDraft(State state, FileContent content) throws IOException {
    state.draft = drafts.create(content);
    state.shown = false;
    byDraft.put(state.draft, state);
  }

  private void show(State state) throws IOException {
    Path draft = requireNonNull(state.draft);
    if (state.version.isEmpty() && state.format != GuardedFormat.HIDDEN) {
      try (NoFollowFile real = NoFollowFile.at(state.file)) {
        real.create(FileContent.empty(NOT_EXECUTABLE));
        state.version = real.version();
        state.standsEmpty = true;
      }
    }
    drafts.describe(
        draft, project, state.file, state.unjudged, state.standsEmpty ? state.version : "");
    if (!ended && state.format != GuardedFormat.HIDDEN && !state.shown) {
      view.show(draft, state.file);
      state.shown = true;
    }
  }

  /** Gives the file a whole new content. Null removes it. */
  void write(Path file, GuardedFormat format, @Nullable FileContent content, String program)
      throws IOException {
    State state = begin(file, format, program);
    state.inPlace =
        content != null
            && state.content != null
            && Arrays.equals(content.bytes(), state.content.bytes())
            && content.mode() != state.content.mode();
    if (content == null || content.link()) {
      abandonDraft(state);
    } else if (state.draft != null) {
      DraftFiles.write(state.draft, content);
    }
    settle(state, content);
  }

  /** Whoever still has it open now writes to a file that has no name. */
  private void abandonDraft(State state) throws IOException {
    if (state.draft != null) {
      byDraft.remove(state.draft);
      DraftFiles.discard(state.draft);
      state.draft = null;
    }
  }

  void closed(Path draft) {
    State state = byDraft.get(draft);
    try {
      if (state != null) {
        FileContent content = DraftFiles.read(draft);
        if (state.unjudged || !content.equals(state.content)) {
          settle(state, content);
        }
      }
    } catch (IOException e) {
      faults.put(
          state.file,
          "could not be written (%s); its content is in %s"
              .formatted(FailureMessages.of(e), draft));
      state.unjudged = true;
    }
  }

  private void settle(State state, @Nullable FileContent after) throws IOException {
    boolean hidden = state.format == GuardedFormat.HIDDEN;
    try (NoFollowFile real = NoFollowFile.at(state.file)) {
      state.standsEmpty &= real.version().equals(state.version);
      FileContent onDisk = state.standsEmpty || hidden ? null : real.read();
      FileContent before = onDisk == null ? state.removed : onDisk;
      ChangeJudge.Ruling ruling = judge.judge(state.file, state.format, before, after);
      if ((ruling.reason() == null || ruling.harmlessPart() != null)
          && !real.version().equals(state.version)
          && !Objects.equals(onDisk, after)) {
        ruling =
            new ChangeJudge.Ruling("was also changed outside while the command had it open", null);
      }
      boolean putBack = onDisk == null && !hidden && isPutBack(state, after);
      tracked.supersede(state.file, state.held, after);
      if (ruling.reason() == null || putBack || (after == null && onDisk == null && !hidden)) {
        apply(state, real, onDisk, after);
      } else {
        keepHarmless(state, real, onDisk, ruling.harmlessPart());
        state.version = real.version();
        hold(state, ruling, after);
      }
      state.version = real.version();
    }
    state.content = after;
    state.unjudged = false;
    faults.remove(state.file);
    updateView(state, after);
  }

  private boolean isPutBack(State state, @Nullable FileContent content) {
    return content != null && removedFiles.claim(state.file, content);
  }

  private void updateView(State state, @Nullable FileContent after) throws IOException {
    boolean hidden = state.format == GuardedFormat.HIDDEN;
    boolean visible =
        after != null
            && !after.link()
            && !hidden
            && (!state.version.isEmpty() || SCRIPTS.contains(state.format));
    if (visible && state.draft == null && state.held != null && !ended) {
      addDraft(state, requireNonNull(after));
    }
    if (visible && state.draft != null && !ended) {
      show(state);
    } else if (state.draft != null) {
      drafts.describe(
          state.draft, project, state.file, false, state.standsEmpty ? state.version : "");
    }
  }

  private void apply(
      State state, NoFollowFile real, @Nullable FileContent onDisk, @Nullable FileContent after)
      throws IOException {
    if (after != null) {
      put(state, real, onDisk, after);
      state.removed = null;
    } else {
      real.delete();
      state.shown = false;
      if (onDisk != null && ChangeJudge.mayBePutBack(state.format, onDisk)) {
        state.removed = onDisk;
        removedFiles.remember(state.file, onDisk);
      }
    }
    state.standsEmpty = false;
    if (state.held != null) {
      tracked.release(state.held);
      state.held = null;
    }
  }

  private void hold(State state, ChangeJudge.Ruling ruling, @Nullable FileContent after)
      throws IOException {
    boolean keysOnly = ruling.harmlessPart() != null;
    if (state.held != null) {
      tracked.beforeRewriting(state.held);
    }
    state.held =
        new HeldChange(
            state.held == null ? HeldChanges.newId() : state.held.id(),
            HeldChanges.now(),
            project,
            state.file,
            state.program,
            requireNonNull(ruling.reason()),
            after == null,
            keysOnly ? HeldChange.Extent.ofKeysIn(state.format) : HeldChange.Extent.FILE,
            state.version,
            false);
    // The held keys are those in which the two contents differ.
    store.save(
        state.held, new HeldChanges.Contents(after, FileContent.bytesOf(ruling.harmlessPart())));
  }

  /** git replaces a file by removing it first. While the new one is held, the old one stays. */
  private void keepHarmless(
      State state, NoFollowFile real, @Nullable FileContent onDisk, @Nullable FileContent part)
      throws IOException {
    FileContent kept =
        part != null && part.bytes().length > 0 ? part : onDisk == null ? state.removed : onDisk;
    if (kept != null && !kept.equals(onDisk)) {
      put(state, real, onDisk, kept);
      removedFiles.claim(state.file, kept);
      state.removed = null;
      state.standsEmpty = false;
    } else if (state.standsEmpty && !SCRIPTS.contains(state.format)) {
      real.delete();
      state.standsEmpty = false;
      state.shown = false;
    }
  }

  /** The file is changed in the way that the command chose: in place, or else at once. */
  private static void put(
      State state, NoFollowFile real, @Nullable FileContent onDisk, FileContent content)
      throws IOException {
    if (state.inPlace && !content.link() && (onDisk == null || !onDisk.link())) {
      real.overwrite(content, state.draft == null ? null : Files.getLastModifiedTime(state.draft));
    } else if (state.version.isEmpty() && content.link()) {
      real.create(content);
    } else {
      real.replace(content);
      state.shown = false;
    }
  }

  /** Follows a folder that the launcher has renamed. */
  void moved(Path from, Path to) {
    for (Map.Entry<Path, State> entry : List.copyOf(new LinkedHashMap<>(states).entrySet())) {
      State state = entry.getValue();
      if (state.file.startsWith(from)) {
        states.remove(entry.getKey());
        states.put(to.resolve(from.relativize(entry.getKey())), state);
        state.file = to.resolve(from.relativize(state.file));
        if (state.held != null) {
          state.held = state.held.movedTo(state.file);
          try {
            store.update(state.held);
          } catch (IOException e) {
            faults.put(
                state.file,
                "has a change that is held under its old name: " + FailureMessages.of(e));
          }
        }
      }
    }
  }

  boolean hasChangedIn(Path folder) {
    return states.keySet().stream().anyMatch(file -> file.startsWith(folder));
  }

  void forgetCompleted() {
    states.values().removeIf(state -> !state.unjudged);
    byDraft.values().removeIf(state -> !state.unjudged);
  }

  /**
   * Takes the drafts away. Those that are still open are judged if the run has ended, or else stay.
   */
  void complete(boolean runHasEnded) {
    ended = runHasEnded;
    for (Map.Entry<Path, State> entry : List.copyOf(byDraft.entrySet())) {
      State state = entry.getValue();
      if (state.unjudged && !ended) {
        continue;
      }
      closed(entry.getKey());
      try {
        DraftFiles.removeIfUnchanged(state.file, state.standsEmpty ? state.version : "");
        if (!state.unjudged) {
          DraftFiles.discard(entry.getKey());
        }
      } catch (IOException e) {
        faults.putIfAbsent(state.file, "could not be put right: " + FailureMessages.of(e));
      }
    }
  }

  List<HeldChange> held() {
    return states.values().stream()
        .map(state -> state.held)
        .filter(change -> change != null && store.has(change))
        .toList();
  }

  /** Returns the files whose draft was applied. git has noted the draft's stat data for them. */
  List<Path> applied() {
    return byDraft.values().stream()
        .filter(state -> state.held == null)
        .map(state -> state.file)
        .toList();
  }

  /** Returns what has gone wrong, as the end of a sentence about each file. */
  Map<Path, String> faults() {
    return faults;
  }
}
