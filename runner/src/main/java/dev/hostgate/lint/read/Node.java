package dev.hostgate.lint.read;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.graph.SuccessorsFunction;
import com.google.common.graph.Traverser;
import dev.hostgate.text.Snippet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A value of YAML, JSON or TOML with its place. What is not there is {@link #NONE}. */
final class Node {
  static final int MAX_DEPTH = 200;
  static final Node NONE = new Node(0, 0);

  final int start;
  int end;
  final Map<String, Node> entries = new LinkedHashMap<>(0);
  final List<Node> items = new ArrayList<>(0);

  /** Where the key stands that this is the value of; else the same as {@link #start}. */
  int head;

  /** GitLab's {@code !reference}: the items are the keys that lead to another value. */
  boolean isReference;

  @Nullable Snippet text;

  Node(int start, int end) {
    this.start = start;
    this.head = start;
    this.end = end;
  }

  Node get(String... keys) {
    Node at = this;
    for (String key : keys) {
      at = at.entries.getOrDefault(key, NONE);
    }
    return at;
  }

  boolean has(String key) {
    return entries.containsKey(key);
  }

  /** Returns a scalar's text; an empty string for anything else. */
  String string() {
    return text == null ? "" : text.chars();
  }

  /** Returns this value and all inside it, each once, in the file's order. */
  List<Node> descendants() {
    return descendants(node -> false);
  }

  /** The same, but without what lies inside a value that passes a test. */
  List<Node> descendants(Predicate<Node> isLeaf) {
    SuccessorsFunction<Node> inside =
        node -> isLeaf.test(node) ? List.of() : Iterables.concat(node.entries.values(), node.items);
    return ImmutableList.copyOf(Traverser.forGraph(inside).depthFirstPreOrder(this));
  }

  /** Reads a mapping, a list of {@code NAME=value}, or a list of names with values or defaults. */
  Map<String, String> variables(UnaryOperator<Snippet> expand) {
    Map<String, String> variables = new LinkedHashMap<>();
    BiConsumer<String, Node> put =
        (name, value) -> {
          if (value.text != null) {
            variables.put(name, expand.apply(value.text).chars());
          }
        };
    entries.forEach(put);
    for (Node item : items) {
      int equals = item.string().indexOf('=');
      if (item.text != null && equals > 0) {
        variables.put(
            item.string().substring(0, equals), expand.apply(item.text.from(equals + 1)).chars());
      }
      put.accept(item.get("name").string(), item.get(item.has("value") ? "value" : "default"));
    }
    return variables;
  }

  /** Returns the items of a list; a scalar is a list of one. */
  List<Snippet> texts() {
    List<Snippet> texts = new ArrayList<>();
    for (Node item : text == null ? items : List.of(this)) {
      if (item.text != null) {
        texts.add(item.text);
      }
    }
    return texts;
  }
}
