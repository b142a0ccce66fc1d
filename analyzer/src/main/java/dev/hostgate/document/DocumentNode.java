package dev.hostgate.document;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.graph.SuccessorsFunction;
import com.google.common.graph.Traverser;
import dev.hostgate.document.ScalarPositions.Spelling;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A value in a JSON, YAML, TOML or INI file, with its place there. Asking for what is not there
 * gives {@link #MISSING} or an empty collection, so lookups chain. Nodes are equal only to
 * themselves.
 */
public final class DocumentNode {
  public static final DocumentNode MISSING = of(Type.MISSING, "", "");

  /** The types of value. */
  public enum Type {
    MISSING("missing"),
    NULL("null"),
    BOOLEAN("true or false"),
    NUMBER("a number"),
    STRING("a string"),
    LIST("a list"),
    MAP("an object");

    private final String description;

    Type(String description) {
      this.description = description;
    }

    /** Returns the words for a message, such as "a list". */
    public String description() {
      return description;
    }
  }

  /** A key of a map, and its value. */
  public record Member(String name, DocumentNode value) {}

  /** Where a value is written. See {@link #keyStart}, {@link #start} and {@link #end}. */
  record Position(DocumentSource source, int keyStart, int start, int end) {
    static Position nowhere(String name) {
      return new Position(new DocumentSource(name, ""), 0, 0, 0);
    }
  }

  // A lock file has millions of values, so a node is one small object.
  private final Type type;
  private final DocumentSource source;
  private final int keyStart;
  private final int start;
  private final int end;
  private @Nullable String text;
  private int textStart;
  private @Nullable Spelling spelling;
  private List<DocumentNode> items = List.of();
  private Map<String, DocumentNode> entries = Map.of();
  private @Nullable List<Member> membersWithDuplicates;

  private DocumentNode(Type type, Position at) {
    this.type = type;
    this.source = at.source();
    this.keyStart = at.keyStart();
    this.start = at.start();
    this.end = at.end();
  }

  static DocumentNode scalar(Type type, String text, Position at) {
    DocumentNode node = new DocumentNode(type, at);
    node.text = type == Type.NULL || type == Type.MISSING ? null : text;
    return node;
  }

  /** {@code textStart} is the offset after any quote or header. */
  static DocumentNode string(String text, Position at, int textStart, Spelling spelling) {
    DocumentNode node = scalar(Type.STRING, text, at);
    node.textStart = textStart;
    node.spelling = spelling;
    return node;
  }

  static DocumentNode list(List<DocumentNode> items, Position at) {
    DocumentNode node = new DocumentNode(Type.LIST, at);
    node.items = List.copyOf(items);
    return node;
  }

  static DocumentNode map(Map<String, DocumentNode> entries, Position at) {
    DocumentNode node = new DocumentNode(Type.MAP, at);
    node.entries = Collections.unmodifiableMap(entries);
    return node;
  }

  /** Of two members with one name, the last counts. */
  static DocumentNode map(List<Member> members, Position at) {
    Map<String, DocumentNode> entries = new LinkedHashMap<>();
    for (Member member : members) {
      entries.put(member.name(), member.value());
    }
    DocumentNode node = map(entries, at);
    if (entries.size() < members.size()) {
      node.membersWithDuplicates = List.copyOf(members);
      at.source().hasDuplicateKeys = true;
    }
    return node;
  }

  /** Returns a scalar that is in no file. {@code origin} says what gave it, such as an option. */
  public static DocumentNode of(Type type, String text, String origin) {
    return scalar(type, text, Position.nowhere(origin));
  }

  /** Returns a list that is in no file. */
  public static DocumentNode listOf(List<DocumentNode> items, String origin) {
    return list(items, Position.nowhere(origin));
  }

  /** Returns a map that is in no file. */
  public static DocumentNode mapOf(List<Member> members, String origin) {
    return map(members, Position.nowhere(origin));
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

  public boolean has(String key) {
    return entries.containsKey(key);
  }

  /** Returns the text of a string, number or boolean, else null. */
  public @Nullable String text() {
    return text;
  }

  public String textOr(String fallback) {
    return text == null ? fallback : text;
  }

  /** Returns the text at a path of keys; an empty string if there is none. */
  public String textOf(String... path) {
    return get(path).textOr("");
  }

  /** Tells whether this is {@code true}, as a boolean or a string. */
  public boolean isTrue() {
    return "true".equalsIgnoreCase(text);
  }

  /** Returns the items of a list; a lone string counts as a list of one. */
  public List<DocumentNode> items() {
    return type == Type.STRING ? List.of(this) : items;
  }

  /** Returns the items of a list, and none for anything else. */
  public List<DocumentNode> listItems() {
    return items;
  }

  /** Returns the {@link #listItems} at a path of keys. */
  public List<DocumentNode> itemsOf(String... path) {
    return get(path).items;
  }

  /** Returns the text of each of {@link #items} that has one. */
  public List<String> texts() {
    return items().stream().filter(item -> item.text != null).map(item -> item.textOr("")).toList();
  }

  /** Returns the text of each of {@link #itemsOf}; an empty string where one has none. */
  public List<String> textsOf(String... path) {
    return itemsOf(path).stream().map(item -> item.textOr("")).toList();
  }

  /** Returns the entries of a map in the order of the file. */
  public Map<String, DocumentNode> entries() {
    return entries;
  }

  /** Like {@link #entries}, but a key that a JSON object repeats is there each time. */
  public List<Member> members() {
    if (membersWithDuplicates != null) {
      return membersWithDuplicates;
    }
    List<Member> members = new ArrayList<>(entries.size());
    for (Map.Entry<String, DocumentNode> entry : entries.entrySet()) {
      members.add(new Member(entry.getKey(), entry.getValue()));
    }
    return members;
  }

  /** Tells whether any object in this value's JSON file repeats a key. */
  public boolean fileHasDuplicateKeys() {
    return source.hasDuplicateKeys;
  }

  /** Returns this value and all inside it, each once, in the order of the file. */
  public List<DocumentNode> descendants() {
    return descendants(node -> false);
  }

  /** Like {@link #descendants()}, but without what lies inside a value that passes a test. */
  public List<DocumentNode> descendants(Predicate<DocumentNode> isLeaf) {
    SuccessorsFunction<DocumentNode> inside =
        node -> isLeaf.test(node) ? List.of() : Iterables.concat(node.entries.values(), node.items);
    return ImmutableList.copyOf(Traverser.forGraph(inside).depthFirstPreOrder(this));
  }

  /** Tells whether a YAML value is written with a tag, such as {@code !reference}. */
  public boolean hasTag(String tag) {
    return type != Type.MISSING && YamlReader.hasTag(source, start, tag);
  }

  /** Returns the offset of this value's key, or {@link #start} if it has none. */
  public int keyStart() {
    return keyStart;
  }

  /** Returns the offset of the value. TOML's parser gives only that of the key. */
  public int start() {
    return start;
  }

  /** Returns the offset after the value. In TOML and INI it equals {@link #start}. */
  public int end() {
    return end;
  }

  /** Returns {@link #text} with the offset of each of its characters. */
  public @Nullable Snippet snippet() {
    if (text == null) {
      return null;
    }
    return spelling == null
        ? Snippet.at(text, start)
        : ScalarPositions.locate(source.text, textStart, text, spelling);
  }

  /** Returns the snippets of a list's scalars; a lone scalar counts as a list of one. */
  public List<Snippet> snippets() {
    List<DocumentNode> scalars = text == null ? items : List.of(this);
    return scalars.stream().map(DocumentNode::snippet).filter(Objects::nonNull).toList();
  }

  /** Returns the line, from 1; 0 for a value that is in no file. */
  public int line() {
    return source.text.isEmpty() ? 0 : source.line(start);
  }

  /** Returns the line of {@link #keyStart}. */
  public int keyLine() {
    return source.text.isEmpty() ? 0 : source.line(keyStart);
  }

  /** Returns {@code file:line}, or what gave a value that is in no file. */
  public String origin() {
    return source.text.isEmpty() ? source.name : source.name + ":" + line();
  }
}
