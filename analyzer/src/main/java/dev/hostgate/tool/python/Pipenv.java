package dev.hostgate.tool.python;

import com.google.common.collect.Iterables;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The model of Pipenv: the sources of a Pipfile, and the commands that it runs. */
public final class Pipenv implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("python/pipenv", "common");
  private static final OptionTable LEADING = ToolTables.options("python/pipenv", "leading");
  private static final Set<String> OFFLINE = ToolTables.names("python/pipenv", "offline");
  private static final Set<String> NOT_PACKAGES = ToolTables.names("python/pipenv", "notPackages");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions leading = LEADING.parse(call.args());
    String command = PythonSettingValues.subcommand(call, leading.operands());
    ParsedOptions options = command.equals("run") ? leading : OPTIONS.parse(call.args());
    if (OFFLINE.contains(command) || options.has("--help", "--version")) {
      return;
    }
    FileRef file =
        call.fileFromEnv(
            "PIPENV_PIPFILE",
            Objects.requireNonNullElse(call.cwd().findUpward("Pipfile"), call.file("Pipfile")));
    Pyproject pipfile = new Pyproject(file.resolve(".."), file.readConfig(DocumentFormat.TOML));
    List<PartialString> operands = ArgumentLists.rest(options.operands());
    switch (command) {
      case "install", "lock", "sync", "uninstall", "update", "upgrade" ->
          install(call, options, pipfile);
      case "run" -> {
        DocumentNode script =
            operands.isEmpty()
                ? DocumentNode.MISSING
                : pipfile.data().get("scripts", operands.get(0).chars());
        if (script.text() != null) {
          VirtualEnvironment.runScript(call, script, ArgumentLists.rest(operands));
        } else if (!operands.isEmpty()) {
          VirtualEnvironment.launch(call, pipfile.folder(), operands).run();
        }
      }
      case "shell", "open" -> call.opaque();
      default -> call.unresolved("the servers of this subcommand are not known to hostgate");
    }
  }

  private static void install(ToolCall call, ParsedOptions options, Pyproject pipfile) {
    options.reportDoubts(call);
    RequirementResolver resolver =
        new RequirementResolver(call, RequirementResolver.InstallerRules.PIP);
    PackageIndexes indexes = resolver.indexes();
    PartialString mirror =
        PythonSettingValues.option(call, options, "--pypi-mirror", "PIPENV_PYPI_MIRROR");
    DocumentNode lock = pipfile.folder().resolve("Pipfile.lock").readConfig(DocumentFormat.JSON);
    for (DocumentNode source :
        Iterables.concat(
            pipfile.data().get("source").items(), lock.get("_meta", "sources").items())) {
      PartialString url =
          PythonSettingValues.expand(
              call,
              Objects.requireNonNullElse(
                  PythonSettingValues.setting(source, "url"), PackageIndexes.pypi()));
      url = mirror != null && url.startsWith(Registry.PYPI.index()) ? mirror : url;
      indexes.setMainIfAbsent(url);
      indexes.addExtra(url);
    }
    indexes.setMainIfAbsent(mirror);
    indexes.setMainIfAbsent(PythonSettingValues.variable(call, "PIP_INDEX_URL"));
    Iterables.concat(options.values("-i"), options.values("--extra-index-url"))
        .forEach(indexes::addExtra);
    for (DocumentNode file : List.of(pipfile.data(), lock)) {
      file.entries()
          .forEach(
              (category, packages) -> {
                if (!NOT_PACKAGES.contains(category)) {
                  pipfile.requireTables(resolver, packages);
                }
              });
    }
    for (PartialString requirement :
        Iterables.concat(ArgumentLists.rest(options.operands()), options.values("-e"))) {
      resolver.require(requirement, call.cwd());
    }
    // Without a Pipfile, requirements.txt is imported.
    List<PartialString> files =
        pipfile.exists() || options.has("-r")
            ? options.values("-r")
            : PartialString.listOf("requirements.txt");
    files.forEach(new RequirementsFile(call, resolver)::read);
    resolver.needIndex();
    resolver.report();
    call.opaque();
  }
}
