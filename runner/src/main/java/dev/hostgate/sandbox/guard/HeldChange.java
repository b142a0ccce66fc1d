package dev.hostgate.sandbox.guard;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.sandbox.policy.GuardedFormat;
import dev.hostgate.state.JsonBuilder;
import java.nio.file.Path;

/**
 * A change to a guarded file that waits for a person.
 *
 * @param id the name of its record
 * @param time in UTC, to the second, as ISO 8601 writes it
 * @param reason why it is held, as the end of a sentence about the file
 * @param removal whether the file is to be removed
 * @param fileVersion tells whether the file has been edited since
 * @param inIndex whether git's index has the change, and has been told to pass over the file
 */
public record HeldChange(
    String id,
    String time,
    Path project,
    Path file,
    String program,
    String reason,
    boolean removal,
    Extent extent,
    String fileVersion,
    boolean inIndex) {

  /** What an approval applies. */
  public enum Extent {
    /** The whole content. */
    FILE,
    /** The keys of git's configuration that it changed. */
    GIT_KEYS,
    /** The keys of an agent's state that it changed. */
    STATE_KEYS;

    static Extent ofKeysIn(GuardedFormat format) {
      return format == GuardedFormat.AGENT_STATE ? STATE_KEYS : GIT_KEYS;
    }
  }

  HeldChange withInIndex(boolean flagged) {
    return new HeldChange(
        id, time, project, file, program, reason, removal, extent, fileVersion, flagged);
  }

  HeldChange movedTo(Path other) {
    return new HeldChange(
        id, time, project, other, program, reason, removal, extent, fileVersion, inIndex);
  }

  /** Tells whether it concerns the project. */
  public boolean isOf(Path folder) {
    return project.equals(folder) || file.startsWith(folder);
  }

  JsonBuilder json() {
    return JsonBuilder.versioned()
        .with("time", time)
        .with("project", project)
        .with("file", file)
        .with("program", program)
        .with("reason", reason)
        .with("removal", removal)
        .with("gitConfig", extent == Extent.GIT_KEYS)
        .with("stateKeys", extent == Extent.STATE_KEYS)
        .with("fileVersion", fileVersion)
        .with("inIndex", inIndex);
  }

  static HeldChange parse(String id, DocumentNode root) {
    return new HeldChange(
        id,
        root.textOf("time"),
        Path.of(root.textOf("project")),
        Path.of(root.textOf("file")),
        root.textOf("program"),
        root.textOf("reason"),
        root.textOf("removal").equals("true"),
        extentIn(root),
        root.textOf("fileVersion"),
        root.textOf("inIndex").equals("true"));
  }

  private static Extent extentIn(DocumentNode root) {
    if (root.textOf("gitConfig").equals("true")) {
      return Extent.GIT_KEYS;
    }
    return root.textOf("stateKeys").equals("true") ? Extent.STATE_KEYS : Extent.FILE;
  }
}
