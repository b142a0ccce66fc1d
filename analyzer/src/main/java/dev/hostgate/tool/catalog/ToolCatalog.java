package dev.hostgate.tool.catalog;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonReader;
import dev.hostgate.document.MalformedJsonException;
import dev.hostgate.tool.api.ToolModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * The programs that hostgate knows, from the JSON files beside this class.
 *
 * <p>Each file lists the programs of one family. An entry names the class of its model, which is
 * loaded when the program is first met. {@code docs/schemas/catalogue.schema.json} describes the
 * keys, and {@code docs/catalogue.md} shows how to add a program.
 */
public final class ToolCatalog {
  /** The most used come first, since a file is read only once a search reaches it. */
  private static final List<String> FAMILY_FILES =
      List.of(
          "git.json",
          "shells.json",
          "http.json",
          "javascript.json",
          "python.json",
          "tasks.json",
          "interpreters.json",
          "languages.json",
          "containers.json",
          "everyday.json",
          "wrappers.json",
          "system.json",
          "remote.json",
          "data.json",
          "clouds.json");

  /**
   * Keys for people and tests only. They are nearly half of the text that a new JVM would parse.
   */
  private static final Set<String> DOCUMENTATION = Set.of("reads", "examples");

  private static final CharMatcher VERSION = CharMatcher.anyOf("0123456789.");
  private static final ConcurrentMap<String, CatalogFamily> FAMILIES = new ConcurrentHashMap<>();

  private ToolCatalog() {}

  /** Returns the model of a program, or null if it is not in the catalogue. */
  public static @Nullable ToolModel find(String program) {
    CatalogEntry entry = entry(program);
    if (entry == null) {
      entry = entry(VERSION.trimTrailingFrom(program));
      if (entry == null || !entry.isVersioned()) {
        return null;
      }
    }
    return entry.model();
  }

  /** Tells whether a project's own script of this name does no more than the model says. */
  public static boolean coversScript(String program) {
    CatalogEntry entry = entry(program);
    return entry != null && entry.coversScript(program);
  }

  /** Returns all of the catalogue's files, without {@code reads} and {@code examples}. */
  public static List<DocumentNode> families() {
    return FAMILY_FILES.stream().map(file -> family(file).document()).toList();
  }

  private static @Nullable CatalogEntry entry(String program) {
    for (String file : FAMILY_FILES) {
      CatalogEntry entry = family(file).entry(program);
      if (entry != null) {
        return entry;
      }
    }
    return null;
  }

  private static CatalogFamily family(String file) {
    return FAMILIES.computeIfAbsent(file, name -> new CatalogFamily(load(name)));
  }

  /** Parses one of the files beside this class. */
  static DocumentNode load(String resource) {
    try (InputStream in =
        Objects.requireNonNull(ToolCatalog.class.getResourceAsStream(resource), resource)) {
      return JsonReader.STRICT.read(
          new String(in.readAllBytes(), StandardCharsets.UTF_8), resource, DOCUMENTATION);
    } catch (IOException | MalformedJsonException e) {
      throw new IllegalStateException("cannot load " + resource, e);
    }
  }
}
