package dev.hostgate.tool.tasks.taskfile;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ArgumentQuoting;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.support.task.TaskPlatform;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.tool.tasks.taskfile.Taskfile.Definition;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Runs tasks. Whether one is up to date is not known, so its commands always count. */
final class TaskRun {
  private static final Set<String> SYSTEMS =
      Set.of("linux", "darwin", "windows", "freebsd", "openbsd", "netbsd");

  /** One call of a task, with its variables worked out. */
  private record Running(
      Definition task,
      TaskVariables variables,
      FileRef folder,
      Map<String, PartialString> environment,
      boolean certain) {}

  private final Taskfile taskfile;
  private final TemplateFunctions functions;
  private final ParsedOptions options;
  private final Map<String, PartialString> given;
  private final Map<PartialString, PartialString> outputs = new HashMap<>();
  private final Map<String, PartialString> dotenv = new LinkedHashMap<>();

  /**
   * @param given the variables that the command line sets
   */
  TaskRun(
      Taskfile taskfile,
      TemplateFunctions functions,
      ParsedOptions options,
      Map<String, PartialString> given) {
    this.taskfile = taskfile;
    this.functions = functions;
    this.options = options;
    this.given = given;
    if (taskfile.data.get("dotenv").isPresent()) {
      // Task reads these files before it takes the variables of the command line.
      TaskVariables variables =
          globals(new Definition("", DocumentNode.MISSING, taskfile.root), Map.of());
      dotenv.putAll(load(taskfile.data.get("dotenv"), variables, taskfile.root.folder()));
    }
  }

  private Map<String, PartialString> load(
      DocumentNode files, TaskVariables variables, FileRef folder) {
    Map<String, PartialString> loaded = new LinkedHashMap<>();
    for (DocumentNode name : files.items()) {
      PartialString path = variables.render(name);
      if (!path.isEmpty()) {
        TaskFiles.readVariables(functions.call(), folder.resolve(path))
            .forEach(loaded::putIfAbsent);
      }
    }
    return loaded;
  }

  private TaskVariables globals(Definition task, Map<String, PartialString> overrides) {
    TaskVariables variables = new TaskVariables(functions, outputs);
    FileRef root = taskfile.root.folder();
    List<PartialString> extra = Objects.requireNonNullElse(options.afterDashes(), List.of());
    variables.set(
        "CLI_ARGS", PartialString.join(" ", extra.stream().map(ArgumentQuoting::quote).toList()));
    variables.set("CLI_ARGS_LIST", TemplateValue.of(extra));
    for (String flag : List.of("force", "silent", "verbose")) {
      variables.set(
          "CLI_" + StringUtils.toRootUpperCase(flag), TemplateValue.of(options.has("--" + flag)));
    }
    variables.set("TASK", PartialString.of(task.name()));
    variables.set("TASK_EXE", PartialString.of("task"));
    variables.set("ROOT_DIR", root.path());
    variables.set("ROOT_TASKFILE", taskfile.root.file().path());
    variables.set("TASKFILE", task.part().file().path());
    variables.set("TASKFILE_DIR", TaskFiles.folderOf(task.part().file()).path());
    variables.set(
        "TASK_DIR", task.part().folder().resolve(task.data().get("dir").textOr("")).path());
    variables.set("USER_WORKING_DIR", functions.call().cwd().path());
    for (String name : List.of("ALIAS", "TASK_VERSION", "CHECKSUM", "TIMESTAMP", "EXIT_CODE")) {
      variables.set(name, PartialString.unknown(Hole.WORD, "the variable " + name));
    }
    variables.define(taskfile.environment, root);
    dotenv.forEach(
        (name, value) -> {
          if (!taskfile.environment.containsKey(name)) {
            variables.set(name, value);
          }
        });
    taskfile.variables.forEach(
        (name, variable) -> {
          PartialString override = overrides.get(name);
          if (override == null) {
            variables.define(name, variable.definition(), variable.folder());
          } else {
            variables.set(name, override);
          }
        });
    overrides.forEach(variables::set);
    return variables;
  }

  void run(PartialString name, Map<String, TemplateValue> arguments, boolean certain) {
    Map<String, TemplateValue> all = new LinkedHashMap<>(arguments);
    Definition task = find(name, all);
    if (!suitsMachine(task.data())) {
      return;
    }
    functions.budget().enter();
    DocumentNode data = task.data();
    boolean sure =
        certain
            && !data.get("sources").isPresent()
            && !data.get("status").isPresent()
            && !data.get("if").isPresent();
    Running running = prepare(task, all, sure);
    check(running, data.get("if"));
    data.get("deps").items().forEach(dependency -> step(running, dependency, true));
    data.get("preconditions")
        .items()
        .forEach(each -> check(running, each.text() == null ? each.get("sh") : each));
    data.get("status").items().forEach(each -> check(running, each));
    List<DocumentNode> commands =
        data.type() == DocumentNode.Type.MAP ? data.get("cmds").items() : data.items();
    commands = data.get("cmd").isPresent() ? List.of(data.get("cmd")) : commands;
    List<DocumentNode> deferred = new ArrayList<>();
    for (DocumentNode command : commands) {
      if (command.get("defer").isPresent()) {
        deferred.add(0, command.get("defer"));
      } else {
        step(running, command, false);
      }
    }
    deferred.forEach(command -> step(running, command, false));
    functions.budget().leave();
  }

  private Running prepare(Definition task, Map<String, TemplateValue> arguments, boolean certain) {
    TaskVariables variables = globals(task, given);
    DocumentNode data = task.data();
    task.part()
        .variables()
        .forEach(scope -> variables.define(scope.entries(), task.part().folder()));
    arguments.forEach(variables::set);
    variables.define(data.get("vars").entries(), folder(task, variables));
    FileRef folder = folder(task, variables);
    Map<String, PartialString> environment = new LinkedHashMap<>(dotenv);
    taskfile.environment.forEach(
        (name, value) -> environment.put(name, variables.evaluate(name, value, folder).text()));
    environment.putAll(load(data.get("dotenv"), variables, folder));
    data.get("env")
        .entries()
        .forEach(
            (name, value) -> environment.put(name, variables.evaluate(name, value, folder).text()));
    return new Running(task, variables, folder, environment, certain);
  }

  private FileRef folder(Definition task, TaskVariables variables) {
    PartialString path = variables.render(task.data().get("dir"));
    if (path.contains("$")) {
      return task.part()
          .folder()
          .resolve(PartialString.unknown("the folder of the task " + task.name()));
    }
    return path.startsWith("~/")
        ? functions.call().fileWithTilde(path)
        : task.part().folder().resolve(path);
  }

  /** A name with {@code *} matches any text there, which the task gets as {@code MATCH}. */
  private Definition find(PartialString name, Map<String, TemplateValue> arguments) {
    Definition task = taskfile.tasks.getOrDefault(name.chars(), taskfile.aliases.get(name.chars()));
    if (task != null) {
      return task;
    }
    for (Definition each : taskfile.tasks.values()) {
      functions.budget().work();
      List<PartialString> matches = name.isKnown() ? match(each.name(), name.chars()) : null;
      if (matches != null) {
        arguments.put("MATCH", TemplateValue.of(matches));
        return each;
      }
    }
    throw new UnreadableTaskFileException();
  }

  /** Each star takes as much as it can, from the first on. */
  private static @Nullable List<PartialString> match(String pattern, String name) {
    List<PartialString> pieces = PartialString.of(pattern).split('*');
    String first = pieces.get(0).chars();
    String last = ArgumentLists.last(pieces).chars();
    if (pieces.size() < 2
        || !name.startsWith(first)
        || !name.substring(first.length()).endsWith(last)) {
      return null;
    }
    String rest = name.substring(first.length(), name.length() - last.length());
    List<PartialString> matches = new ArrayList<>();
    for (int i = pieces.size() - 2; i > 0; i--) {
      int at = rest.lastIndexOf(pieces.get(i).chars());
      if (at < 0) {
        return null;
      }
      matches.add(0, PartialString.of(rest.substring(at + pieces.get(i).length())));
      rest = rest.substring(0, at);
    }
    matches.add(0, PartialString.of(rest));
    return matches;
  }

  private static boolean suitsMachine(DocumentNode data) {
    List<String> platforms = data.get("platforms").texts();
    return platforms.isEmpty()
        || platforms.stream()
            .map(each -> StringUtils.substringBefore(each, '/'))
            .anyMatch(
                system -> system.equals(TaskPlatform.name("darwin")) || !SYSTEMS.contains(system));
  }

  /** Runs a command, or calls another task. */
  private void step(Running running, DocumentNode step, boolean isDependency) {
    if (step.type() == DocumentNode.Type.NULL || !suitsMachine(step)) {
      return;
    }
    for (TaskVariables variables :
        TaskLoops.rounds(step.get("for"), running.variables, running.folder)) {
      boolean certain = running.certain && !step.get("if").isPresent();
      Running round =
          new Running(running.task, variables, running.folder, running.environment, certain);
      check(round, step.get("if"));
      if (step.get("task").isPresent() || isDependency) {
        call(round, step);
      } else if (!options.has("--dry", "--status", "--summary")) {
        ChildLaunch launch = launch(round, step.text() == null ? step.get("cmd") : step);
        if (certain) {
          launch.run();
        } else {
          launch.runPerhaps();
        }
      }
    }
  }

  private void call(Running caller, DocumentNode step) {
    PartialString name = caller.variables.render(step.text() == null ? step.get("task") : step);
    Map<String, TemplateValue> arguments = new LinkedHashMap<>();
    step.get("vars")
        .entries()
        .forEach(
            (key, value) ->
                arguments.put(key, caller.variables.evaluate(key, value, caller.folder)));
    run(
        name.startsWith(":")
            ? name.substring(1)
            : PartialString.of(caller.task.part().namespace()).plus(name),
        arguments,
        caller.certain);
  }

  /** Runs a test, which Task does even in a dry run. */
  private void check(Running running, DocumentNode command) {
    if (command.text() != null) {
      launch(running, command).run();
    }
  }

  private ChildLaunch launch(Running running, DocumentNode command) {
    return running
        .variables
        .shell(running.variables.render(command), running.folder, running.environment)
        .via("the task " + running.task.name() + " in " + command.origin());
  }
}
