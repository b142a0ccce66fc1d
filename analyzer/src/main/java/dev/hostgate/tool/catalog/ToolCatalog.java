package dev.hostgate.tool.catalog;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.tool.api.ToolModel;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The programs that hostgate knows, from the JSON files beside this class.
 *
 * <p>Each file is one family: a {@code title} and a list of {@code programs}. An entry has {@code
 * names}; the class of its {@code model}, relative to the package {@code tool}; and {@code reads},
 * a sentence or two of Markdown for the manual. With {@code versioned}, {@code python} also answers
 * to {@code python3.12}. {@code coversScript} is the one name that is a generated launcher script,
 * such as {@code gradlew}, which is not followed. Any entry may have the {@code word} and {@code
 * number} of an {@link OutputShape}. Its {@code examples} are run by the tests. Other keys are the
 * model's own. A model is loaded when its program is first met.
 */
public final class ToolCatalog {
  private static final List<String> FAMILIES =
      List.of(
          "shells",
          "http",
          "remote",
          "git",
          "javascript",
          "python",
          "languages",
          "system",
          "containers",
          "clouds",
          "data",
          "wrappers",
          "tasks",
          "interpreters",
          "everyday");
  private static final CharMatcher VERSION = CharMatcher.anyOf("0123456789.");
  private static final ToolCatalog INSTANCE = new ToolCatalog();

  private final List<DocumentNode> families = new ArrayList<>();
  private final Map<String, Entry> byName = new HashMap<>();

  private ToolCatalog() {
    for (String name : FAMILIES) {
      DocumentNode family = load(name + ".json");
      families.add(family);
      for (DocumentNode program : family.get("programs").items()) {
        Entry entry = new Entry(program);
        for (DocumentNode alias : program.get("names").items()) {
          byName.put(alias.textOr(""), entry);
        }
      }
    }
  }

  /** Returns the model of a program, or null if it is not in the catalogue. */
  public static @Nullable ToolModel find(String program) {
    Entry entry = INSTANCE.byName.get(program);
    if (entry == null) {
      entry = INSTANCE.byName.get(VERSION.trimTrailingFrom(program));
      if (entry == null || !entry.data.get("versioned").isTrue()) {
        return null;
      }
    }
    return entry.model();
  }

  /** Tells whether a project's own script of this name does no more than the model says. */
  public static boolean coversScript(String program) {
    Entry entry = INSTANCE.byName.get(program);
    return entry != null && program.equals(entry.data.get("coversScript").text());
  }

  /** Returns the catalogue's files, in the order of the manual. */
  public static List<DocumentNode> families() {
    return List.copyOf(INSTANCE.families);
  }

  /** Parses one of the files beside this class. */
  static DocumentNode load(String resource) {
    try (InputStream in =
        Objects.requireNonNull(ToolCatalog.class.getResourceAsStream(resource), resource)) {
      return DocumentFormat.JSON.parse(
          new String(in.readAllBytes(), StandardCharsets.UTF_8), resource);
    } catch (IOException | MalformedDocumentException e) {
      throw new IllegalStateException("cannot load " + resource, e);
    }
  }

  private static final class Entry {
    private final DocumentNode data;
    private volatile @Nullable ToolModel model;

    Entry(DocumentNode data) {
      this.data = data;
    }

    /** Two threads may each make one; models have no state, so either will do. */
    ToolModel model() {
      ToolModel made = model;
      if (made == null) {
        made = OutputShape.addedTo(instantiate(), data);
        model = made;
      }
      return made;
    }

    private ToolModel instantiate() {
      String name = "dev.hostgate.tool." + data.get("model").text();
      try {
        Constructor<?> constructor = Class.forName(name).getConstructors()[0];
        return (ToolModel)
            (constructor.getParameterCount() == 0
                ? constructor.newInstance()
                : constructor.newInstance(data));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("cannot make the model at " + data.origin(), e);
      }
    }
  }
}
