package dev.hostgate.tool.python;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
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
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The model of PDM: the project's package sources, uploads, and the scripts that it runs. */
public final class Pdm implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("python/pdm", "common");
  private static final OptionTable LEADING = ToolTables.options("python/pdm", "leading");
  private static final Set<String> OFFLINE = ToolTables.names("python/pdm", "offline");
  private static final Set<String> RESOLVING = ToolTables.names("python/pdm", "resolving");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions leading = LEADING.parse(call.args());
    String command = PythonSettingValues.subcommand(call, leading.operands());
    boolean own =
        RESOLVING.contains(command) || command.equals("publish") || command.equals("config");
    ParsedOptions options = own ? OPTIONS.parse(call.args()) : leading;
    if (OFFLINE.contains(command) || options.has("--help", "--version")) {
      return;
    }
    Pyproject project =
        Pyproject.nearest(
            call.file(Objects.requireNonNullElse(options.value("-p"), PartialString.of("."))));
    List<PartialString> operands = ArgumentLists.rest(options.operands());
    PartialString named = PythonSettingValues.option(call, options, "--config", "PDM_CONFIG_FILE");
    List<FileRef> configs =
        List.of(
            project.folder().resolve("pdm.toml"),
            named == null ? call.configHome().resolve("pdm/config.toml") : call.file(named));
    if (command.equals("config")) {
      if (operands.size() > 1 && (operands.get(0).endsWith(".url") || !operands.get(0).isKnown())) {
        configs
            .get(options.has("--local") ? 0 : 1)
            .write(PartialString.unknown("what pdm config writes"));
      }
    } else if (command.equals("python")) {
      if (PythonSettingValues.subcommand(call, operands).equals("install")) {
        ProxySelection.PYTHON.fetch(
            call, PartialString.of("github.com"), "standalone Python builds");
      }
    } else if (!own) {
      run(
          call,
          project,
          command.equals("run") ? LEADING.parse(operands).operands() : options.operands());
    } else {
      List<DocumentNode> settings =
          configs.stream().map(file -> file.readConfig(DocumentFormat.TOML)).toList();
      if (command.equals("publish")) {
        PackageUploads.report(
            call,
            PythonSettingValues.option(call, options, "-r", "PDM_PUBLISH_REPO"),
            name -> first(settings, "repository", name));
      }
      if (!options.has("--no-build")) {
        List<PartialString> added = new ArrayList<>(options.values("-e"));
        added.addAll(command.equals("add") ? operands : List.of());
        install(call, project, settings, added);
      }
    }
  }

  private static @Nullable PartialString first(List<DocumentNode> settings, String... table) {
    return settings.stream()
        .map(file -> PythonSettingValues.setting(file.get(table), "url"))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static void install(
      ToolCall call, Pyproject project, List<DocumentNode> settings, List<PartialString> added) {
    RequirementResolver resolver =
        new RequirementResolver(call, RequirementResolver.InstallerRules.PIP);
    PackageIndexes indexes = resolver.indexes();
    for (DocumentNode source : project.tool("pdm").get("source").items()) {
      PartialString url =
          PythonSettingValues.expand(
              call,
              Objects.requireNonNullElse(
                  PythonSettingValues.setting(source, "url"), PartialString.EMPTY));
      indexes.addExtra(url);
      indexes.setMainIfAbsent("pypi".equals(source.get("name").text()) ? url : null);
    }
    indexes.setMainIfAbsent(PythonSettingValues.variable(call, "PDM_PYPI_URL"));
    indexes.setMainIfAbsent(first(settings, "pypi"));
    for (DocumentNode file : settings) {
      file.get("pypi").entries().values().stream()
          .map(index -> PythonSettingValues.setting(index, "url"))
          .filter(Objects::nonNull)
          .forEach(indexes::addExtra);
    }
    added.forEach(requirement -> resolver.require(requirement, call.cwd()));
    project.requireDependencies(call, resolver, Pyproject.ALL_EXTRAS);
    project.requireGroups(resolver);
    PythonLockFile.read(call, project.folder().resolve("pdm.lock"), resolver);
    resolver.needIndex();
    resolver.report();
    call.opaque();
  }

  private static void run(ToolCall call, Pyproject project, List<PartialString> argv) {
    if (argv.isEmpty()) {
      return;
    }
    DocumentNode scripts = project.tool("pdm").get("scripts");
    String name = argv.get(0).chars();
    if (!scripts.get(name).isPresent()) {
      VirtualEnvironment.launch(call, project.folder(), argv).run();
    }
    for (String each : List.of("pre_" + name, name, "post_" + name)) {
      DocumentNode script = scripts.get(each);
      DocumentNode line =
          Stream.of(script, script.get("cmd"), script.get("shell"))
              .filter(form -> form.text() != null)
              .findFirst()
              .orElse(DocumentNode.MISSING);
      if (line.isPresent()) {
        VirtualEnvironment.runScript(
            call, line, each.equals(name) ? ArgumentLists.rest(argv) : List.of());
      } else if (script.isPresent()) {
        call.opaque();
      }
    }
  }
}
