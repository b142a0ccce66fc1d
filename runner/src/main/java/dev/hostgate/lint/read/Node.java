package dev.hostgate.lint.read;

import dev.hostgate.text.Snippet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
