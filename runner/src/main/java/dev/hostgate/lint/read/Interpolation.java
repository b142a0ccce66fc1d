package dev.hostgate.lint.read;

import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Snippet;
import java.util.Map;
import java.util.Objects;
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
}
