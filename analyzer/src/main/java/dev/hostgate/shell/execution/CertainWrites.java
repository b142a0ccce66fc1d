package dev.hostgate.shell.execution;

import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.WriteEffects;
import dev.hostgate.shell.state.WrittenContent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The writes of a command whose success shows that they were made, such as {@code npm config set}.
 * Where the command has succeeded, the earlier contents of these files are gone.
 */
public final class CertainWrites {
  /**
   * One write.
   *
   * @param stored what the state holds for the file, kept to notice whether another process has
   *     written since
   */
  private record Write(List<WrittenContent> stored, List<WrittenContent> onSuccess) {}

  private final Map<String, Write> writes = new HashMap<>();

  /** Returns what a file holds if this command's writes so far were made, or null. */
  public @Nullable List<WrittenContent> onSuccess(String path) {
    Write write = writes.get(path);
    return write == null ? null : write.onSuccess;
  }

  public void note(String path, List<WrittenContent> stored, List<WrittenContent> onSuccess) {
    writes.put(path, new Write(stored, onSuccess));
  }

  /**
   * Drops the earlier contents of the written files from the state in which the command succeeded.
   */
  ExitStates confirm(ExitStates outcome) {
    ShellState ok = outcome.ok();
    if (ok == null || writes.isEmpty()) {
      return outcome;
    }
    WriteEffects effects = ok.effects();
    for (Map.Entry<String, Write> write : writes.entrySet()) {
      PossibleValues<WrittenContent> now = effects.files().get(write.getKey());
      if (now != null && now.values().equals(write.getValue().stored)) {
        effects = effects.withConfirmedFile(write.getKey(), write.getValue().onSuccess);
      }
    }
    // Even echo may fail to write, and then the earlier contents still count.
    return outcome.withEnds(ok.with(effects), Objects.requireNonNullElse(outcome.failed(), ok));
  }
}
