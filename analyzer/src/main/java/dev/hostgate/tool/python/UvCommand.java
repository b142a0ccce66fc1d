package dev.hostgate.tool.python;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One run of a uv command that may use the network. */
final class UvCommand {
  private final ToolCall call;
  private final ParsedOptions options;
  private final List<PartialString> operands;
  private final FileRef start;

  UvCommand(ToolCall call, ParsedOptions options) {
    this.call = call;
    this.options = options;
    this.operands = options.operands();
    PartialString project = PythonSettingValues.option(call, options, "--project", "UV_PROJECT");
    this.start = project == null ? call.cwd() : call.file(project);
  }

  void run(String command) {
    switch (command) {
      case "pip install", "pip sync", "pip compile" -> pip(command.equals("pip install"));
      case "pip list", "pip ls", "pip tree" -> lookUp(pipSettings());
      case "tool list", "tool ls" -> lookUp(new UvSettings(call, options, null));
      case "tool run", "tool uvx", "tool install", "tool upgrade", "tool update" -> tool(command);
      case "sync", "add", "remove", "lock", "export", "tree", "workspace metadata" ->
          project(command);
      case "version" -> {
        if ((options.has("--bump") || !operands.isEmpty())
            && !options.has("--dry-run", "--frozen")) {
          project("sync");
        }
      }
      case "run" -> runProgram();
      case "venv", "virtualenv", "v" -> venv();
      case "build" -> build();
      case "publish" -> publish();
      default -> download(command);
    }
  }

  private UvSettings pipSettings() {
    UvSettings settings = new UvSettings(call, options, start);
    settings.preferPipTables();
    return settings;
  }

  private static void lookUp(UvSettings settings) {
    RequirementResolver resolver = settings.newResolver();
    resolver.needIndex();
    resolver.report();
  }

  private void pip(boolean operandsArePackages) {
    UvSettings settings = pipSettings();
    RequirementResolver resolver = settings.newResolver();
    if (options.has("--no-deps")) {
      resolver.skipDependencies();
    }
    RequirementsFile files = new RequirementsFile(call, resolver);
    operands.forEach(operandsArePackages ? requirement(resolver) : files::read);
    options.values("--editable").forEach(requirement(resolver));
    options.values("--group").forEach(group -> Pyproject.requireGroup(call, resolver, group));
    finish(settings, resolver);
  }

  private Consumer<PartialString> requirement(RequirementResolver resolver) {
    return text -> resolver.require(text, call.cwd());
  }

  /** Adds what the options common to many commands ask for, and reports. */
  private void finish(UvSettings settings, RequirementResolver resolver) {
    RequirementsFile files = new RequirementsFile(call, resolver);
    for (String option : List.of("--with", "--with-editable", "--with-executables-from")) {
      // A comma separates packages, unless it is inside one's extras or version.
      for (PartialString list : options.values(option)) {
        boolean several = list.contains("://") && !list.contains("[");
        (several ? list.split(',') : List.of(list)).forEach(requirement(resolver));
      }
    }
    options.values("--requirements").forEach(files::read);
    options.values("--with-requirements").forEach(files::read);
    settings.given("--constraints", "UV_CONSTRAINT").forEach(files::constrain);
    settings.given("--overrides", "UV_OVERRIDE").forEach(files::constrain);
    settings.given("--build-constraints", "UV_BUILD_CONSTRAINT").forEach(files::constrain);
    resolver.report();
    if (!options.has("--no-build")
        && !options.values("--only-binary").contains(PartialString.of(":all:"))) {
      call.opaque(); // A source distribution is built by its own code.
    }
  }

  private void tool(String command) {
    boolean runs = command.equals("tool run") || command.equals("tool uvx");
    if (runs && operands.isEmpty()) {
      return;
    }
    UvSettings settings = new UvSettings(call, options, null);
    RequirementResolver resolver = settings.newResolver();
    PartialString from = options.value("--from");
    if (from != null || operands.isEmpty()) {
      resolver.require(Objects.requireNonNullElse(from, PartialString.of("all")), call.cwd());
    } else if (!operands.get(0).is("python") && !operands.get(0).startsWith("python@")) {
      resolver.require(operands.get(0), call.cwd());
    }
    PythonDownloads.ensure(
        call, settings, resolver, new Pyproject(call.home(), DocumentNode.MISSING));
    finish(settings, resolver);
    if (runs) {
      VirtualEnvironment.runTool(call, operands);
    }
  }

  private void project(String command) {
    PartialString script = options.value("--script");
    Pyproject inline = script == null ? null : Pyproject.inScript(call, call.file(script));
    UvWorkspace workspace =
        inline == null ? UvWorkspace.around(call, start) : new UvWorkspace(inline, List.of(inline));
    UvSettings settings = new UvSettings(call, options, workspace.root().folder());
    if (inline != null) {
      settings.prefer(inline.tool("uv"));
    }
    boolean edits = command.equals("add") || command.equals("remove");
    boolean syncs =
        command.equals("sync") || (edits && !settings.isOn("no-sync") && inline == null);
    if (command.equals("tree") && options.has("--outdated")) {
      lookUp(settings);
    }
    RequirementResolver resolver = settings.newResolver();
    if (command.equals("add")) {
      // Even with --frozen, a URL is fetched to learn the package's name.
      operands.forEach(requirement(resolver));
    }
    if ((settings.isOn("frozen") && !command.equals("sync")) || options.has("--check-exists")) {
      return;
    }
    prepare(workspace, settings, resolver, syncs);
    finish(settings, resolver);
  }

  private void prepare(
      UvWorkspace workspace, UvSettings settings, RequirementResolver resolver, boolean syncs) {
    if (!settings.isOn("frozen")) {
      workspace.lock(call, resolver);
    }
    if (syncs) {
      workspace.sync(
          call, resolver, !options.has("--no-install-project", "--no-install-workspace"));
    }
    PythonDownloads.ensure(call, settings, resolver, workspace.root());
  }

  private void runProgram() {
    if (operands.isEmpty()) {
      return;
    }
    PartialString target = operands.get(0);
    boolean remote = Url.isNetworkUrl(target);
    boolean script =
        options.has("--script", "--gui-script")
            || target.is("-")
            || StringUtils.endsWithAny(target.chars(), ".py", ".pyw", ".pyc");
    Pyproject inline =
        script && !remote
            ? Pyproject.inScript(call, target.is("-") ? call.stdin() : call.file(target))
            : new Pyproject(start, DocumentNode.MISSING);
    UvWorkspace workspace = UvWorkspace.around(call, start);
    UvSettings settings =
        new UvSettings(
            call, options, inline.exists() ? inline.folder() : workspace.root().folder());
    settings.prefer(inline.tool("uv"));
    RequirementResolver resolver = settings.newResolver();
    if (remote) {
      resolver.fetch(target);
      resolver.needIndex();
    } else if (inline.exists()) {
      inline.require(resolver, inline.metadata().get("dependencies"));
      PythonDownloads.ensure(call, settings, resolver, inline);
    } else if (options.has("--no-project")
        || !(workspace.isManaged() || isYetToBeFilled(workspace))) {
      PythonDownloads.ensure(call, settings, resolver, new Pyproject(start, DocumentNode.MISSING));
    } else if (!settings.isOn("no-sync")) {
      prepare(workspace, settings, resolver, true);
    }
    finish(settings, resolver);
    if (!remote) {
      List<PartialString> argv =
          options.has("--module")
              ? PartialString.listOf("python", "-m")
              : script ? PartialString.listOf("python") : PartialString.listOf();
      argv.addAll(operands);
      ChildLaunch launch = VirtualEnvironment.launch(call, workspace.root().folder(), argv);
      if (!options.has("--no-env-file")) {
        settings
            .given("--env-file", "UV_ENV_FILE")
            .forEach(file -> loadVariables(launch, call.file(file)));
      }
      launch.run();
    }
  }

  /** Tells whether the folder is one that the command has yet to fill, as a clone is. */
  private boolean isYetToBeFilled(UvWorkspace workspace) {
    return !workspace.root().exists()
        && (!start.exists() || (start.resolve(".git").exists() && start.glob("*").isEmpty()));
  }

  private void loadVariables(ChildLaunch launch, FileRef file) {
    PartialString text = Objects.requireNonNullElse(file.read(), PartialString.EMPTY);
    if (!text.isKnown()) {
      launch.unknownEnv(text.source());
      return;
    }
    for (PartialString line : text.lines()) {
      call.step();
      List<PartialString> words = PythonSettingValues.arguments(line);
      PartialString assignment =
          words.isEmpty()
              ? PartialString.EMPTY
              : words.get(words.get(0).is("export") && words.size() > 1 ? 1 : 0);
      int equals = assignment.indexOf('=');
      String name = assignment.chars().substring(0, Math.max(equals, 0));
      if (!name.isEmpty() && !name.startsWith("#") && call.env(name) == null) {
        launch.env(
            name,
            assignment.contains("$")
                ? PartialString.unknown("a variable in " + file)
                : assignment.substring(equals + 1).from(file.toString()));
      }
    }
  }

  private void venv() {
    Pyproject project =
        options.has("--no-project")
            ? new Pyproject(start, DocumentNode.MISSING)
            : Pyproject.nearest(start);
    UvSettings settings = pipSettings();
    RequirementResolver resolver = settings.newResolver();
    if (options.has("--seed") || PythonSettingValues.isTrue(call.env("UV_VENV_SEED"))) {
      resolver.needIndex();
    }
    PythonDownloads.ensure(call, settings, resolver, project);
    resolver.report();
  }

  private void build() {
    Pyproject project = Pyproject.nearest(operands.isEmpty() ? start : call.file(operands.get(0)));
    UvSettings settings = new UvSettings(call, options, project.folder());
    RequirementResolver resolver = settings.newResolver();
    resolver.needBuildTools();
    if (!settings.isOn("no-build-isolation")) {
      project.requireBuildTools(resolver);
    }
    PythonDownloads.ensure(call, settings, resolver, project);
    finish(settings, resolver);
  }

  private void publish() {
    UvSettings settings = new UvSettings(call, options, start);
    RequirementResolver resolver = settings.newResolver();
    PartialString name = PythonSettingValues.option(call, options, "--index", "UV_PUBLISH_INDEX");
    PartialString upload =
        Objects.requireNonNullElse(settings.value("publish-url"), PackageUploads.PYPI);
    PartialString check =
        options.has("--check-url")
            ? settings.value("check-url")
            : PythonSettingValues.variable(call, "UV_PUBLISH_CHECK_URL");
    check = check == null ? settings.configured("check-url") : check;
    if (name != null) {
      upload =
          name.isKnown() ? PythonSettingValues.setting(settings.index(name), "publish-url") : name;
      check = PythonSettingValues.setting(settings.index(name), "url");
    }
    Stream.of(upload, check).filter(Objects::nonNull).forEach(resolver::fetch);
  }

  /** The commands that fetch something other than packages. */
  private void download(String command) {
    UvSettings settings = new UvSettings(call, options, start);
    RequirementResolver resolver = settings.newResolver();
    switch (command) {
      case "python install", "python upgrade" -> {
        if (operands.stream().anyMatch(version -> version.startsWith("pypy"))) {
          PartialString mirror =
              PythonSettingValues.option(call, options, "--pypy-mirror", "UV_PYPY_INSTALL_MIRROR");
          resolver.fetch(
              Objects.requireNonNullElse(
                  mirror,
                  PartialString.of("https://downloads.python.org").from("PyPy's releases")));
        }
        if (operands.isEmpty()
            || !operands.stream().allMatch(version -> version.startsWith("pypy"))) {
          PythonDownloads.fetch(
              settings, resolver, options.value("--mirror"), "uv's Python builds");
        }
      }
      case "python pin" -> {
        if (!operands.isEmpty()) {
          PythonDownloads.ensure(call, settings, resolver, operands.get(0), call.cwd());
        }
      }
      case "python list", "python ls" -> PythonDownloads.list(settings, resolver);
      case "self update", "format", "check" -> {
        PythonDownloads.releases(resolver, "Astral's releases");
        resolver.fetch(
            PartialString.of("https://raw.githubusercontent.com").from("Astral's versions"));
        if (command.equals("check")) {
          project("sync");
        }
      }
      case "audit", "tool audit" -> {
        resolver.fetch(
            Objects.requireNonNullElse(
                options.value("--service-url"),
                PartialString.of("https://api.osv.dev").from("the vulnerability service")));
        project("lock");
      }
      case "auth login" -> operands.forEach(service -> ProxySelection.RUST.fetch(call, service));
      default -> call.unresolved("the subcommand is not one that hostgate knows");
    }
  }
}
