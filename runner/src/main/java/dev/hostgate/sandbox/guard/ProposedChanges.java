package dev.hostgate.sandbox.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.guard.HeldChange.Extent;
import dev.hostgate.sandbox.policy.GuardedFormat;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Judges changes that a program outside the sandbox is about to make. It makes none itself. */
public final class ProposedChanges {
  private static final int NEW_FILE_MODE = 0644;

  private final ChangeJudge judge;
  private final HeldChanges store;
  private final Path project;

  /**
   * A change that is not harmless.
   *
   * @param reason the end of a sentence about the file
   * @param after null for a removal
   * @param extent only keys, if every key that changes is held
   */
  public record Harmful(
      Path file,
      String reason,
      @Nullable FileContent before,
      @Nullable FileContent after,
      Extent extent) {}

  public ProposedChanges(PolicyContext policyContext, SupervisedPaths paths) {
    project = policyContext.hostgatePaths().project();
    judge = new ChangeJudge(paths, policyContext);
    store = new HeldChanges(policyContext.hostgatePaths().stateFolder());
  }

  /** Tells whether a file at this real path, or the link that is there, is guarded. */
  public boolean isGuarded(Path path) {
    return formatOf(path) != null;
  }

  /** Tells whether moving a folder to or from this real path would change what is guarded. */
  public boolean decidesOnGuarding(Path path) {
    return judge.decidesOnGuarding(path);
  }

  /** Tells whether a file at this real path would take the place of a guarded one. */
  public boolean replacesGuarded(Path path) {
    return GuardedNames.isConfigLock(path)
        || judge.isOtherSpelling(path)
        || SupervisedPaths.folded(path)
            .matches("(?s).*/\\" + GuardedNames.REPLACEMENT + "\\p{XDigit}+(\\.tmp)?");
  }

  /** Returns a guarded file's text: empty if it is missing, and null if it is not UTF-8. */
  public @Nullable String text(Path file) throws IOException {
    byte[] bytes = FileContent.bytesOf(NoFollowFile.read(file));
    return Utf8.isWellFormed(bytes) ? new String(bytes, UTF_8) : null;
  }

  /**
   * Judges a guarded file's new text, or for null its removal. Returns null if that is harmless.
   */
  public @Nullable Harmful judge(Path file, @Nullable String text) throws IOException {
    FileContent before = NoFollowFile.read(file);
    int mode = before == null ? NEW_FILE_MODE : before.mode();
    FileContent after = text == null ? null : new FileContent(false, text.getBytes(UTF_8), mode);
    GuardedFormat format = Objects.requireNonNull(formatOf(file));
    ChangeJudge.Ruling ruling = judge.judge(file, format, before, after);
    String reason = ruling.reason();
    FileContent part = ruling.harmlessPart();
    boolean keysOnly = part != null && Arrays.equals(part.bytes(), FileContent.bytesOf(before));
    Extent extent = keysOnly ? Extent.ofKeysIn(format) : Extent.FILE;
    return reason == null ? null : new Harmful(file, reason, before, after, extent);
  }

  /** Keeps the change for {@code hostgate review}, unless it waits there already. */
  public void hold(Harmful change, String program) throws IOException {
    for (HeldChange held : store.list().changes()) {
      if (held.file().equals(change.file())
          && Objects.equals(store.contents(held).after(), change.after())) {
        return;
      }
    }
    store.save(
        new HeldChange(
            HeldChanges.newId(),
            HeldChanges.now(),
            project,
            change.file(),
            program,
            change.reason(),
            change.after() == null,
            change.extent(),
            versionOf(change.file()),
            false),
        new HeldChanges.Contents(
            change.after(),
            FileContent.bytesOf(change.extent() == Extent.FILE ? null : change.before())));
  }

  private @Nullable GuardedFormat formatOf(Path path) {
    return judge.formatOfEntry(path, Files.isSymbolicLink(path));
  }

  private static String versionOf(Path file) throws IOException {
    try (NoFollowFile real = NoFollowFile.at(file)) {
      return real.version();
    } catch (NoSuchFileException folderIsMissing) {
      return "";
    }
  }
}
