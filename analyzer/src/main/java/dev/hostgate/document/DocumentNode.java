package dev.hostgate.document;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value in a structured file. Asking for what is not there gives {@link #MISSING} or an empty
 * collection, so lookups chain.
 */
public final class DocumentNode {
  public static final DocumentNode MISSING =
      new DocumentNode(Type.MISSING, null, List.of(), Map.of(), "", 0);

  /** The types of value. */
  public enum Type {
    MISSING,
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    LIST,
    MAP
  }

  private final Type type;
  private final @Nullable String text;
  private final List<DocumentNode> items;
  private final Map<String, DocumentNode> entries;
  private final String file;
  private final int line;

  private DocumentNode(
      Type type,
      @Nullable String text,
      List<DocumentNode> items,
      Map<String, DocumentNode> entries,
      String file,
      int line) {
    this.type = type;
    this.text = text;
    this.items = items;
    this.entries = entries;
    this.file = file;
    this.line = line;
  }

  static DocumentNode scalar(Type type, String text, String file, int line) {
    return new DocumentNode(type, type == Type.NULL ? null : text, List.of(), Map.of(), file, line);
  }

  static DocumentNode list(List<DocumentNode> items, String file, int line) {
    return new DocumentNode(Type.LIST, null, List.copyOf(items), Map.of(), file, line);
  }

  static DocumentNode map(Map<String, DocumentNode> entries, String file, int line) {
    return new DocumentNode(
        Type.MAP, null, List.of(), Collections.unmodifiableMap(entries), file, line);
  }

  public Type type() {
    return type;
  }

  public boolean isPresent() {
    return type != Type.MISSING;
  }

  /** Follows keys through maps. */
  public DocumentNode get(String... path) {
    DocumentNode at = this;
    for (String key : path) {
      at = at.entries.getOrDefault(key, MISSING);
    }
    return at;
  }

  /** Returns the text of a string, number or boolean, else null. */
  public @Nullable String text() {
    return text;
  }

  public String textOr(String fallback) {
    return text == null ? fallback : text;
  }

  /** Tells whether this is {@code true}, as a boolean or a string. */
  public boolean isTrue() {
    return "true".equalsIgnoreCase(text);
  }

  /** Returns the items of a list; a lone string counts as a list of one. */
  public List<DocumentNode> items() {
    return type == Type.STRING ? List.of(this) : items;
  }

  /** Returns the text of each of {@link #items} that has one. */
  public List<String> texts() {
    return items().stream().filter(item -> item.text != null).map(item -> item.textOr("")).toList();
  }

  /** Returns the entries of a map in the order of the file. */
  public Map<String, DocumentNode> entries() {
    return entries;
  }

  /** Returns the line, from 1; 0 for a missing value. */
  public int line() {
    return line;
  }

  /** Returns {@code file:line}. */
  public String origin() {
    return file + ":" + line;
  }
}
