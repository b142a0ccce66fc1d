package dev.hostgate.run;

import dev.hostgate.sandbox.Cleanup;
import dev.hostgate.sandbox.guard.Drafts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a new JVM does after a run whose own was lost. The launcher keeps it as texts meanwhile. */
public record Recovery(Path stateFolder, Cleanup cleanup) {
  List<String> texts() {
    List<String> texts = new ArrayList<>(List.of(stateFolder.toString()));
    texts.addAll(cleanup.texts());
    return texts;
  }

  public static Recovery parse(List<String> texts) {
    return new Recovery(Path.of(texts.get(0)), Cleanup.parse(texts.subList(1, texts.size())));
  }

  /** Returns a sentence for each change. */
  public List<String> run() {
    List<String> notes = new ArrayList<>(cleanup.run());
    notes.addAll(new Drafts(stateFolder).recover());
    return notes;
  }
}
