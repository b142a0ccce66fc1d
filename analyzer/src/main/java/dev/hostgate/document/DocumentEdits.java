package dev.hostgate.document;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/**
 * The changes that tools make to their own YAML and JSON files, as {@code gh config set} does, so
 * that a later command is analysed with the new text. A malformed file stays as it is: the tool
 * stops at it, and whoever reads it next reports it.
 */
public final class DocumentEdits {
  private static final int MAX_KEYS = 20;

  /** YAML's aliases can make a small file stand for a huge value. */
  private static final int MAX_VALUES = 100_000;

  private int copied;

  private DocumentEdits() {}

  /**
   * Sets a string at a path of keys. A key such as {@code clusters=prod} stands for the item of the
   * list {@code clusters} whose {@code name} is {@code prod}.
   */
  public static UnaryOperator<PartialString> setYaml(PartialString value, String... path) {
    return set(DocumentFormat.YAML, List.of(path), value.chars(), value);
  }

  /** Sets the value at a path of keys to null. */
  public static UnaryOperator<PartialString> clearYaml(String... path) {
    return set(DocumentFormat.YAML, List.of(path), null, PartialString.EMPTY);
  }

  /** Sets a value, given as JSON text, at a path of keys. */
  public static UnaryOperator<PartialString> setJson(PartialString json, List<String> path) {
    return set(DocumentFormat.JSON, path, new JsonWriter.Raw(json.chars()), json);
  }

  /**
   * Adds an item to a list at the top level, which starts as {@code initial}. The list is written
   * again at the end of the text, where it replaces the earlier one and leaves line numbers alone.
   */
  public static UnaryOperator<PartialString> addToYamlList(
      String key, List<String> initial, PartialString item) {
    return old -> {
      DocumentNode list;
      try {
        list = DocumentFormat.YAML.parse(old.chars(), "").get(key);
      } catch (MalformedDocumentException malformed) {
        return old;
      }
      List<String> items = new ArrayList<>(list.isPresent() ? list.texts() : initial);
      if (items.contains(item.chars())) {
        return old;
      }
      items.add(item.chars());
      return old.plus(item.derive("\n" + yaml(Map.of(key, items))));
    };
  }

  /** Sets a string at the top level, by writing its key again at the end of the text. */
  public static UnaryOperator<PartialString> appendYaml(String key, PartialString value) {
    PartialString line = value.derive("\n" + yaml(Map.of(key, value.chars())));
    return old -> old.endsWith(line.chars()) ? old : old.plus(line);
  }

  /**
   * Returns the JSON of {@code base} with what {@code source} has, or lacks, at each path of keys.
   */
  public static String splice(DocumentNode base, DocumentNode source, List<List<String>> paths) {
    return JsonWriter.indented(spliced(base, source, paths));
  }

  private static Map<String, Object> spliced(
      DocumentNode base, DocumentNode source, List<List<String>> paths) {
    Map<String, Object> members = new LinkedHashMap<>();
    for (String key : Sets.union(base.entries().keySet(), source.entries().keySet())) {
      List<List<String>> below =
          paths.stream()
              .filter(path -> path.get(0).equals(key))
              .map(path -> path.subList(1, path.size()))
              .toList();
      DocumentNode whole = (below.isEmpty() ? base : source).get(key);
      if (!below.isEmpty() && !below.contains(List.<String>of())) {
        members.put(key, spliced(base.get(key), source.get(key), below));
      } else if (whole.isPresent()) {
        members.put(key, whole);
      }
    }
    return members;
  }

  /** The new text has the holes and the origins of {@code source}. */
  private static UnaryOperator<PartialString> set(
      DocumentFormat format, List<String> path, @Nullable Object value, PartialString source) {
    return old -> {
      try {
        DocumentEdits edit = new DocumentEdits();
        Object root =
            path.size() > MAX_KEYS ? null : edit.with(format.parse(old.chars(), ""), path, value);
        return root == null || edit.copied > MAX_VALUES
            ? PartialString.unknown("a setting too large to follow")
            : source.derive(format == DocumentFormat.JSON ? JsonWriter.indented(root) : yaml(root));
      } catch (MalformedDocumentException malformed) {
        return old;
      }
    };
  }

  private @Nullable Object with(DocumentNode node, List<String> path, @Nullable Object value) {
    if (path.isEmpty()) {
      return value;
    }
    Map<String, @Nullable Object> map = copyEntries(node);
    List<String> rest = path.subList(1, path.size());
    String key = StringUtils.substringBefore(path.get(0), '=');
    if (key.equals(path.get(0)) || rest.isEmpty()) {
      map.put(path.get(0), with(node.get(path.get(0)), rest, value));
      return map;
    }
    String name = StringUtils.substringAfter(path.get(0), '=');
    List<@Nullable Object> items = new ArrayList<>();
    DocumentNode old = DocumentNode.MISSING;
    for (DocumentNode item : node.get(key).items()) {
      if (name.equals(item.get("name").text())) {
        old = item;
      } else {
        items.add(copy(item));
      }
    }
    Map<Object, @Nullable Object> named =
        new LinkedHashMap<>((Map<?, ?>) requireNonNull(with(old, rest, value)));
    named.put("name", name);
    items.add(named);
    map.put(key, items);
    return map;
  }

  private Map<String, @Nullable Object> copyEntries(DocumentNode node) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    node.entries().forEach((key, each) -> map.put(key, copy(each)));
    return map;
  }

  private @Nullable Object copy(DocumentNode node) {
    return ++copied > MAX_VALUES
        ? null
        : switch (node.type()) {
          case MAP -> copyEntries(node);
          case LIST -> node.items().stream().map(this::copy).toList();
          case BOOLEAN, NUMBER -> node;
          default -> node.text();
        };
  }

  private static String yaml(Object value) {
    return new Dump(DumpSettings.builder().setDefaultFlowStyle(FlowStyle.BLOCK).build())
        .dumpToString(value);
  }
}
