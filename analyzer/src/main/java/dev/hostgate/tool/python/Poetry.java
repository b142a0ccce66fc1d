package dev.hostgate.tool.python;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonWriter;
import dev.hostgate.document.MalformedDocumentException;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The model of Poetry: the project's package sources, uploads, and the commands that it runs. */
public final class Poetry implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("python/poetry", "common");
  private static final OptionTable LEADING = ToolTables.options("python/poetry", "leading");
  private static final Set<String> OFFLINE = ToolTables.names("python/poetry", "offline");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions leading = LEADING.parse(call.args());
    String command = PythonSettingValues.subcommand(call, leading.operands());
    ParsedOptions options = command.equals("run") ? leading : OPTIONS.parse(call.args());
    if (OFFLINE.contains(command) || options.has("--help", "--version")) {
      return;
    }
    List<PartialString> operands = ArgumentLists.rest(options.operands());
    FileRef directory =
        call.file(Objects.requireNonNullElse(options.value("-C"), PartialString.of(".")));
    Pyproject project =
        Pyproject.nearest(
            directory.resolve(
                Objects.requireNonNullElse(options.value("-P"), PartialString.of("."))));
    switch (command) {
      case "run" -> {
        List<PartialString> argv = LEADING.parse(operands).operands();
        if (!argv.isEmpty()) {
          VirtualEnvironment.launch(call, project.folder(), argv).in(directory).run();
        }
      }
      case "install", "sync", "lock", "update", "remove", "add" -> {
        options.reportDoubts(call);
        install(call, options, project, command.equals("add") ? operands : List.of());
      }
      case "search", "show" -> {
        if (command.equals("search") || options.has("--latest", "--outdated")) {
          sources(call, project).report();
        }
      }
      case "export" -> {
        if (!project.folder().resolve("poetry.lock").exists()) {
          install(call, options, project, List.of());
        }
      }
      case "build" -> build(call, project);
      case "publish" -> publish(call, options, project);
      case "config" -> configure(call, options, project);
      case "source" -> addSource(options, project);
      case "self", "debug", "python" ->
          manage(
              call,
              command + " " + PythonSettingValues.subcommand(call, operands),
              options,
              project);
      default -> call.opaque(); // This may be a plugin's command.
    }
  }

  /** PyPI is searched unless a primary source stands in for it. */
  private static RequirementResolver sources(ToolCall call, Pyproject project) {
    RequirementResolver resolver =
        new RequirementResolver(call, RequirementResolver.InstallerRules.PIP);
    PackageIndexes indexes = resolver.indexes();
    for (DocumentNode source : project.tool("poetry").get("source").items()) {
      PartialString url =
          Objects.requireNonNullElse(
              PythonSettingValues.setting(source, "url"), PackageIndexes.pypi());
      String priority =
          source.get("priority").textOr(source.get("secondary").isTrue() ? "secondary" : "primary");
      indexes.name(source.get("name").textOr(""), url);
      if (priority.equals("primary") || priority.equals("default")) {
        indexes.setMainIfAbsent(url);
      }
      if (!priority.equals("explicit")) {
        indexes.addExtra(url);
      }
    }
    resolver.needIndex();
    return resolver;
  }

  private static void install(
      ToolCall call, ParsedOptions options, Pyproject project, List<PartialString> added) {
    RequirementResolver resolver = sources(call, project);
    added.forEach(requirement -> resolver.require(requirement, call.cwd()));
    for (PartialString source : options.values("--source")) {
      if (!source.isKnown()) {
        call.unresolved(source.explain("the source"));
      }
      resolver.needNamedIndex(source.chars());
    }
    project.requireDependencies(call, resolver, Pyproject.ALL_EXTRAS);
    project.requireGroups(resolver);
    PythonLockFile.read(call, project.folder().resolve("poetry.lock"), resolver);
    resolver.report();
    call.opaque();
  }

  /** Poetry builds with its own backend in process; any other is first installed. */
  private static void build(ToolCall call, Pyproject project) {
    List<String> tools = project.data().get("build-system", "requires").texts();
    if (project.tool("poetry").get("build").isPresent()
        || !tools.stream()
            .allMatch(tool -> RequirementResolver.nameOf(tool).equals("poetry-core"))) {
      RequirementResolver resolver = sources(call, project);
      project.requireBuildTools(resolver);
      resolver.report();
      call.opaque();
    }
  }

  private static void publish(ToolCall call, ParsedOptions options, Pyproject project) {
    options.reportDoubts(call);
    if (options.has("--build")) {
      build(call, project);
    }
    if (!options.has("--dry-run")) {
      PackageUploads.report(call, options.value("-r"), name -> repository(call, project, name));
    }
  }

  private static @Nullable PartialString repository(ToolCall call, Pyproject project, String name) {
    PartialString url =
        PythonSettingValues.variable(
            call, "POETRY_REPOSITORIES_" + Ascii.toUpperCase(name).replace('-', '_') + "_URL");
    for (FileRef file : List.of(project.folder().resolve("poetry.toml"), userConfig(call))) {
      url =
          url == null
              ? PythonSettingValues.setting(
                  file.readConfig(DocumentFormat.TOML).get("repositories", name), "url")
              : url;
    }
    for (DocumentNode source : project.tool("poetry").get("source").items()) {
      url =
          url == null && name.equals(source.get("name").text())
              ? PythonSettingValues.setting(source, "url")
              : url;
    }
    return url;
  }

  private static FileRef userConfig(ToolCall call) {
    return call.fileFromEnv("POETRY_CONFIG_DIR", call.configHome().resolve("pypoetry"))
        .resolve("config.toml");
  }

  /** Of the settings only the repositories matter, so only they are written back. */
  private static void configure(ToolCall call, ParsedOptions options, Pyproject project) {
    List<PartialString> operands = options.operands();
    List<PartialString> key = operands.size() < 3 ? List.of() : operands.get(1).split('.');
    if (key.size() < 2 || !key.get(0).startsWith("repo")) {
      return;
    }
    FileRef file =
        options.has("--local") ? project.folder().resolve("poetry.toml") : userConfig(call);
    call.successConfirmsWrites();
    PartialString url = operands.get(2);
    file.edit(
        old -> {
          Map<String, PartialString> urls = new LinkedHashMap<>();
          try {
            DocumentFormat.TOML
                .parse(old.chars(), "")
                .get("repositories")
                .entries()
                .forEach(
                    (name, table) -> urls.put(name, PartialString.of(table.get("url").textOr(""))));
          } catch (MalformedDocumentException e) {
            return old;
          }
          urls.put(key.get(1).chars(), url);
          List<PartialString> lines = new ArrayList<>();
          urls.forEach((name, each) -> lines.add(entry("repositories.'" + name + "'.url", each)));
          return PartialString.join("", lines);
        });
  }

  private static void addSource(ParsedOptions options, Pyproject project) {
    List<PartialString> operands = options.operands();
    if (operands.size() < 3 || !operands.get(1).is("add")) {
      return;
    }
    PartialString table =
        PartialString.of("\n[[tool.poetry.source]]\n")
            .plus(entry("name", operands.get(2)))
            .plus(operands.size() > 3 ? entry("url", operands.get(3)) : PartialString.EMPTY)
            .plus(
                entry(
                    "priority",
                    Objects.requireNonNullElse(
                        options.value("--priority"), PartialString.of("primary"))));
    project.folder().resolve("pyproject.toml").append(table);
  }

  private static PartialString entry(String key, PartialString value) {
    return value.derive(key + " = " + JsonWriter.quote(value.chars()) + "\n");
  }

  private static void manage(
      ToolCall call, String command, ParsedOptions options, Pyproject project) {
    List<PartialString> packages = ArgumentLists.rest(ArgumentLists.rest(options.operands()));
    switch (command) {
      case "self add", "self install", "self lock", "self remove", "self sync", "self update" ->
          install(
              call,
              options,
              Pyproject.at(userConfig(call).resolve("..")),
              command.equals("self add") ? packages : List.of());
      case "debug resolve" -> install(call, options, project, packages);
      case "python install" ->
          ProxySelection.PYTHON.fetch(
              call, PartialString.of("github.com"), "standalone Python builds");
      default -> {}
    }
  }
}
