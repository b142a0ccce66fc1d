package dev.hostgate.tool.python;

import dev.hostgate.document.DocumentFormat;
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
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Hatch, which fills its environments with pip. */
public final class Hatch implements ToolModel {
  private static final OptionTable LEADING = ToolTables.options("python/hatch", "leading");
  private static final OptionTable PUBLISH = ToolTables.options("python/hatch", "publish");
  private static final Set<String> OFFLINE = ToolTables.names("python/hatch", "offline");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = LEADING.parse(call.args());
    String command = PythonSettingValues.subcommand(call, options.operands());
    List<PartialString> operands = ArgumentLists.rest(options.operands());
    if (OFFLINE.contains(command)
        || options.has("--help", "--version")
        || (PUBLISH.parse(operands).has("--help") && !command.equals("run"))) {
      return;
    }
    switch (command) {
      case "publish" -> {
        FileRef config =
            call.fileFromEnv("HATCH_CONFIG", call.configHome().resolve("hatch/config.toml"));
        DocumentNode index = config.readConfig(DocumentFormat.TOML).get("publish", "index");
        PartialString repository =
            PythonSettingValues.option(call, PUBLISH.parse(operands), "-r", "HATCH_INDEX_REPO");
        PackageUploads.report(
            call,
            repository == null ? PythonSettingValues.setting(index, "repo") : repository,
            name -> PythonSettingValues.setting(index.get("repos", name), "url"));
      }
      case "python", "self" -> {
        if (Set.of("install", "update").contains(PythonSettingValues.subcommand(call, operands))) {
          ProxySelection.PYTHON.fetch(call, PartialString.of("github.com"), "Hatch's downloads");
        }
      }
      default -> {
        if (!command.equals("env")
            || Set.of("create", "run").contains(PythonSettingValues.subcommand(call, operands))) {
          useEnvironment(call, options, command.equals("run") ? operands : List.of());
        }
      }
    }
  }

  private static void useEnvironment(
      ToolCall call, ParsedOptions options, List<PartialString> argv) {
    Pyproject project = Pyproject.nearest(call.cwd());
    FileRef own = project.folder().resolve("hatch.toml");
    DocumentNode environments =
        (own.exists() ? own.readConfig(DocumentFormat.TOML) : project.tool("hatch")).get("envs");
    PartialString target = argv.isEmpty() ? PartialString.EMPTY : argv.get(0);
    int colon = target.indexOf(':');
    PartialString name =
        colon > 0
            ? target.substring(0, colon)
            : PythonSettingValues.option(call, options, "--env", "HATCH_ENV");
    List<PartialString> pip = PartialString.listOf("pip", "install", "hatchling");
    pip.add(project.folder().path());
    Map<String, PartialString> variables = new HashMap<>();
    DocumentNode script = DocumentNode.MISSING;
    for (DocumentNode environment :
        List.of(environments.get("default"), environments.get(name == null ? "" : name.chars()))) {
      environment
          .get("dependencies")
          .texts()
          .forEach(requirement -> pip.add(PartialString.of(requirement)));
      environment
          .get("env-vars")
          .entries()
          .forEach(
              (key, value) ->
                  variables.put(key, PartialString.of(value.textOr("")).from(value.origin())));
      DocumentNode defined = environment.get("scripts", target.chars().substring(colon + 1));
      script = defined.isPresent() ? defined : script;
    }
    ChildLaunch install = call.launch(pip);
    variables.forEach(install::env);
    install.delegate();
    script
        .items()
        .forEach(line -> VirtualEnvironment.runScript(call, line, ArgumentLists.rest(argv)));
    if (!script.isPresent() && !argv.isEmpty()) {
      List<PartialString> command = new ArrayList<>(argv);
      command.set(0, target.substring(colon + 1));
      call.launch(command).run();
    }
  }
}
