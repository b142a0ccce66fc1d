package dev.hostgate.tool.tasks.python;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ArgumentQuoting;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** One environment of tox: what it installs, and the commands that it runs. */
final class ToxEnvironment {
  /** The innermost pair of braces. */
  private static final Pattern SUBSTITUTION = Pattern.compile("(?<!\\\\)\\{([^{}]++)}");

  private static final Pattern REFERENCE = Pattern.compile("\\[([^\\]]++)](.++)");
  private static final int MAX_ROUNDS = 8;

  private final ToolCall call;
  private final TaskBudget budget;
  private final ToxConfig config;
  private final String name;
  private final List<PartialString> arguments;
  private final FileRef root;
  private final Map<String, PartialString> variables = new LinkedHashMap<>();

  ToxEnvironment(
      ToolCall call,
      TaskBudget budget,
      ToxConfig config,
      String name,
      List<PartialString> arguments) {
    this.call = call;
    this.budget = budget;
    this.config = config;
    this.name = name;
    this.arguments = arguments;
    this.root = TaskFiles.folderOf(config.file);
    for (PartialString line : lines("set_env")) {
      int equals = line.indexOf('=');
      if (line.startsWith("file|")) {
        variables.putAll(
            TaskFiles.readVariables(call, root.resolve(line.substring("file|".length()))));
      } else if (equals > 0) {
        variables.put(
            line.chars().substring(0, equals).strip(), line.substring(equals + 1).strip());
      }
    }
  }

  List<PartialString> lines(String key) {
    List<String> written = config.lines("testenv:" + name, key, name);
    written = written == null ? config.lines("testenv", key, name) : written;
    List<PartialString> lines = new ArrayList<>();
    for (String line : Objects.requireNonNullElse(written, List.<String>of())) {
      PartialString.unknown("a substitution in " + config.file)
          .derive(substitute(line))
          .lines()
          .forEach(each -> lines.add(each.strip()));
    }
    return lines;
  }

  private String substitute(String line) {
    String text = line.replace("[]", "{posargs}");
    for (int round = 0; round < MAX_ROUNDS && text.contains("{"); round++) {
      text =
          SUBSTITUTION
              .matcher(text)
              .replaceAll(match -> Matcher.quoteReplacement(charged(value(match.group(1)))));
    }
    return text;
  }

  private String charged(String text) {
    budget.text(text.length());
    return text;
  }

  private String value(String inside) {
    String kind = StringUtils.substringBefore(inside, ':');
    String rest = StringUtils.substringAfter(inside, ':');
    Matcher reference = REFERENCE.matcher(inside);
    if (reference.matches()) {
      return String.join(
          "\n",
          Objects.requireNonNullElse(
              config.lines(reference.group(1), reference.group(2), name), List.of()));
    }
    return switch (kind.replace("_", "")) {
      case "posargs" ->
          arguments.isEmpty()
              ? rest
              : PartialString.join(" ", arguments.stream().map(ArgumentQuoting::quote).toList())
                  .chars();
      case "env" -> {
        String variable = StringUtils.substringBefore(rest, ':');
        PartialString value =
            variables.containsKey(variable) ? variables.get(variable) : call.env(variable);
        yield value == null ? StringUtils.substringAfter(rest, ':') : value.chars();
      }
      case "toxinidir", "toxroot" -> root.path().chars();
      case "envname" -> name;
      case "envpython", "basepython" -> "python";
      case "/" -> "/";
      case "opts", "packages" -> "";
      case "workdir", "toxworkdir" -> root.resolve(".tox").path().chars();
      case "envdir", "envtmpdir", "envlogdir", "envbindir" ->
          root.resolve(".tox").resolve(name).path().chars();
      default -> String.valueOf(Hole.WORD.mark());
    };
  }

  void install(boolean withPackage) {
    List<PartialString> wanted = new ArrayList<>();
    for (PartialString line : lines("deps")) {
      wanted.addAll(line.startsWith("-") ? WordSplitter.SIMPLE.split(line) : List.of(line));
    }
    // Tox looks the packages of a group up itself. They come from the index, as one of its name
    // would.
    wanted.addAll(ArgumentLists.commaSeparated(lines("dependency_groups")));
    boolean skipsPackage =
        isTrue(lines("skip_install")) || lines("package").contains(PartialString.of("skip"));
    if (withPackage
        && !skipsPackage
        && TaskFiles.first(root, List.of("pyproject.toml", "setup.py")) != null) {
      List<PartialString> extras = ArgumentLists.commaSeparated(lines("extras"));
      wanted.add(
          extras.isEmpty()
              ? root.path()
              : root.path().plus("[").plus(PartialString.join(",", extras)).plus("]"));
    }
    wanted.removeIf(PartialString::isEmpty);
    install(wanted);
  }

  void install(List<PartialString> wanted) {
    List<PartialString> command =
        WordSplitter.SIMPLE.split(PartialString.join(" ", lines("install_command")));
    if (command.isEmpty()) {
      command =
          ArgumentLists.first(lines("runner")).startsWith("uv")
              ? PartialString.listOf("uv", "pip", "install")
              : PartialString.listOf("pip", "install");
    }
    if (!wanted.isEmpty()) {
      launch(ArgumentLists.concat(command, wanted), root).delegate();
    }
  }

  void runCommands() {
    FileRef folder = root.resolve(ArgumentLists.first(lines("change_dir")));
    for (String key : List.of("commands_pre", "commands", "commands_post")) {
      for (PartialString line : lines(key)) {
        launch(
                WordSplitter.SIMPLE.split(line.derive(StringUtils.stripStart(line.chars(), "-! "))),
                folder)
            .run();
      }
    }
  }

  ChildLaunch launch(List<PartialString> argv, FileRef folder) {
    budget.command();
    ChildLaunch launch =
        call.launch(argv)
            .in(folder)
            .via("the environment " + PartialString.of(name) + " in " + config.file);
    variables.forEach(launch::env);
    return launch;
  }

  private static boolean isTrue(List<PartialString> lines) {
    return ArgumentLists.last(lines).chars().equalsIgnoreCase("true");
  }
}
