package dev.hostgate.tool.tasks.python;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.GuessedCalls;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows the calls of one session's function, on every branch, and of those that it calls. */
final class NoxSession {
  /** Which of a session's calls the command line leaves in. */
  record Steps(boolean installs, boolean runs) {}

  /** The sessions that this one asks for with {@code notify}. */
  final List<PartialString> notified = new ArrayList<>();

  private final ToolCall call;
  private final FileRef file;
  private final Noxfile noxfile;
  private final NoxArguments arguments;
  private final Steps steps;
  private final List<PartialString> installer;
  private final Map<String, PartialString> variables = new LinkedHashMap<>();
  private final Set<String> followed = new HashSet<>();
  private FileRef folder;

  NoxSession(
      ToolCall call,
      FileRef file,
      Noxfile noxfile,
      NoxArguments arguments,
      Steps steps,
      List<PartialString> installer) {
    this.call = call;
    this.file = file;
    this.noxfile = noxfile;
    this.arguments = arguments;
    this.steps = steps;
    this.installer = installer;
    this.folder = TaskFiles.folderOf(file);
  }

  void follow(Noxfile.Function function) {
    if (!followed.add(function.name())) {
      return;
    }
    arguments.budget().enter();
    for (List<ScriptToken> statement : function.body()) {
      for (int i = 0; i + 1 < statement.size(); i++) {
        arguments.budget().work();
        if (statement.get(i).isWord() && statement.get(i + 1).is("(")) {
          invoke(statement, i);
        }
      }
      assign(statement);
    }
    arguments.budget().leave();
  }

  private void assign(List<ScriptToken> statement) {
    int equals = Noxfile.indexOfAssignment(statement);
    List<ScriptToken> value = statement.subList(equals + 1, statement.size());
    if (equals == 1) {
      String name = statement.get(0).text();
      boolean refersToItself = value.stream().anyMatch(token -> token.is(name));
      if (refersToItself) {
        arguments.names().remove(name);
      } else {
        arguments.names().put(name, value);
      }
    } else if (equals > 4 && statement.get(equals - 4).is("env")) {
      variables.put(statement.get(equals - 2).text(), arguments.string(value));
    }
  }

  private void invoke(List<ScriptToken> statement, int at) {
    ScriptToken name = statement.get(at);
    if (at == 0 || !statement.get(at - 1).is(".")) {
      Noxfile.Function helper = noxfile.functions.get(name.text());
      if (helper != null) {
        follow(helper);
      }
      return;
    }
    List<List<ScriptToken>> items = arguments.items(statement, at + 1);
    switch (name.text()) {
      case "install" ->
          start(steps.installs, ArgumentLists.concat(installer, requirements(items)), items, name);
      case "conda_install" ->
          start(
              steps.installs,
              ArgumentLists.concat(PartialString.listOf("conda", "install"), requirements(items)),
              items,
              name);
      case "run_install", "run_always" ->
          start(steps.installs, arguments.positional(items), items, name);
      case "run" -> start(steps.runs, arguments.positional(items), items, name);
      case "notify" -> notified.add(ArgumentLists.first(arguments.positional(items)));
      case "chdir", "cd" -> {
        PartialString path = ArgumentLists.first(arguments.positional(items));
        folder = path.isKnown() ? folder.resolve(path) : folder;
      }
      default -> {}
    }
  }

  /** A computed requirement is taken to come from the index. The session is opaque in any case. */
  private List<PartialString> requirements(List<List<ScriptToken>> items) {
    List<PartialString> words = arguments.positional(items);
    for (int i = 0; i < words.size(); i++) {
      if (!words.get(i).isKnown()
          && !words.get(i).contains("://")
          && (i == 0 || !words.get(i - 1).startsWith("-"))) {
        words.set(i, PartialString.of("requirement"));
      }
    }
    return words;
  }

  private void start(
      boolean wanted, List<PartialString> argv, List<List<ScriptToken>> items, ScriptToken place) {
    if (!wanted) {
      return;
    }
    arguments.budget().command();
    // Conditions are not evaluated, so that a command runs is a guess. An install needs its login.
    String line = file.at(place.line());
    String step = place.is("run") ? GuessedCalls.step("session.run", line) : line;
    ChildLaunch launch = call.launch(argv).in(folder).via(step);
    variables.forEach(launch::env);
    for (List<ScriptToken> item : items) {
      if (item.size() > 2 && item.get(0).is("env") && item.get(2).is("{")) {
        for (List<ScriptToken> entry : arguments.items(item, 2)) {
          if (entry.size() > 2 && entry.get(0).isString()) {
            launch.env(entry.get(0).text(), arguments.string(entry.subList(2, entry.size())));
          }
        }
      }
    }
    launch.runPerhaps();
  }
}
