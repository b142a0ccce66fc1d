package dev.hostgate.sandbox.guard.content;

import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonReader;
import java.util.List;

/** Loads the lists of what is guarded and what is harmless. A plain name lies beside this class. */
public final class RuleFiles {
  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

  private RuleFiles() {}

  public static DocumentNode read(String name) {
    return JsonReader.resource(RuleFiles.class, name);
  }

  /** Returns the words of a string, or of a list of strings. */
  public static List<String> words(DocumentNode lines) {
    return WORDS.splitToList(String.join(" ", lines.texts()));
  }
}
