package dev.hostgate.tool.tasks.cmake;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * CMake's variables, in one scope. One that is set under an undecided condition has several values,
 * and one that is not set is unknown, since CMake and its modules set a great many.
 */
final class CmakeVariables {
  static final String UNKNOWN = String.valueOf(Hole.WORD.mark());

  private static final int MAX_VALUES = 8;
  private static final Pattern REFERENCE = Pattern.compile("\\$(ENV)?\\{([^${}]*+)}");

  private final ToolCall call;
  private final TaskBudget budget;
  private final Map<String, List<String>> values = new HashMap<>();

  /** The most values that a variable in the current command has. */
  private int count;

  CmakeVariables(ToolCall call, TaskBudget budget) {
    this.call = call;
    this.budget = budget;
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  List<String> get(String name) {
    return values.getOrDefault(name, List.of(UNKNOWN));
  }

  void set(String name, String value, boolean certain) {
    Set<String> all = new LinkedHashSet<>(List.of(value));
    all.addAll(certain ? List.of() : get(name));
    values.put(name, all.stream().limit(MAX_VALUES).toList());
  }

  /** Returns the lists of arguments that a command may get. */
  Set<List<String>> expand(CmakeCommand command) {
    Set<List<String>> variants = new LinkedHashSet<>();
    count = 1;
    for (int variant = 0; variant < count; variant++) {
      List<String> words = new ArrayList<>();
      for (CmakeCommand.Argument argument : command.arguments()) {
        String text = expand(argument.text(), variant);
        words.addAll(argument.quoted() ? List.of(text) : List.of(StringUtils.split(text, ';')));
      }
      variants.add(words);
    }
    return variants;
  }

  private String expand(String written, int variant) {
    String text = written;
    for (Matcher reference = REFERENCE.matcher(text);
        reference.find();
        reference = REFERENCE.matcher(text)) {
      budget.text(text.length());
      List<String> options = get(reference.group(2));
      if (reference.group(1) != null) {
        PartialString inherited = call.env(reference.group(2));
        options = List.of(inherited == null ? "" : inherited.chars());
      }
      count = Math.max(count, options.size());
      text =
          text.substring(0, reference.start())
              + options.get(variant % options.size())
              + text.substring(reference.end());
    }
    return text;
  }
}
