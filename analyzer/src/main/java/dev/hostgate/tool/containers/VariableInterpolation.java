package dev.hostgate.tool.containers;

import dev.hostgate.value.PartialString;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Expands {@code $NAME} and {@code ${NAME:-default}} as Dockerfiles and compose files do. */
final class VariableInterpolation {
  private static final int MAX_DEPTH = 20;
  private static final int MAX_LENGTH = 64 * 1024;

  private VariableInterpolation() {}

  static PartialString expand(String template, Function<String, @Nullable PartialString> values) {
    return expand(template, values, 0);
  }

  private static PartialString expand(
      String template, Function<String, @Nullable PartialString> values, int depth) {
    PartialString result = PartialString.EMPTY;
    int at = 0;
    for (int dollar = template.indexOf('$'); dollar >= 0; dollar = template.indexOf('$', at)) {
      if (depth > MAX_DEPTH || at + result.length() > MAX_LENGTH) {
        return PartialString.unknown("a value that is too long or too deeply nested");
      }
      result = result.plus(template.substring(at, dollar));
      if (template.startsWith("{", dollar + 1)) {
        int close = closingBrace(template, dollar + 2);
        result = result.plus(braced(template.substring(dollar + 2, close), values, depth));
        at = Math.min(close + 1, template.length());
      } else {
        at = endOfName(template, dollar + 1);
        if (at == dollar + 1) {
          result = result.plus("$");
          at += template.startsWith("$", at) ? 1 : 0;
        } else {
          result = result.plus(braced(template.substring(dollar + 1, at), values, depth));
        }
      }
    }
    return result.plus(template.substring(at));
  }

  private static PartialString braced(
      String inside, Function<String, @Nullable PartialString> values, int depth) {
    int end = endOfName(inside, 0);
    PartialString value = values.apply(inside.substring(0, end));
    boolean colon = inside.startsWith(":", end);
    String operation = inside.substring(end + (colon ? 1 : 0));
    boolean set = value != null && !(colon && value.isEmpty());
    if (operation.startsWith(set ? "+" : "-")) {
      return expand(operation.substring(1), values, depth + 1);
    }
    if (!operation.isEmpty() && "-+?".indexOf(operation.charAt(0)) < 0) {
      return PartialString.unknown("a substitution that hostgate does not read");
    }
    return value == null ? PartialString.EMPTY : value;
  }

  private static int closingBrace(String template, int start) {
    int open = 1;
    for (int i = start; i < template.length(); i++) {
      open += template.charAt(i) == '{' ? 1 : template.charAt(i) == '}' ? -1 : 0;
      if (open == 0) {
        return i;
      }
    }
    return template.length();
  }

  private static int endOfName(String text, int start) {
    int end = start;
    while (end < text.length()
        && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_')) {
      end++;
    }
    return end;
  }
}
