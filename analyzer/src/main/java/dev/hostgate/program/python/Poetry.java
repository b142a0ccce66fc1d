package dev.hostgate.program.python;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.base.Ascii;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.data.MalformedDataException;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.program.Proxies;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Poetry. */
public final class Poetry implements Model {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -h|--help -q|--quiet -V|--version --ansi -n|--no-interaction --no-plugins --no-cache
          -P|--project= -C|--directory= -v|--verbose -G|--group= -D|--dev -e|--editable -E|--extras=
          --optional=? --python= --platform= --markers= --source= --allow-prereleases --dry-run --lock
          --without= --with= --only= --sync --no-root --no-directory --all-extras --all-groups
          --only-root --compile --regenerate --no-update --check --remove-untracked -r|--repository=
          -u|--username= -p|--password|--priority= --cert= --client-cert= --dist-dir= --build
          --skip-existing -f|--format= --clean -l|--local-version|--latest -o|--output|--outdated
          -c|--config-settings= --local --unset --list --migrate -t|--tree --why -a|--all
          -T|--top-level --no-truncate --without-hashes --without-urls --with-credentials --preview
          """,
          Style.NEGATION);
  private static final OptionTable LEADING = OPTIONS.with("", Style.STOP_AT_OPERAND);
  private static final Set<String> OFFLINE =
      Set.of("", "about", "cache", "check", "env", "help", "init", "list", "new", "version");

  @Override
  public void analyse(Call call) {
    Options leading = LEADING.parse(call.args());
    String command = Values.subcommand(call, leading.operands());
    Options options = command.equals("run") ? leading : OPTIONS.parse(call.args());
    if (OFFLINE.contains(command) || options.has("--help", "--version")) {
      return;
    }
    List<Text> operands = Values.rest(options.operands());
    FileRef directory = call.file(Objects.requireNonNullElse(options.value("-C"), Text.of(".")));
    Pyproject project =
        Pyproject.nearest(
            directory.resolve(Objects.requireNonNullElse(options.value("-P"), Text.of("."))));
    switch (command) {
      case "run" -> {
        List<Text> argv = LEADING.parse(operands).operands();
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
          manage(call, command + " " + Values.subcommand(call, operands), options, project);
      default -> call.opaque(); // A plugin's command.
    }
  }

  /** PyPI is searched unless a primary source stands in for it. */
  private static Resolution sources(Call call, Pyproject project) {
    Resolution resolution = new Resolution(call, Resolution.Rules.PIP);
    Indexes indexes = resolution.indexes();
    for (Data source : project.tool("poetry").get("source").items()) {
      Text url = Objects.requireNonNullElse(Values.setting(source, "url"), Indexes.pypi());
      String priority =
          source.get("priority").textOr(source.get("secondary").isTrue() ? "secondary" : "primary");
      indexes.name(source.get("name").textOr(""), url);
      if (priority.equals("primary") || priority.equals("default")) {
        indexes.offerMain(url);
      }
      if (!priority.equals("explicit")) {
        indexes.addExtra(url);
      }
    }
    resolution.needIndex();
    return resolution;
  }

  private static void install(Call call, Options options, Pyproject project, List<Text> added) {
    Resolution resolution = sources(call, project);
    added.forEach(requirement -> resolution.require(requirement, call.cwd()));
    for (Text source : options.values("--source")) {
      if (!source.isKnown()) {
        call.unresolved(source.explain("the source"));
      }
      resolution.needNamedIndex(source.chars());
    }
    project.requireDependencies(call, resolution, Pyproject.ALL_EXTRAS);
    project.requireGroups(resolution);
    LockFile.read(call, project.folder().resolve("poetry.lock"), resolution);
    resolution.report();
    call.opaque();
  }

  /** Poetry builds with its own backend in process; any other is first installed. */
  private static void build(Call call, Pyproject project) {
    List<String> tools = project.data().get("build-system", "requires").texts();
    if (project.tool("poetry").get("build").isPresent()
        || !tools.stream().allMatch(tool -> Resolution.nameOf(tool).equals("poetry-core"))) {
      Resolution resolution = sources(call, project);
      project.requireBuildTools(resolution);
      resolution.report();
      call.opaque();
    }
  }

  private static void publish(Call call, Options options, Pyproject project) {
    options.reportDoubts(call);
    if (options.has("--build")) {
      build(call, project);
    }
    if (!options.has("--dry-run")) {
      Uploads.report(call, options.value("-r"), name -> repository(call, project, name));
    }
  }

  private static @Nullable Text repository(Call call, Pyproject project, String name) {
    Text url =
        Values.variable(
            call, "POETRY_REPOSITORIES_" + Ascii.toUpperCase(name).replace('-', '_') + "_URL");
    for (FileRef file : List.of(project.folder().resolve("poetry.toml"), userConfig(call))) {
      url =
          url == null
              ? Values.setting(file.readConfig(Format.TOML).get("repositories", name), "url")
              : url;
    }
    for (Data source : project.tool("poetry").get("source").items()) {
      url =
          url == null && name.equals(source.get("name").text())
              ? Values.setting(source, "url")
              : url;
    }
    return url;
  }

  private static FileRef userConfig(Call call) {
    return call.fileFromEnv("POETRY_CONFIG_DIR", call.configHome().resolve("pypoetry"))
        .resolve("config.toml");
  }

  /** Of the settings only the repositories matter, so only they are written back. */
  private static void configure(Call call, Options options, Pyproject project) {
    List<Text> operands = options.operands();
    List<Text> key = operands.size() < 3 ? List.of() : operands.get(1).split('.');
    if (key.size() < 2 || !key.get(0).startsWith("repo")) {
      return;
    }
    FileRef file =
        options.has("--local") ? project.folder().resolve("poetry.toml") : userConfig(call);
    call.successConfirmsWrites();
    Text url = operands.get(2);
    file.edit(
        old -> {
          Map<String, Text> urls = new LinkedHashMap<>();
          try {
            Format.TOML
                .parse(old.chars(), "")
                .get("repositories")
                .entries()
                .forEach((name, table) -> urls.put(name, Text.of(table.get("url").textOr(""))));
          } catch (MalformedDataException e) {
            return old;
          }
          urls.put(key.get(1).chars(), url);
          List<Text> lines = new ArrayList<>();
          urls.forEach((name, each) -> lines.add(entry("repositories.'" + name + "'.url", each)));
          return Text.join("", lines);
        });
  }

  private static void addSource(Options options, Pyproject project) {
    List<Text> operands = options.operands();
    if (operands.size() < 3 || !operands.get(1).is("add")) {
      return;
    }
    Text table =
        Text.of("\n[[tool.poetry.source]]\n")
            .plus(entry("name", operands.get(2)))
            .plus(operands.size() > 3 ? entry("url", operands.get(3)) : Text.EMPTY)
            .plus(
                entry(
                    "priority",
                    Objects.requireNonNullElse(options.value("--priority"), Text.of("primary"))));
    project.folder().resolve("pyproject.toml").append(table);
  }

  private static Text entry(String key, Text value) {
    return value.derive(
        key
            + " = \""
            + new String(JsonStringEncoder.getInstance().quoteAsString(value.chars()))
            + "\"\n");
  }

  private static void manage(Call call, String command, Options options, Pyproject project) {
    List<Text> packages = Values.rest(Values.rest(options.operands()));
    switch (command) {
      case "self add", "self install", "self lock", "self remove", "self sync", "self update" ->
          install(
              call,
              options,
              Pyproject.at(userConfig(call).resolve("..")),
              command.equals("self add") ? packages : List.of());
      case "debug resolve" -> install(call, options, project, packages);
      case "python install" ->
          Proxies.PYTHON.fetch(call, Text.of("github.com"), "standalone Python builds");
      default -> {}
    }
  }
}
