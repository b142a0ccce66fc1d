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
 * <p>Each file lists the programs of one family. An entry names the class of its model, which is
 * loaded when the program is first met. {@code docs/schemas/catalogue.schema.json} describes the
 * keys, and {@code docs/catalogue.md} shows how to add a program.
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
  private final Map<String, LazyModel> byName = new HashMap<>();

  private ToolCatalog() {
    for (String name : FAMILIES) {
      DocumentNode family = load(name + ".json");
      families.add(family);
      for (DocumentNode program : family.get("programs").items()) {
        LazyModel entry = new LazyModel(program);
        for (DocumentNode alias : program.get("names").items()) {
          byName.put(alias.textOr(""), entry);
        }
      }
    }
  }

  /** Returns the model of a program, or null if it is not in the catalogue. */
  public static @Nullable ToolModel find(String program) {
    LazyModel entry = INSTANCE.byName.get(program);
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
    LazyModel entry = INSTANCE.byName.get(program);
    return entry != null && program.equals(entry.data.get("coversScript").text());
  }

  /** Returns the catalogue's files. */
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

  /** Makes the model that an entry names. */
  static ToolModel instantiate(DocumentNode entry) {
    DocumentNode model = entry.get("model");
    try {
      Constructor<?> constructor =
          Class.forName("dev.hostgate.tool." + model.text()).getConstructors()[0];
      return (ToolModel)
          (constructor.getParameterCount() == 0
              ? constructor.newInstance()
              : constructor.newInstance(entry));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          model.origin() + ": cannot make the model " + model.text(), e);
    }
  }

  private static final class LazyModel {
    private final DocumentNode data;
    private volatile @Nullable ToolModel model;

    LazyModel(DocumentNode data) {
      this.data = data;
    }

    /** Two threads may each make one; models have no state, so either will do. */
    ToolModel model() {
      ToolModel made = model;
      if (made == null) {
        made = OutputShape.addedTo(instantiate(data), data);
        model = made;
      }
      return made;
    }
  }
}
