package dev.hostgate.lint.read;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Snippet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Expands variables where no shell does, as in a Dockerfile's ENV. One not set is a hole. */
final class Interpolation {
  static final int MAX_LENGTH = 1 << 16;
  private static final Pattern USE =
      Pattern.compile(
          "\\\\\\$|\\$(?:([A-Za-z_]\\w*+)|\\{(\\w++)(:?[-+?])?((?:[^{}]++|\\{[^{}]*+})*+)})");

  private Interpolation() {}

  static Snippet expand(Snippet text, Map<String, String> variables) {
    return text.replace(USE, use -> value(use, variables));
  }

  static String expand(String text, Map<String, String> variables) {
    String expanded = expand(Snippet.of(text, 0, text.length()), variables).chars();
    // Variables that each use the one before twice would fill the memory.
    return expanded.length() > MAX_LENGTH ? ShellTexts.HOLE : expanded;
  }

  private static String value(MatchResult use, Map<String, String> variables) {
    if (use.group().equals("\\$")) {
      return "$";
    }
    String value = variables.get(use.group(use.group(1) != null ? 1 : 2));
    String operator = Objects.requireNonNullElse(use.group(3), "");
    String operand = Objects.requireNonNullElse(use.group(4), "");
    boolean missing = value == null || (value.isEmpty() && operator.startsWith(":"));
    if (operator.endsWith("-") && missing) {
      return expand(operand, variables);
    }
    if (value == null || (operator.isEmpty() && !operand.isEmpty())) {
      return ShellTexts.HOLE;
    }
    if (operator.endsWith("+")) {
      return missing ? "" : expand(operand, variables);
    }
    return value;
  }

  /** Reads a mapping, a list of {@code NAME=value}, or a list of names with values or defaults. */
  static Map<String, String> variables(DocumentNode node, UnaryOperator<Snippet> expand) {
    Map<String, String> variables = new LinkedHashMap<>();
    BiConsumer<String, DocumentNode> put =
        (name, value) -> {
          Snippet text = value.snippet();
          if (text != null) {
            variables.put(name, expand.apply(text).chars());
          }
        };
    node.entries().forEach(put);
    for (DocumentNode item : node.listItems()) {
      Snippet text = item.snippet();
      int equals = item.textOr("").indexOf('=');
      if (text != null && equals > 0) {
        variables.put(
            text.chars().substring(0, equals), expand.apply(text.from(equals + 1)).chars());
      }
      put.accept(item.textOf("name"), item.get(item.has("value") ? "value" : "default"));
    }
    return variables;
  }
}
