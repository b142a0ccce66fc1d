package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** tmux: follows the shell commands in a list of tmux commands. */
public final class Tmux implements ToolModel {
  private static final OptionTable GLOBAL = ToolTables.options("wrappers/tmux", "global");
  private static final OptionTable PANE = ToolTables.options("wrappers/tmux", "pane");
  private static final OptionTable KEYS = ToolTables.options("wrappers/tmux", "keys");
  private static final OptionTable RUN = ToolTables.options("wrappers/tmux", "run");
  private static final OptionTable POPUP = ToolTables.options("wrappers/tmux", "popup");
  private static final Set<String> STARTING = ToolTables.names("wrappers/tmux", "starting");
  private static final Set<String> ENTER = ToolTables.names("wrappers/tmux", "enter");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions global = GLOBAL.parse(call.args());
    global.values("-c").forEach(script -> call.shell(script).run());
    List<PartialString> command = new ArrayList<>();
    for (PartialString word : global.operands()) {
      boolean ends = word.endsWith(";") && !word.endsWith("\\;");
      if (!word.is(";")) {
        command.add(ends ? word.substring(0, word.length() - 1) : word);
      }
      if (ends) {
        follow(call, command);
        command.clear();
      }
    }
    follow(call, command);
  }

  private static void follow(ToolCall call, List<PartialString> command) {
    if (command.isEmpty()) {
      return;
    }
    List<PartialString> args = ArgumentLists.after(1, command);
    String name = command.get(0).chars();
    if (STARTING.contains(name)) {
      start(call, PANE.parse(args));
      return;
    }
    switch (name) {
      case "popup", "display-popup" -> start(call, POPUP.parse(args));
      case "run", "run-shell" -> start(call, RUN.parse(args));
      case "if", "if-shell" -> {
        call.opaque();
        RUN.parse(args).operands().stream().limit(1).forEach(test -> call.shell(test).run());
      }
      case "send", "send-key", "send-keys" -> type(call, KEYS.parse(args).operands());
      case "source", "source-file", "paste-buffer", "pasteb", "set-hook" -> call.opaque();
      default -> {
        if (!command.get(0).isKnown()) {
          call.opaque();
        }
      }
    }
  }

  private static void start(ToolCall call, ParsedOptions options) {
    List<PartialString> command = options.operands();
    if (command.isEmpty()) {
      return;
    }
    EnvironmentChanges variables = new EnvironmentChanges();
    options.values("-e").forEach(variables::assign);
    ChildLaunch launch = command.size() == 1 ? call.shell(command.get(0)) : call.launch(command);
    PartialString folder = options.value("-c");
    variables.applyTo(folder == null ? launch : launch.in(call.file(folder))).via("tmux").run();
  }

  private static void type(ToolCall call, List<PartialString> keys) {
    List<PartialString> typed = new ArrayList<>();
    for (PartialString key : keys) {
      if (ENTER.contains(key.chars())) {
        typed.add(PartialString.of("\n"));
      } else if (key.is("Space")) {
        typed.add(PartialString.of(" "));
      } else if (!key.chars().matches("[CM]-.|Escape|Up|Down|Left|Right|Tab|BSpace")) {
        typed.add(key);
      }
    }
    // The pane most likely holds a shell, but its state is not known.
    call.opaque();
    call.shell(PartialString.join("", typed)).via("tmux send-keys").run();
  }
}
