package dev.hostgate.run;

import dev.hostgate.sandbox.backend.RunCleanup;
import dev.hostgate.sandbox.guard.DraftFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a new JVM cleans up after a run whose own JVM died. The launcher keeps it as a list of
 * strings.
 */
public record CrashRecovery(Path stateFolder, RunCleanup cleanup) {
  List<String> texts() {
    List<String> texts = new ArrayList<>(List.of(stateFolder.toString()));
    texts.addAll(cleanup.texts());
    return texts;
  }

  public static CrashRecovery parse(List<String> texts) {
    return new CrashRecovery(
        Path.of(texts.get(0)), RunCleanup.parse(texts.subList(1, texts.size())));
  }

  /** Returns a sentence for each change. */
  public List<String> run() {
    List<String> notes = new ArrayList<>(cleanup.run());
    notes.addAll(new DraftFiles(stateFolder).recover());
    return notes;
  }
}
