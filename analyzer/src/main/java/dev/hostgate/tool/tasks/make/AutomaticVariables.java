package dev.hostgate.tool.tasks.make;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The variables that make sets for a recipe, such as {@code $@} and {@code $(<F)}. */
final class AutomaticVariables {
  private AutomaticVariables() {}

  static Map<String, String> of(String target, String stem, Prerequisites prerequisites) {
    Map<String, String> variables = new HashMap<>();
    List<String> distinct = List.copyOf(new LinkedHashSet<>(prerequisites.normal()));
    put(variables, "@", List.of(target));
    put(variables, "*", stem.isEmpty() ? List.of() : List.of(stem));
    put(variables, "<", distinct.subList(0, Math.min(1, distinct.size())));
    put(variables, "^", distinct);
    put(variables, "?", distinct);
    put(variables, "+", prerequisites.normal());
    put(variables, "|", prerequisites.orderOnly());
    return variables;
  }

  private static void put(Map<String, String> variables, String name, List<String> files) {
    StringJoiner folders = new StringJoiner(" ");
    StringJoiner names = new StringJoiner(" ");
    for (String file : files) {
      int slash = file.lastIndexOf('/');
      folders.add(slash < 0 ? "." : file.substring(0, slash));
      names.add(file.substring(slash + 1));
    }
    variables.put(name, String.join(" ", files));
    variables.put(name + "D", folders.toString());
    variables.put(name + "F", names.toString());
  }
}
