package dev.hostgate.sandbox.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.hostgate.sandbox.guard.HeldChange.Extent;
import dev.hostgate.sandbox.guard.content.GitConfigChange;
import dev.hostgate.sandbox.guard.content.StateChange;
import dev.hostgate.settings.HostgatePaths;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.jspecify.annotations.Nullable;

/**
 * One held change as a person is shown it. It is read once, and just that is applied, so a command
 * that goes on writing meanwhile gains nothing.
 */
public final class ChangeReview {
  private final HeldChanges store;
  private final HeldChange change;
  private final @Nullable FileContent before;
  private final @Nullable FileContent after;

  public ChangeReview(HeldChanges store, HeldChange change) throws IOException {
    this.store = store;
    this.change = change;
    HeldChanges.Contents contents = store.contents(change);
    before = current();
    FileContent written = contents.after();
    Extent extent = before != null && before.link() ? Extent.FILE : change.extent();
    if (written != null && extent == Extent.STATE_KEYS) {
      StateChange keys = StateChange.of(contents.before(), written.bytes());
      byte[] applied = keys == null ? null : keys.appliedTo(FileContent.bytesOf(before));
      written = applied == null ? written : written.withBytes(applied);
    } else if (written != null && extent == Extent.GIT_KEYS) {
      GitConfigChange keys = GitConfigChange.of(contents.before(), written.bytes(), tree -> false);
      if (keys.heldKeys().contains(GitConfigChange.UNREADABLE)
          && !Arrays.equals(contents.before(), FileContent.bytesOf(before))) {
        keys = GitConfigChange.of(FileContent.bytesOf(before), written.bytes(), tree -> false);
      }
      written =
          written.withBytes(keys.holdPushDestinations().appliedTo(FileContent.bytesOf(before)));
    }
    after = written;
  }

  /**
   * Catches up with what has happened outside: it holds what a crash has left, discards the changes
   * that the files now have anyway, and follows git. Returns a sentence for each thing to be known.
   */
  public static List<String> catchUp(HostgatePaths hostgatePaths) {
    List<String> sentences = new ArrayList<>(new DraftFiles(hostgatePaths.stateFolder()).recover());
    HeldChanges store = new HeldChanges(hostgatePaths.stateFolder());
    TrackedFiles tracked = new TrackedFiles(store, ChangeReview::mayChange);
    for (HeldChange change : store.list().changes()) {
      try {
        ChangeReview review = new ChangeReview(store, change);
        if (change.isOf(hostgatePaths.project()) && review.changesNothing()) {
          tracked.release(change);
        }
      } catch (IOException e) {
        // The review of that change names the cause.
      }
    }
    tracked.updateAll(List.of(), List.of());
    tracked.faults().forEach((tree, predicate) -> sentences.add(tree + " " + predicate));
    return sentences;
  }

  private static boolean mayChange(Path folder) {
    return !Files.exists(folder) || Files.isWritable(folder);
  }

  private boolean changesNothing() {
    return Objects.equals(before, after);
  }

  private @Nullable FileContent current() throws IOException {
    try {
      return NoFollowFile.read(change.file());
    } catch (IOException e) {
      throw new IOException(change.file() + " cannot be read: " + FailureMessages.of(e), e);
    }
  }

  /** Returns the lines of a unified diff, not yet escaped. */
  public List<String> diff() throws IOException {
    List<String> lines = new ArrayList<>();
    if (!describe(before).equals(describe(after))) {
      Collections.addAll(lines, "now: " + describe(before), "new: " + describe(after));
    }
    RawText old = new RawText(FileContent.bytesOf(before));
    RawText now = new RawText(FileContent.bytesOf(after));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (DiffFormatter formatter = new DiffFormatter(out)) {
      formatter.format(new HistogramDiff().diff(RawTextComparator.DEFAULT, old, now), old, now);
    }
    Splitter.on('\n').omitEmptyStrings().split(out.toString(UTF_8)).forEach(lines::add);
    return lines;
  }

  private static String describe(@Nullable FileContent content) {
    if (content == null) {
      return "no file";
    }
    return content.link()
        ? "a symbolic link"
        : "a file of mode " + Integer.toOctalString(content.mode());
  }

  /** Returns a sentence for each thing that falls short. */
  public List<String> apply() throws IOException {
    Path file = change.file();
    if (!Objects.equals(current(), before)) {
      throw new IOException(file + " has changed since the diff was shown, so it is left as it is");
    }
    if (after != null) {
      makeFolders(requireNonNull(file.getParent()));
      TrackedFiles.replace(file, after);
    } else if (before != null) {
      try (NoFollowFile real = NoFollowFile.at(file)) {
        real.delete();
      }
    }
    return drop();
  }

  /** git removes a folder that has become empty. */
  private static void makeFolders(Path folder) throws IOException {
    if (!Files.exists(folder, NOFOLLOW_LINKS)) {
      makeFolders(requireNonNull(folder.getParent()));
      NoFollowFile.at(folder).close();
      Files.createDirectory(folder);
    }
  }

  /** Returns a sentence for each thing that falls short. */
  public List<String> drop() throws IOException {
    return drop(store, change);
  }

  /** The same, for a change that cannot be shown. */
  public static List<String> drop(HeldChanges store, HeldChange change) throws IOException {
    TrackedFiles tracked = new TrackedFiles(store, ChangeReview::mayChange);
    tracked.release(change);
    tracked.updateAll(List.of(), List.of());
    List<String> sentences = new ArrayList<>();
    tracked.faults().forEach((tree, predicate) -> sentences.add(tree + " " + predicate));
    return sentences;
  }
}
