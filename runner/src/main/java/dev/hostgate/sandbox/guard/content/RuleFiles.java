package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import java.io.IOException;
import java.util.List;

/** Loads the lists of what is guarded and what is harmless. A plain name lies beside this class. */
public final class RuleFiles {
  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

  private RuleFiles() {}

  public static DocumentNode read(String name) {
    try {
      String text = Resources.toString(Resources.getResource(RuleFiles.class, name), UTF_8);
      return DocumentFormat.JSON.parse(text, name);
    } catch (IOException | MalformedDocumentException e) {
      throw new IllegalStateException("hostgate's own " + name + " cannot be read", e);
    }
  }

  /** Returns the words of a string, or of a list of strings. */
  public static List<String> words(DocumentNode lines) {
    return WORDS.splitToList(String.join(" ", lines.texts()));
  }
}
