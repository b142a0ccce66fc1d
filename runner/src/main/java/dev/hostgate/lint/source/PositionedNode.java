package dev.hostgate.lint.source;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.graph.SuccessorsFunction;
import com.google.common.graph.Traverser;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A value of YAML, JSON or TOML with its place. What is not there is {@link #NONE}. */
public final class PositionedNode {
  static final int MAX_DEPTH = 200;
  public static final PositionedNode NONE = new PositionedNode(0, 0);

  public final int start;
  public int end;
  public final Map<String, PositionedNode> entries = new LinkedHashMap<>(0);
  public final List<PositionedNode> items = new ArrayList<>(0);

  /** Where the key stands that this is the value of; else the same as {@link #start}. */
  public int head;

  /** GitLabReader's {@code !reference}: the items are the keys that lead to another value. */
  public boolean isReference;

  public @Nullable Snippet text;

  PositionedNode(int start, int end) {
    this.start = start;
    this.head = start;
    this.end = end;
  }

  public PositionedNode get(String... keys) {
    PositionedNode at = this;
    for (String key : keys) {
      at = at.entries.getOrDefault(key, NONE);
    }
    return at;
  }

  public boolean has(String key) {
    return entries.containsKey(key);
  }

  /** Returns a scalar's text; an empty string for anything else. */
  public String string() {
    return text == null ? "" : text.chars();
  }

  /** Returns this value and all inside it, each once, in the file's order. */
  public List<PositionedNode> descendants() {
    return descendants(node -> false);
  }

  /** The same, but without what lies inside a value that passes a test. */
  public List<PositionedNode> descendants(Predicate<PositionedNode> isLeaf) {
    SuccessorsFunction<PositionedNode> inside =
        node -> isLeaf.test(node) ? List.of() : Iterables.concat(node.entries.values(), node.items);
    return ImmutableList.copyOf(Traverser.forGraph(inside).depthFirstPreOrder(this));
  }

  /** Reads a mapping, a list of {@code NAME=value}, or a list of names with values or defaults. */
  public Map<String, String> variables(UnaryOperator<Snippet> expand) {
    Map<String, String> variables = new LinkedHashMap<>();
    BiConsumer<String, PositionedNode> put =
        (name, value) -> {
          if (value.text != null) {
            variables.put(name, expand.apply(value.text).chars());
          }
        };
    entries.forEach(put);
    for (PositionedNode item : items) {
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
  public List<Snippet> texts() {
    List<Snippet> texts = new ArrayList<>();
    for (PositionedNode item : text == null ? items : List.of(this)) {
      if (item.text != null) {
        texts.add(item.text);
      }
    }
    return texts;
  }
}
