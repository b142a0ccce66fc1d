package dev.hostgate.tool.php;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Composer's commands. */
public final class Composer implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("php/composer", "common");
  private static final Set<String> OFFLINE = ToolTables.names("php/composer", "offline");
  private static final int MAX_DEPTH = 10;

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> words = options.operands();
    boolean global = ArgumentLists.first(words).is("global");
    words = global ? ArgumentLists.rest(words) : words;
    PartialString command = ArgumentLists.first(words);
    if (words.isEmpty()
        || options.has("--help", "--version")
        || OFFLINE.contains(command.chars())) {
      return;
    }
    FileRef folder =
        global || options.has("--global")
            ? ComposerProject.home(call)
            : call.file(Objects.requireNonNullElse(options.value("-d"), PartialString.of(".")));
    ComposerProject project = new ComposerProject(call, folder);
    List<PartialString> operands = ArgumentLists.rest(words);
    switch (command.chars()) {
      case "config" -> project.configure(operands);
      case "install", "i", "reinstall" -> install(call, options, project, !project.isLocked());
      case "update", "u", "upgrade", "require", "r", "remove", "rm", "uninstall" -> {
        if (!options.has("--no-update") || command.startsWith("r")) {
          install(call, options, project, true);
        }
      }
      case "create-project" -> {
        if (!options.has("--repository")) {
          project.queryRepositories();
        }
        options.values("--repository").forEach(project::queryOption);
        call.opaque();
      }
      case "show", "info" -> {
        if (options.has("--all", "--latest", "--outdated")) {
          project.queryRepositories();
        }
      }
      case "outdated", "search", "audit", "why-not", "prohibits", "init", "archive" ->
          project.queryRepositories();
      case "self-update", "selfupdate" ->
          ProxySelection.CURL.fetch(call, PartialString.of("getcomposer.org"));
      case "dump-autoload", "dumpautoload" -> events(call, options, project, "autoload-dump");
      case "exec" -> {
        call.opaque();
        if (!operands.isEmpty()) {
          call.launch(operands).in(folder).run();
        }
      }
      case "run", "run-script" -> script(call, project, ArgumentLists.first(operands), 0);
      default -> {
        if (project.script(command.chars()).isPresent()) {
          script(call, project, command, 0);
        } else {
          SubcommandArguments.reportUnknown(call, command);
        }
      }
    }
  }

  private static void install(
      ToolCall call, ParsedOptions options, ComposerProject project, boolean resolves) {
    SubcommandArguments.reportHiddenOptions(call);
    if (resolves || options.has("--audit")) {
      project.queryRepositories();
    }
    if (!options.has("--no-install")) {
      boolean source =
          options.has("--prefer-source")
              || SettingTexts.is(options.value("--prefer-install"), "source");
      project.downloadLocked(!options.has("--no-dev"), source);
    }
    events(call, options, project, resolves ? "update-cmd" : "install-cmd");
    events(call, options, project, "autoload-dump");
  }

  /** Plugins may act on every event. */
  private static void events(
      ToolCall call, ParsedOptions options, ComposerProject project, String event) {
    call.opaque();
    if (!options.has("--no-scripts")) {
      script(call, project, PartialString.of("pre-" + event), 0);
      script(call, project, PartialString.of("post-" + event), 0);
    }
  }

  private static void script(
      ToolCall call, ComposerProject project, PartialString name, int depth) {
    call.opaque();
    if (depth > MAX_DEPTH || !name.isKnown()) {
      call.unresolved("hostgate cannot tell which script composer runs");
      return;
    }
    Map<String, PartialString> variables = new HashMap<>();
    for (DocumentNode item : project.script(name.chars()).items()) {
      call.step();
      PartialString line = PartialString.of(item.textOr(""));
      PartialString first = ArgumentLists.first(ArgumentLists.words(line));
      if (first.is("@putenv") && line.contains("=")) {
        variables.put(
            line.chars().substring(first.length(), line.indexOf('=')).strip(),
            line.substring(line.indexOf('=') + 1));
      } else if (first.startsWith("@") && !first.is("@php") && !first.is("@composer")) {
        script(call, project, first.substring(1), depth + 1);
      } else if (!line.is(first.chars()) || !line.contains("::")) {
        ChildLaunch launch = call.shell(line.startsWith("@") ? line.substring(1) : line);
        variables.forEach(launch::env);
        launch.in(project.folder()).via("script " + name + " in " + item.origin()).run();
      }
    }
  }
}
