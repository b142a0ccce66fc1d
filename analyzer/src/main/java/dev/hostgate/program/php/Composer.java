package dev.hostgate.program.php;

import dev.hostgate.data.Data;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Launch;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.text.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Composer's commands. */
public final class Composer implements Model {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -d|--working-dir= -h|--help -V|--version --no-scripts --no-install --no-update --no-dev
          --prefer-source --prefer-install= --repository|--repository-url= -a|--all|--available
          -l|--latest -o|--outdated --audit -f|--format= -g|--global --unset -n -q -v -W -w
          """);
  private static final Set<String> OFFLINE =
      Arguments.names(
          """
          about clear-cache clearcache cc depends why help licenses list validate suggests fund bump
          check-platform-reqs completion status
          """);
  private static final int MAX_DEPTH = 10;

  @Override
  public void analyse(Call call) {
    Options options = OPTIONS.parse(call.args());
    List<Text> words = options.operands();
    boolean global = Arguments.first(words).is("global");
    words = global ? Arguments.rest(words) : words;
    Text command = Arguments.first(words);
    if (words.isEmpty()
        || options.has("--help", "--version")
        || OFFLINE.contains(command.chars())) {
      return;
    }
    FileRef folder =
        global || options.has("--global")
            ? ComposerProject.home(call)
            : call.file(Objects.requireNonNullElse(options.value("-d"), Text.of(".")));
    ComposerProject project = new ComposerProject(call, folder);
    List<Text> operands = Arguments.rest(words);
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
      case "self-update", "selfupdate" -> Proxies.CURL.fetch(call, Text.of("getcomposer.org"));
      case "dump-autoload", "dumpautoload" -> events(call, options, project, "autoload-dump");
      case "exec" -> {
        call.opaque();
        if (!operands.isEmpty()) {
          call.launch(operands).in(folder).run();
        }
      }
      case "run", "run-script" -> script(call, project, Arguments.first(operands), 0);
      default -> {
        if (project.script(command.chars()).isPresent()) {
          script(call, project, command, 0);
        } else {
          Arguments.reportUnknown(call, command);
        }
      }
    }
  }

  private static void install(
      Call call, Options options, ComposerProject project, boolean resolves) {
    Arguments.reportHiddenOptions(call);
    if (resolves || options.has("--audit")) {
      project.queryRepositories();
    }
    if (!options.has("--no-install")) {
      boolean source =
          options.has("--prefer-source")
              || Settings.is(options.value("--prefer-install"), "source");
      project.downloadLocked(!options.has("--no-dev"), source);
    }
    events(call, options, project, resolves ? "update-cmd" : "install-cmd");
    events(call, options, project, "autoload-dump");
  }

  /** Plugins may act on every event. */
  private static void events(Call call, Options options, ComposerProject project, String event) {
    call.opaque();
    if (!options.has("--no-scripts")) {
      script(call, project, Text.of("pre-" + event), 0);
      script(call, project, Text.of("post-" + event), 0);
    }
  }

  private static void script(Call call, ComposerProject project, Text name, int depth) {
    call.opaque();
    if (depth > MAX_DEPTH || !name.isKnown()) {
      call.unresolved("hostgate cannot tell which script composer runs");
      return;
    }
    Map<String, Text> variables = new HashMap<>();
    for (Data item : project.script(name.chars()).items()) {
      call.step();
      Text line = Text.of(item.textOr(""));
      Text first = Arguments.first(Arguments.words(line));
      if (first.is("@putenv") && line.contains("=")) {
        variables.put(
            line.chars().substring(first.length(), line.indexOf('=')).strip(),
            line.substring(line.indexOf('=') + 1));
      } else if (first.startsWith("@") && !first.is("@php") && !first.is("@composer")) {
        script(call, project, first.substring(1), depth + 1);
      } else if (!line.is(first.chars()) || !line.contains("::")) {
        Launch launch = call.shell(line.startsWith("@") ? line.substring(1) : line);
        variables.forEach(launch::env);
        launch.in(project.folder()).via("script " + name + " in " + item.origin()).run();
      }
    }
  }
}
