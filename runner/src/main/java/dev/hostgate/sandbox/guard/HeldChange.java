package dev.hostgate.sandbox.guard;

import dev.hostgate.settings.Value;
import dev.hostgate.state.Json;
import java.nio.file.Path;

/**
 * A change to a guarded file that waits for a person.
 *
 * @param id the name of its record
 * @param time in UTC, to the second, as ISO 8601 writes it
 * @param reason why it is held, as the end of a sentence about the file
 * @param removal whether the file is to be removed
 * @param gitConfig whether only the keys that it changed are to be applied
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
    boolean gitConfig,
    String fileVersion,
    boolean inIndex) {

  HeldChange withInIndex(boolean flagged) {
    return new HeldChange(
        id, time, project, file, program, reason, removal, gitConfig, fileVersion, flagged);
  }

  HeldChange movedTo(Path other) {
    return new HeldChange(
        id, time, project, other, program, reason, removal, gitConfig, fileVersion, inIndex);
  }

  /** Tells whether it concerns the project. */
  public boolean isOf(Path folder) {
    return project.equals(folder) || file.startsWith(folder);
  }

  Json json() {
    return Json.versioned()
        .with("time", time)
        .with("project", project)
        .with("file", file)
        .with("program", program)
        .with("reason", reason)
        .with("removal", removal)
        .with("gitConfig", gitConfig)
        .with("fileVersion", fileVersion)
        .with("inIndex", inIndex);
  }

  static HeldChange parse(String id, Value root) {
    return new HeldChange(
        id,
        root.textOf("time"),
        Path.of(root.textOf("project")),
        Path.of(root.textOf("file")),
        root.textOf("program"),
        root.textOf("reason"),
        root.textOf("removal").equals("true"),
        root.textOf("gitConfig").equals("true"),
        root.textOf("fileVersion"),
        root.textOf("inIndex").equals("true"));
  }
}
