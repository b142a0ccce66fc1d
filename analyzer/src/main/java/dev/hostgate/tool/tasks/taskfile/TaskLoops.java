package dev.hostgate.tool.tasks.taskfile;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The {@code for} of a command or a dependency. */
final class TaskLoops {
  private TaskLoops() {}

  /** Returns the variables of each round; without a loop, just those given. */
  static List<TaskVariables> rounds(DocumentNode loop, TaskVariables variables, FileRef folder) {
    List<TaskVariables> rounds = List.of(variables);
    if (loop.get("matrix").isPresent()) {
      rounds = with(rounds, "ITEM", List.of(PartialString.unknown("a row of a matrix")));
      for (var column : loop.get("matrix").entries().entrySet()) {
        TemplateValue values = variables.evaluate(column.getKey(), column.getValue(), folder);
        rounds = with(rounds, "ITEM." + column.getKey(), items(values, ""));
      }
    } else if (loop.get("var").isPresent()) {
      TemplateValue list = variables.get(variables.render(loop.get("var")).chars());
      rounds =
          with(
              rounds,
              "KEY",
              list.text().isKnown() ? List.of(variables.get("KEY").text()) : List.of(list.text()));
      rounds =
          with(rounds, loop.get("as").textOr("ITEM"), items(list, loop.get("split").textOr("")));
    } else if (loop.type() == DocumentNode.Type.LIST) {
      rounds = with(rounds, "ITEM", items(variables.evaluate("ITEM", loop, folder), ""));
    } else if (loop.isPresent()) {
      rounds = with(rounds, "ITEM", List.of(PartialString.unknown("a file of the task")));
    }
    return rounds;
  }

  private static List<PartialString> items(TemplateValue value, String separator) {
    List<PartialString> items = value.items();
    if (items != null || separator.isEmpty()) {
      return items != null ? items : ArgumentLists.words(value.text());
    }
    return PartialString.listOf(
        StringUtils.splitByWholeSeparatorPreserveAllTokens(value.text().chars(), separator));
  }

  private static List<TaskVariables> with(
      List<TaskVariables> rounds, String name, List<PartialString> items) {
    List<TaskVariables> more = new ArrayList<>();
    for (TaskVariables round : rounds) {
      for (PartialString item : items) {
        TaskVariables copy = round.copy();
        copy.set(name, item);
        more.add(copy);
      }
    }
    return more;
  }
}
