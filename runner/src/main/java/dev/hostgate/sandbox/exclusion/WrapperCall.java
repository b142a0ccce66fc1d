package dev.hostgate.sandbox.exclusion;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call of {@code timeout}, {@code env} or {@code time}, which start the program that they name.
 *
 * @param command that program and its arguments. With an obstacle, the words that were not read
 * @param obstacle why the call may do more than start the program; else null
 */
record WrapperCall(List<LiteralWords> command, @Nullable String obstacle) {
  private static final String DURATION = "\\d++(?:\\.\\d++)?[smhd]?";
  private static final String SIGNAL = "\\w++";

  /**
   * env may have no option, since programs fall back on the working folder if HOME or PATH is
   * unset.
   */
  private static final Map<String, AllowedUsage> OPTIONS =
      Map.of(
          "env",
          AllowedUsage.withoutOperands(),
          "time",
          AllowedUsage.withoutOperands()
              .flags("-p -v --portability --verbose")
              .options("-f --format", "(?s).*+"),
          "timeout",
          AllowedUsage.withoutOperands()
              .flags("-v --foreground --preserve-status --verbose")
              .options("-k --kill-after", DURATION)
              .options("-s --signal", SIGNAL)
              .words("--kill-after=" + DURATION + "|--signal=" + SIGNAL));

  /** Returns null if the program is no wrapper. */
  static @Nullable WrapperCall of(String name, List<LiteralWords> arguments) {
    AllowedUsage options = OPTIONS.get(name);
    if (options == null) {
      return null;
    }
    // A word that bash expands may become several, or none, so reading stops before it.
    Deque<String> rest = new ArrayDeque<>();
    arguments.stream().takeWhile(LiteralWords::isFixed).forEach(word -> rest.add(word.text()));
    int fixed = rest.size();
    String obstacle = readOptions(name, options, rest);
    if (obstacle != null) {
      return new WrapperCall(arguments, obstacle);
    } else if (name.equals("timeout")) {
      obstacle = readDuration(rest);
    } else if (name.equals("env")) {
      obstacle = readAssignments(rest);
    }
    if (obstacle == null && rest.isEmpty()) {
      obstacle = "the program that " + name + " starts is not written out";
    }
    return new WrapperCall(arguments.subList(fixed - rest.size(), arguments.size()), obstacle);
  }

  private static @Nullable String readOptions(
      String name, AllowedUsage options, Deque<String> rest) {
    while (!rest.isEmpty() && rest.getFirst().startsWith("-")) {
      String word = rest.pop();
      if (word.equals("--")) {
        break;
      } else if (!options.acceptsOption(word, rest)) {
        return name + " has an option that is not known to be harmless";
      }
    }
    return null;
  }

  private static @Nullable String readDuration(Deque<String> rest) {
    return !rest.isEmpty() && rest.pop().matches(DURATION)
        ? null
        : "the duration of timeout is not written out";
  }

  private static @Nullable String readAssignments(Deque<String> rest) {
    while (!rest.isEmpty() && rest.getFirst().contains("=")) {
      String word = rest.pop();
      String variable = word.substring(0, word.indexOf('='));
      if (!HarmlessVariables.accepts(variable, word.substring(variable.length() + 1))) {
        return "it sets " + variable;
      }
    }
    return null;
  }
}
