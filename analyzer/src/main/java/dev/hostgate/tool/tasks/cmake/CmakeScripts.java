package dev.hostgate.tool.tasks.cmake;

import com.google.common.base.Ascii;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Walks through a project's CMake code, as far as is needed to find its downloads. */
final class CmakeScripts {
  private static final Set<String> BLOCKS = Set.of("if", "foreach", "while", "function", "macro");
  private static final Set<String> FALSE =
      Set.of("", "0", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND");
  private static final String SOURCE_FOLDER = "CMAKE_CURRENT_SOURCE_DIR";
  private static final String LIST_FOLDER = "CMAKE_CURRENT_LIST_DIR";

  /** The commands that are followed. The arguments of the others are not even expanded. */
  private static final Set<String> FOLLOWED =
      Set.of(
          "set",
          "option",
          "list",
          "project",
          "include",
          "add_subdirectory",
          "file",
          "execute_process",
          "fetchcontent_declare",
          "fetchcontent_makeavailable",
          "fetchcontent_populate",
          "externalproject_add",
          "cpmaddpackage",
          "cpmfindpackage");

  /** When a download happens: while CMake configures the project, or while it is built. */
  enum Phase {
    CONFIGURE,
    BUILD
  }

  private record Declaration(List<String> arguments, String place) {}

  final CmakeVariables variables;

  private final ToolCall call;
  private final TaskBudget budget;
  private final Phase phase;
  private final CmakeDownloads downloads;
  private final Map<String, List<CmakeCommand>> functions = new HashMap<>();
  private final Map<String, List<Declaration>> declared = new HashMap<>();
  private final Set<Object> running = new HashSet<>();

  CmakeScripts(ToolCall call, Phase phase) {
    this.call = call;
    this.budget = new TaskBudget(call);
    this.phase = phase;
    this.variables = new CmakeVariables(call, budget);
    this.downloads = new CmakeDownloads(call);
  }

  /** Runs a file with {@code folder} as the current source folder. */
  void run(FileRef file, FileRef folder, boolean certain) {
    if (!file.path().isKnown() || !file.isFile() || !running.add(file)) {
      return;
    }
    String outerSource = variables.get(SOURCE_FOLDER).get(0);
    String outerList = variables.get(LIST_FOLDER).get(0);
    variables.set(SOURCE_FOLDER, folder.path().chars(), true);
    variables.set(LIST_FOLDER, TaskFiles.folderOf(file).path().chars(), true);
    run(CmakeCommand.parse(TaskFiles.read(file), file.toString(), budget), certain);
    variables.set(SOURCE_FOLDER, outerSource, true);
    variables.set(LIST_FOLDER, outerList, true);
    running.remove(file);
  }

  private void run(List<CmakeCommand> commands, boolean certain) {
    budget.enter();
    int at = 0;
    while (at < commands.size()) {
      CmakeCommand command = commands.get(at);
      int end = BLOCKS.contains(command.name()) ? next(commands, at, false) : at + 1;
      budget.work();
      if (BLOCKS.contains(command.name())) {
        block(commands.subList(at, end), certain);
      } else if (FOLLOWED.contains(command.name()) || functions.containsKey(command.name())) {
        Set<List<String>> variants = variables.expand(command);
        boolean first = true;
        for (List<String> arguments : variants) {
          execute(command, arguments, certain && first);
          first = false;
        }
      }
      at = end;
    }
    budget.leave();
  }

  /** Returns where the block at {@code start} ends, or its next branch starts. */
  private int next(List<CmakeCommand> commands, int start, boolean orBranch) {
    int nesting = 0;
    for (int at = start + 1; at < commands.size(); at++) {
      budget.work();
      String name = commands.get(at).name();
      boolean ends = name.startsWith("end") && BLOCKS.contains(name.substring("end".length()));
      if (nesting == 0 && (ends || (orBranch && (name.equals("else") || name.equals("elseif"))))) {
        return at;
      }
      nesting += BLOCKS.contains(name) ? 1 : ends ? -1 : 0;
    }
    return commands.size();
  }

  private void block(List<CmakeCommand> block, boolean certain) {
    CmakeCommand head = block.get(0);
    List<CmakeCommand> body = block.subList(1, block.size());
    String first = head.arguments().isEmpty() ? "" : head.arguments().get(0).text();
    switch (head.name()) {
      case "if" -> conditional(block, certain);
      case "foreach" -> {
        List<String> words = variables.expand(head).iterator().next();
        for (String item : words.subList(Math.min(1, words.size()), words.size())) {
          List<String> items =
              words.contains("LISTS")
                  ? List.of(StringUtils.split(variables.get(item).get(0), ';'))
                  : List.of(item);
          for (String each : words.contains("RANGE") ? List.of(CmakeVariables.UNKNOWN) : items) {
            variables.set(first, each, true);
            run(Set.of("IN", "ITEMS", "LISTS").contains(item) ? List.of() : body, false);
          }
        }
      }
      case "while" -> run(body, false);
      default -> functions.put(Ascii.toLowerCase(first), block);
    }
  }

  /** Only a condition that is one known variable, with or without {@code NOT}, is decided. */
  private void conditional(List<CmakeCommand> block, boolean certain) {
    boolean sure = certain;
    for (int at = 0; at < block.size(); at = next(block, at, true)) {
      List<String> words =
          block.get(at).arguments().stream().map(CmakeCommand.Argument::text).toList();
      boolean negated = words.size() == 2 && words.get(0).equals("NOT");
      List<String> values =
          words.size() == (negated ? 2 : 1)
              ? variables.get(words.get(words.size() - 1))
              : List.of();
      boolean isElse = block.get(at).name().equals("else");
      boolean decided = isElse || (values.size() == 1 && Hole.indexIn(values.get(0)) < 0);
      boolean holds = isElse || !decided || isFalse(values.get(0)) == negated;
      sure &= decided;
      if (holds) {
        run(block.subList(at + 1, next(block, at, true)), sure);
        if (decided) {
          return;
        }
      }
    }
  }

  private static boolean isFalse(String value) {
    return FALSE.contains(Ascii.toUpperCase(value)) || value.endsWith("-NOTFOUND");
  }

  private void execute(CmakeCommand command, List<String> arguments, boolean certain) {
    String first = arguments.isEmpty() ? "" : arguments.get(0);
    List<String> rest = arguments.subList(Math.min(1, arguments.size()), arguments.size());
    FileRef folder = call.file(variables.get(SOURCE_FOLDER).get(0));
    switch (command.name()) {
      case "set" -> set(first, rest, certain);
      case "option" -> set(first, List.of(rest.size() > 1 ? rest.get(1) : "OFF", "CACHE"), true);
      case "list" -> changeList(first, rest, certain);
      case "project" -> variables.set("PROJECT_SOURCE_DIR", folder.path().chars(), true);
      case "include" -> include(first, folder, certain);
      case "add_subdirectory" ->
          run(folder.resolve(first).resolve("CMakeLists.txt"), folder.resolve(first), false);
      case "fetchcontent_declare" ->
          declared
              .computeIfAbsent(Ascii.toUpperCase(first), name -> new ArrayList<>())
              .add(new Declaration(rest, command.place()));
      case "externalproject_add" -> {
        if (phase == Phase.BUILD) {
          downloads.declared(rest, command.place());
        }
      }
      default -> {
        if (!FOLLOWED.contains(command.name())) {
          callFunction(command.name(), arguments, certain);
        } else if (phase == Phase.CONFIGURE) {
          fetch(command, arguments, folder);
        }
      }
    }
  }

  private void set(String name, List<String> words, boolean certain) {
    int cache = words.indexOf("CACHE");
    if (cache < 0 || words.contains("FORCE") || !variables.has(name)) {
      List<String> items = new ArrayList<>(cache < 0 ? words : words.subList(0, cache));
      items.remove("PARENT_SCOPE");
      variables.set(name, String.join(";", items), certain);
    }
  }

  private void changeList(String operation, List<String> words, boolean certain) {
    if (words.size() > 1 && (operation.equals("APPEND") || operation.equals("PREPEND"))) {
      String name = words.get(0);
      String old = variables.has(name) ? variables.get(name).get(0) + ";" : "";
      variables.set(name, old + String.join(";", words.subList(1, words.size())), certain);
    }
  }

  private void include(String name, FileRef folder, boolean certain) {
    run(folder.resolve(name), folder, certain);
    for (String modules : StringUtils.split(variables.get("CMAKE_MODULE_PATH").get(0), ';')) {
      run(folder.resolve(modules).resolve(name + ".cmake"), folder, certain);
    }
  }

  private void callFunction(String name, List<String> arguments, boolean certain) {
    List<CmakeCommand> function = functions.getOrDefault(name, List.of());
    if (running.add(name)) {
      List<CmakeCommand.Argument> parameters = function.get(0).arguments();
      for (int i = 1; i < parameters.size(); i++) {
        variables.set(
            parameters.get(i).text(), i <= arguments.size() ? arguments.get(i - 1) : "", true);
      }
      int named = Math.min(arguments.size(), Math.max(0, parameters.size() - 1));
      variables.set("ARGN", String.join(";", arguments.subList(named, arguments.size())), true);
      variables.set("ARGV", String.join(";", arguments), true);
      run(function.subList(1, function.size()), certain && function.get(0).name().equals("macro"));
      running.remove(name);
    }
  }

  private void fetch(CmakeCommand command, List<String> arguments, FileRef folder) {
    switch (command.name()) {
      case "file" -> {
        if (arguments.size() > 1
            && (arguments.get(0).equals("DOWNLOAD") || arguments.get(0).equals("UPLOAD"))) {
          downloads.transfer(
              arguments.get(
                  Math.min(arguments.size() - 1, arguments.get(0).equals("UPLOAD") ? 2 : 1)),
              command.place());
        }
      }
      case "execute_process" -> startProcesses(arguments, folder, command.place());
      case "cpmaddpackage", "cpmfindpackage" -> downloads.packaged(arguments, command.place());
      default -> {
        arguments.forEach(name -> populate(Ascii.toUpperCase(name)));
        downloads.declared(arguments, command.place());
      }
    }
  }

  private void populate(String name) {
    if (!isOn("FETCHCONTENT_FULLY_DISCONNECTED") && !isOn("FETCHCONTENT_SOURCE_DIR_" + name)) {
      for (Declaration declaration : declared.getOrDefault(name, List.of())) {
        budget.command();
        downloads.declared(declaration.arguments, declaration.place);
      }
    }
  }

  private boolean isOn(String name) {
    return variables.get(name).stream()
        .noneMatch(value -> isFalse(value) || Hole.indexIn(value) >= 0);
  }

  /** Follows the commands that are wholly known. */
  private void startProcesses(List<String> arguments, FileRef folder, String place) {
    int moved = arguments.indexOf("WORKING_DIRECTORY") + 1;
    FileRef where =
        moved > 0 && moved < arguments.size() ? folder.resolve(arguments.get(moved)) : folder;
    for (int start = 0; start < arguments.size(); start++) {
      if (arguments.get(start).equals("COMMAND")) {
        List<PartialString> argv =
            arguments.subList(start + 1, arguments.size()).stream()
                .takeWhile(
                    word ->
                        !word.matches(
                            "COMMAND\\w*+|TIMEOUT|WORKING_DIRECTORY|(RESULTS?|INPUT|OUTPUT|ERROR|ECHO)_[A-Z_]++"))
                .map(PartialString::of)
                .toList();
        if (where.path().isKnown() && argv.stream().allMatch(PartialString::isKnown)) {
          budget.command();
          call.launch(argv).in(where).via(place).runPerhaps();
        }
      }
    }
  }
}
