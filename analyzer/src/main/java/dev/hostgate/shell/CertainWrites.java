package dev.hostgate.shell;

import dev.hostgate.shell.state.Content;
import dev.hostgate.shell.state.Effects;
import dev.hostgate.shell.state.Slot;
import dev.hostgate.shell.state.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The writes of a command whose success shows that they were made, such as {@code npm config set}.
 * Where the command has succeeded, the earlier contents of these files are gone.
 */
final class CertainWrites {
  /**
   * @param stored what the state holds for the file, to notice if another process has written since
   */
  private record Write(List<Content> stored, List<Content> onSuccess) {}

  private final Map<String, Write> writes = new HashMap<>();

  /** Returns what a file holds if this command's writes so far were made, or null. */
  @Nullable List<Content> onSuccess(String path) {
    Write write = writes.get(path);
    return write == null ? null : write.onSuccess;
  }

  void note(String path, List<Content> stored, List<Content> onSuccess) {
    writes.put(path, new Write(stored, onSuccess));
  }

  Outcome confirm(Outcome outcome) {
    State ok = outcome.ok();
    if (ok == null || writes.isEmpty()) {
      return outcome;
    }
    Effects effects = ok.effects();
    for (Map.Entry<String, Write> write : writes.entrySet()) {
      Slot<Content> now = effects.files().get(write.getKey());
      if (now != null && now.values().equals(write.getValue().stored)) {
        effects = effects.withConfirmedFile(write.getKey(), write.getValue().onSuccess);
      }
    }
    // Even echo may fail to write, and then the earlier contents still count.
    return outcome.withEnds(ok.with(effects), Objects.requireNonNullElse(outcome.failed(), ok));
  }
}
