package dev.hostgate.program.tasks.taskfile;

import dev.hostgate.data.Data;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Launch;
import dev.hostgate.program.Options;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.tasks.Platform;
import dev.hostgate.program.tasks.TaskFiles;
import dev.hostgate.program.tasks.UnreadableException;
import dev.hostgate.program.tasks.taskfile.Taskfile.Definition;
import dev.hostgate.program.wrappers.Quoting;
import dev.hostgate.text.Hole;
import dev.hostgate.text.Text;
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
      Map<String, Text> environment,
      boolean certain) {}

  private final Taskfile taskfile;
  private final TemplateFunctions functions;
  private final Options options;
  private final Map<String, Text> given;
  private final Map<Text, Text> outputs = new HashMap<>();
  private final Map<String, Text> dotenv = new LinkedHashMap<>();

  /**
   * @param given the variables that the command line sets
   */
  TaskRun(
      Taskfile taskfile, TemplateFunctions functions, Options options, Map<String, Text> given) {
    this.taskfile = taskfile;
    this.functions = functions;
    this.options = options;
    this.given = given;
    if (taskfile.data.get("dotenv").isPresent()) {
      // Task reads these files before it takes the variables of the command line.
      TaskVariables variables = globals(new Definition("", Data.MISSING, taskfile.root), Map.of());
      dotenv.putAll(load(taskfile.data.get("dotenv"), variables, taskfile.root.folder()));
    }
  }

  private Map<String, Text> load(Data files, TaskVariables variables, FileRef folder) {
    Map<String, Text> loaded = new LinkedHashMap<>();
    for (Data name : files.items()) {
      Text path = variables.render(name);
      if (!path.isEmpty()) {
        TaskFiles.readVariables(functions.call(), folder.resolve(path))
            .forEach(loaded::putIfAbsent);
      }
    }
    return loaded;
  }

  private TaskVariables globals(Definition task, Map<String, Text> overrides) {
    TaskVariables variables = new TaskVariables(functions, outputs);
    FileRef root = taskfile.root.folder();
    List<Text> extra = Objects.requireNonNullElse(options.afterDashes(), List.of());
    variables.set("CLI_ARGS", Text.join(" ", extra.stream().map(Quoting::quote).toList()));
    variables.set("CLI_ARGS_LIST", TemplateValue.of(extra));
    for (String flag : List.of("force", "silent", "verbose")) {
      variables.set(
          "CLI_" + StringUtils.toRootUpperCase(flag), TemplateValue.of(options.has("--" + flag)));
    }
    variables.set("TASK", Text.of(task.name()));
    variables.set("TASK_EXE", Text.of("task"));
    variables.set("ROOT_DIR", root.path());
    variables.set("ROOT_TASKFILE", taskfile.root.file().path());
    variables.set("TASKFILE", task.part().file().path());
    variables.set("TASKFILE_DIR", TaskFiles.folderOf(task.part().file()).path());
    variables.set(
        "TASK_DIR", task.part().folder().resolve(task.data().get("dir").textOr("")).path());
    variables.set("USER_WORKING_DIR", functions.call().cwd().path());
    for (String name : List.of("ALIAS", "TASK_VERSION", "CHECKSUM", "TIMESTAMP", "EXIT_CODE")) {
      variables.set(name, Text.unknown(Hole.WORD, "the variable " + name));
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
          Text override = overrides.get(name);
          if (override == null) {
            variables.define(name, variable.definition(), variable.folder());
          } else {
            variables.set(name, override);
          }
        });
    overrides.forEach(variables::set);
    return variables;
  }

  void run(Text name, Map<String, TemplateValue> arguments, boolean certain) {
    Map<String, TemplateValue> all = new LinkedHashMap<>(arguments);
    Definition task = find(name, all);
    if (!suitsMachine(task.data())) {
      return;
    }
    functions.allowance().enter();
    Data data = task.data();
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
    List<Data> commands = data.type() == Data.Type.MAP ? data.get("cmds").items() : data.items();
    commands = data.get("cmd").isPresent() ? List.of(data.get("cmd")) : commands;
    List<Data> deferred = new ArrayList<>();
    for (Data command : commands) {
      if (command.get("defer").isPresent()) {
        deferred.add(0, command.get("defer"));
      } else {
        step(running, command, false);
      }
    }
    deferred.forEach(command -> step(running, command, false));
    functions.allowance().leave();
  }

  private Running prepare(Definition task, Map<String, TemplateValue> arguments, boolean certain) {
    TaskVariables variables = globals(task, given);
    Data data = task.data();
    task.part()
        .variables()
        .forEach(scope -> variables.define(scope.entries(), task.part().folder()));
    arguments.forEach(variables::set);
    variables.define(data.get("vars").entries(), folder(task, variables));
    FileRef folder = folder(task, variables);
    Map<String, Text> environment = new LinkedHashMap<>(dotenv);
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
    Text path = variables.render(task.data().get("dir"));
    if (path.contains("$")) {
      return task.part().folder().resolve(Text.unknown("the folder of the task " + task.name()));
    }
    return path.startsWith("~/")
        ? functions.call().fileWithTilde(path)
        : task.part().folder().resolve(path);
  }

  /** A name with {@code *} matches any text there, which the task gets as {@code MATCH}. */
  private Definition find(Text name, Map<String, TemplateValue> arguments) {
    Definition task = taskfile.tasks.getOrDefault(name.chars(), taskfile.aliases.get(name.chars()));
    if (task != null) {
      return task;
    }
    for (Definition each : taskfile.tasks.values()) {
      functions.allowance().work();
      List<Text> matches = name.isKnown() ? match(each.name(), name.chars()) : null;
      if (matches != null) {
        arguments.put("MATCH", TemplateValue.of(matches));
        return each;
      }
    }
    throw new UnreadableException();
  }

  /** Each star takes as much as it can, from the first on. */
  private static @Nullable List<Text> match(String pattern, String name) {
    List<Text> pieces = Text.of(pattern).split('*');
    String first = pieces.get(0).chars();
    String last = Arguments.last(pieces).chars();
    if (pieces.size() < 2
        || !name.startsWith(first)
        || !name.substring(first.length()).endsWith(last)) {
      return null;
    }
    String rest = name.substring(first.length(), name.length() - last.length());
    List<Text> matches = new ArrayList<>();
    for (int i = pieces.size() - 2; i > 0; i--) {
      int at = rest.lastIndexOf(pieces.get(i).chars());
      if (at < 0) {
        return null;
      }
      matches.add(0, Text.of(rest.substring(at + pieces.get(i).length())));
      rest = rest.substring(0, at);
    }
    matches.add(0, Text.of(rest));
    return matches;
  }

  private static boolean suitsMachine(Data data) {
    List<String> platforms = data.get("platforms").texts();
    return platforms.isEmpty()
        || platforms.stream()
            .map(each -> StringUtils.substringBefore(each, '/'))
            .anyMatch(
                system -> system.equals(Platform.name("darwin")) || !SYSTEMS.contains(system));
  }

  /** Runs a command, or calls another task. */
  private void step(Running running, Data step, boolean isDependency) {
    if (step.type() == Data.Type.NULL || !suitsMachine(step)) {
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
        Launch launch = launch(round, step.text() == null ? step.get("cmd") : step);
        if (certain) {
          launch.run();
        } else {
          launch.runPerhaps();
        }
      }
    }
  }

  private void call(Running caller, Data step) {
    Text name = caller.variables.render(step.text() == null ? step.get("task") : step);
    Map<String, TemplateValue> arguments = new LinkedHashMap<>();
    step.get("vars")
        .entries()
        .forEach(
            (key, value) ->
                arguments.put(key, caller.variables.evaluate(key, value, caller.folder)));
    run(
        name.startsWith(":")
            ? name.substring(1)
            : Text.of(caller.task.part().namespace()).plus(name),
        arguments,
        caller.certain);
  }

  /** Runs a test, which Task does even in a dry run. */
  private void check(Running running, Data command) {
    if (command.text() != null) {
      launch(running, command).run();
    }
  }

  private Launch launch(Running running, Data command) {
    return running
        .variables
        .shell(running.variables.render(command), running.folder, running.environment)
        .via("the task " + running.task.name() + " in " + command.origin());
  }
}
