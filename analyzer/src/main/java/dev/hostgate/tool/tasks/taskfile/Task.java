package dev.hostgate.tool.tasks.taskfile;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.tool.tasks.TaskRunner;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The command line of Task, and its search for a Taskfile. */
public final class Task extends TaskRunner {
  private static final OptionTable OPTIONS = ToolTables.options("tasks/task", "common");

  @Override
  protected void follow(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("--help", "--completion")) {
      return;
    }
    // As JSON, the list says which tasks are up to date. The experiment changes which value wins.
    if (options.isDoubtful()
        || options.has("--json")
        || call.firstEnv("TASK_X_ENV_PRECEDENCE") != null) {
      call.opaque();
    }
    List<PartialString> extra = options.afterDashes();
    List<PartialString> operands = options.operands();
    List<PartialString> names = new ArrayList<>();
    Map<String, PartialString> given = new LinkedHashMap<>();
    for (PartialString word :
        operands.subList(0, operands.size() - (extra == null ? 0 : extra.size()))) {
      int equals = word.indexOf('=');
      if (equals < 0) {
        names.add(word);
      } else if (word.substring(0, equals).isKnown() && !word.contains("{{")) {
        given.put(word.chars().substring(0, equals), word.substring(equals + 1).asOneWord());
      } else {
        throw new UnreadableTaskFileException();
      }
    }
    TemplateFunctions functions = new TemplateFunctions(call, new TaskBudget(call));
    TaskRun run = new TaskRun(find(options, functions), functions, options, given);
    if (!options.has("--list")) {
      (names.isEmpty() ? PartialString.listOf("default") : names)
          .forEach(name -> run.run(name, Map.of(), true));
    }
  }

  private static Taskfile find(ParsedOptions options, TemplateFunctions functions) {
    ToolCall call = functions.call();
    PartialString named = options.value("--taskfile");
    PartialString moved = options.value("--dir");
    FileRef start =
        options.has("--global") ? call.home() : moved == null ? call.cwd() : call.file(moved);
    FileRef file = null;
    if (named == null) {
      file = TaskFiles.nearest(start, Taskfile.NAMES);
    } else if (!named.is("-") && !Taskfile.isRemote(functions, named, "--taskfile")) {
      file = Taskfile.at(call.file(named));
    }
    if (file == null) {
      throw new UnreadableTaskFileException();
    }
    return new Taskfile(file, moved == null ? TaskFiles.folderOf(file) : start, functions);
  }
}
