package dev.hostgate.tool.tasks.just;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A recipe of a justfile.
 *
 * @param attributes the arguments of each; those of a repeated one follow each other
 * @param before the dependencies that run first
 * @param after those behind {@code &&}
 */
record JustRecipe(
    String name,
    Map<String, List<JustExpression>> attributes,
    List<Parameter> parameters,
    List<Dependency> before,
    List<Dependency> after,
    List<Line> body) {

  record Parameter(
      String name, boolean variadic, boolean exported, @Nullable JustExpression fallback) {}

  record Dependency(String path, List<JustExpression> arguments) {}

  /** A line without the recipe's indentation, as its text and interpolations. */
  record Line(List<JustExpression> parts, String place) {
    /** Returns the text before the first interpolation. */
    String start() {
      return parts.get(0).text();
    }

    boolean isContinued() {
      return parts.get(parts.size() - 1).text().endsWith("\\");
    }
  }

  boolean has(String attribute) {
    return attributes.containsKey(attribute);
  }

  int mostArguments() {
    return parameters.stream().anyMatch(Parameter::variadic)
        ? Integer.MAX_VALUE
        : parameters.size();
  }
}
