package dev.hostgate.tool.javascript;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The model of pnpm and pnpx: their command lines and settings. */
public final class Pnpm implements ToolModel {
  private static final NoptDialect DIALECT =
      new NoptDialect(
          ToolTables.names("javascript/pnpm", "optionsWithValue"),
          ToolTables.names("javascript/pnpm", "switches"));
  private static final AbbreviatedNames COMMANDS =
      new AbbreviatedNames(ToolTables.names("javascript/pnpm", "commands"));
  private static final Map<String, String> WORKSPACE_SETTINGS =
      ToolTables.map("javascript/pnpm", "workspaceSettings");

  private static final Pattern PINNED =
      Pattern.compile("\"packageManager\"\\s*+:\\s*+\"pnpm@(\\d[\\w.-]*+)");
  private static final int LAST_OLD_VERSION = 10;
  private static final Pattern NAME = Pattern.compile("\"name\"\\s*+:\\s*+\"([^\"]*+)");
  private static final Pattern VERSION = Pattern.compile("\"version\"\\s*+:\\s*+\"([^\"]*+)");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = new ArrayList<>(call.args());
    if (call.program().equals("pnpx")) {
      args.add(0, PartialString.of("dlx"));
    }
    NoptArguments arguments = DIALECT.parse(args, Pnpm::endsOptions);
    if ("recursive".equals(COMMANDS.exactly(arguments.word(0)))) {
      args.set(args.indexOf(arguments.operands().get(0)), PartialString.of("-r"));
      arguments = DIALECT.parse(args, Pnpm::endsOptions);
    }
    PartialString dir = arguments.value("dir");
    FileRef start = dir == null ? call.cwd() : call.file(dir);
    switchVersion(call, arguments, start);
    boolean informs = arguments.isOn("help") || arguments.isOn("version");
    if (informs || arguments.operands().isEmpty() || arguments.reportUnknownCommand(call, 0)) {
      return;
    }
    String command = Objects.requireNonNullElse(COMMANDS.exactly(arguments.word(0)), "");
    switch (command) {
      case "help" -> {}
      case "init" -> NodePackageManager.initialise(start);
      case "config" -> configure(call, arguments, start, arguments.word(1), arguments.after(2));
      case "set" -> configure(call, arguments, start, "set", arguments.after(1));
      case "npm" -> asNpm(call, args, start);
      default -> run(call, open(call, arguments, start, command), command, start);
    }
  }

  /** Before anything else, pnpm fetches the version of itself that the project asks for. */
  private static void switchVersion(ToolCall call, NoptArguments arguments, FileRef start) {
    FileRef workspace = start.findUpward("pnpm-workspace.yaml");
    FileRef manifest =
        workspace == null ? start.findUpward("package.json") : workspace.resolve("../package.json");
    String version = manifest == null ? null : field(manifest, PINNED);
    if (version == null || isPresent(call, version)) {
      return;
    }
    NodePackageManager pnpm = open(call, arguments, start, "");
    PartialString manages = pnpm.settings().get("manage-package-manager-versions");
    if (!PartialString.of("false").equals(manages)
        && !pnpm.root()
            .pnpmWorkspace()
            .get("managePackageManagerVersions")
            .textOr("")
            .equals("false")) {
      List<PartialString> itself =
          List.of(PartialString.of("pnpm").from("packageManager in " + manifest));
      pnpm.query(itself);
      // Some versions ask the registry that is set outside the project.
      open(call, arguments, call.file("/"), "").query(itself);
    }
  }

  private static boolean isPresent(ToolCall call, String version) {
    FileRef data = call.fileFromEnv("XDG_DATA_HOME", call.home().resolve(".local/share"));
    FileRef tools = call.fileFromEnv("PNPM_HOME", data.resolve("pnpm")).resolve(".tools");
    FileRef cache = call.fileFromEnv("XDG_CACHE_HOME", call.home().resolve(".cache"));
    FileRef corepack = call.fileFromEnv("COREPACK_HOME", cache.resolve("node/corepack"));
    FileRef program = call.executable();
    return (program != null
            && version.equals(field(program.resolve("../../package.json"), VERSION)))
        || Stream.of(tools.resolve("pnpm"), tools.resolve("@pnpm+exe"), corepack.resolve("v1/pnpm"))
            .anyMatch(folder -> folder.path().isKnown() && folder.resolve(version).exists());
  }

  /**
   * Searches a manifest without parsing it, so that a malformed one leaves an offline command
   * offline.
   */
  private static @Nullable String field(FileRef manifest, Pattern pattern) {
    PartialString text = manifest.read();
    Matcher found = pattern.matcher(text == null ? "" : text.chars());
    return found.find() ? found.group(1) : null;
  }

  /** What follows a script's or a tool's name is its own. */
  private static boolean endsOptions(List<PartialString> operands) {
    String command = COMMANDS.exactly(operands.get(0).chars());
    return command == null
        || command.equals("test")
        || (operands.size() > 1 && Set.of("run", "exec", "dlx", "create").contains(command));
  }

  /** Version 10 keeps the user's settings in rc, and later ones keep registries in auth.ini. */
  private static void configure(
      ToolCall call,
      NoptArguments arguments,
      FileRef start,
      String action,
      List<PartialString> operands) {
    if (PartialString.of("project").equals(arguments.value("location"))) {
      Npmrc.change(call, start.resolve(".npmrc"), action, operands);
    } else {
      Npmrc.change(call, call.configHome().resolve("pnpm/rc"), action, operands);
      Npmrc.change(call, authFile(call), action, operands);
    }
  }

  private static FileRef authFile(ToolCall call) {
    return call.configHome().resolve("pnpm/auth.ini");
  }

  /**
   * Version 10 hands these commands to npm. Later ones do the same work with their own settings.
   */
  private static void asNpm(ToolCall call, List<PartialString> args, FileRef start) {
    ChildLaunch npm =
        call.launch(ArgumentLists.concat(PartialString.listOf("npm"), args)).in(start);
    if (isVersion11OrLater(call, start)) {
      call.envNames().stream()
          .filter(name -> Ascii.toLowerCase(name).startsWith("npm_config_"))
          .forEach(npm::unset);
      NpmSettings own = open(call, DIALECT.parse(List.of()), start, "", true).settings();
      for (String key : own.keys()) {
        List<PartialString> values = own.candidates(key, List.of());
        if (key.endsWith("registry") && !values.isEmpty()) {
          npm.env("npm_config_" + key, values.get(values.size() - 1));
        }
      }
    }
    npm.delegate();
  }

  /**
   * Tells whether this is version 11 or later, which ignores {@code npm_config_*} and reads other
   * files. If that matters and the version is not known, both answers are given.
   */
  private static boolean isVersion11OrLater(ToolCall call, FileRef start) {
    boolean matters =
        authFile(call).exists()
            || call.configHome().resolve("pnpm/rc").exists()
            || call.configHome().resolve("pnpm/config.yaml").exists()
            || Stream.of("npm_config_", "pnpm_config_")
                .flatMap(prefix -> NpmSettings.inEnvironment(call, prefix).keySet().stream())
                .anyMatch(Npmrc::isRoutingKey);
    if (!matters) {
      return false;
    }
    FileRef manifest = start.findUpward("package.json");
    String version = manifest == null ? null : field(manifest, PINNED);
    version = version == null ? installedVersion(call) : version;
    Integer major =
        version == null ? null : Ints.tryParse(StringUtils.substringBefore(version, '.'));
    return major == null ? call.either() : major > LAST_OLD_VERSION;
  }

  /** Returns the version of the running program, if it is the package of its name. */
  static @Nullable String installedVersion(ToolCall call) {
    FileRef program = call.executable();
    FileRef manifest = program == null ? null : program.resolve("../../package.json");
    return manifest != null && call.program().equals(field(manifest, NAME))
        ? field(manifest, VERSION)
        : null;
  }

  private static NodePackageManager open(
      ToolCall call, NoptArguments arguments, FileRef start, String command) {
    return open(call, arguments, start, command, isVersion11OrLater(call, start));
  }

  private static NodePackageManager open(
      ToolCall call, NoptArguments arguments, FileRef start, String command, boolean newRules) {
    NpmSettings settings =
        newRules ? new NpmSettings(arguments) : Npmrc.fromOptionsAndEnvironment(call, arguments);
    NodeProject nearest = NodeProject.nearest(start);
    NodeProject root =
        settings.isOn("ignore-workspace") ? nearest : nearest.root(call, NodePackageClient.PNPM);
    NodeProject project = settings.isOn("workspace-root") ? root : nearest;
    // Version 11 reads these, where version 10 reads the registry from .npmrc alone.
    NpmSettings.inEnvironment(call, "pnpm_config_")
        .forEach(newRules ? settings::setIfAbsent : settings::addAlternative);
    readYaml(
        call,
        call.configHome().resolve("pnpm/config.yaml").readConfig(DocumentFormat.YAML),
        settings);
    if (!settings.isGlobal()) {
      readYaml(call, root.pnpmWorkspace(), settings);
      Npmrc.read(call, project.folder().resolve(".npmrc"), settings);
      Npmrc.read(call, root.folder().resolve(".npmrc"), settings);
      if (command.equals("install") && root.folder().resolve(".pnpmfile.cjs").exists()) {
        call.opaque();
      }
    }
    if (newRules) {
      Npmrc.read(call, authFile(call), settings);
    }
    Npmrc.read(call, Npmrc.userFile(call, settings), settings);
    if (!newRules) {
      Npmrc.read(call, call.configHome().resolve("pnpm/rc"), settings);
    }
    Npmrc.load(call, settings, null);
    return new NodePackageManager(call, NodePackageClient.PNPM, settings, project, root);
  }

  private static void readYaml(ToolCall call, DocumentNode yaml, NpmSettings settings) {
    WORKSPACE_SETTINGS.forEach(
        (name, key) -> {
          if (yaml.get(name).text() != null) {
            settings.setIfAbsent(key, Npmrc.setting(call, name, yaml.get(name)));
          }
        });
    Map<String, DocumentNode> all = new LinkedHashMap<>(yaml.entries());
    yaml.get("registries")
        .entries()
        .forEach(
            (scope, value) ->
                all.put(scope.equals("default") ? "registry" : scope + ":registry", value));
    all.forEach(
        (key, value) -> {
          if (key.endsWith("registry") && value.text() != null) {
            settings.addAlternative(key, Npmrc.setting(call, key, value));
          }
        });
  }

  private static void run(ToolCall call, NodePackageManager pnpm, String command, FileRef start) {
    NoptArguments arguments = pnpm.settings().arguments();
    List<PartialString> operands = arguments.after(1);
    PackageScripts scripts = pnpm.scripts();
    switch (command) {
      case "install" -> pnpm.install(operands);
      case "install-test" -> {
        pnpm.install(operands);
        scripts.run(pnpm.project(), PartialString.of("test"), List.of());
      }
      case "update" -> pnpm.install(operands.stream().filter(name -> !name.contains("*")).toList());
      case "prune" -> {
        if (!pnpm.settings().isGlobal()) {
          pnpm.install(List.of());
        }
      }
      case "outdated" -> pnpm.outdated();
      case "audit" -> pnpm.downloads().registry("");
      case "self-update" -> pnpm.query(PartialString.listOf("pnpm"));
      case "patch" -> pnpm.query(operands);
      case "publish" -> pnpm.publish(selected(pnpm), operands);
      case "pack" -> selected(pnpm).forEach(pnpm::pack);
      case "rebuild" -> pnpm.rebuild();
      case "store", "env" -> manage(call, pnpm, arguments);
      case "create" -> pnpm.create(operands);
      case "dlx" -> {
        boolean line = arguments.isOn("shell-mode");
        pnpm.fetchAndRun(arguments.values("package"), line ? List.of() : operands);
        if (line) {
          scripts.execLine(start, PartialString.join(" ", operands), List.of());
        }
      }
      case "exec" -> exec(pnpm, start);
      case "test" ->
          selected(pnpm).forEach(each -> scripts.run(each, PartialString.of("test"), operands));
      case "run" -> {
        if (!operands.isEmpty()) {
          selected(pnpm).forEach(each -> scripts.run(each, operands.get(0), arguments.after(2)));
        }
      }
      default -> selected(pnpm).forEach(each -> scripts.runOrExec(each, arguments.operands()));
    }
  }

  private static void exec(NodePackageManager pnpm, FileRef start) {
    NoptArguments arguments = pnpm.settings().arguments();
    for (NodeProject each : selected(pnpm)) {
      FileRef folder = each.isIn(pnpm.project().folder()) ? start : each.folder();
      if (arguments.isOn("shell-mode")) {
        pnpm.scripts().execLine(folder, PartialString.join(" ", arguments.after(1)), List.of());
      } else {
        pnpm.scripts().exec(folder, arguments.after(1));
      }
    }
  }

  private static void manage(ToolCall call, NodePackageManager pnpm, NoptArguments arguments) {
    String action = arguments.word(1);
    if (arguments.reportUnknownCommand(call, 1)) {
      return;
    }
    if (arguments.word(0).equals("store")) {
      if (action.equals("add")) {
        arguments.after(2).forEach(pnpm.downloads()::argument);
      }
    } else if (action.equals("use") || action.equals("add") || arguments.isOn("remote")) {

      pnpm.settings()
          .candidates("node-mirror:release", List.of(Npm.NODE_RELEASES))
          .forEach(pnpm.downloads()::url);
    }
  }

  private static List<NodeProject> selected(NodePackageManager pnpm) {
    NoptArguments arguments = pnpm.settings().arguments();
    List<PartialString> filters = new ArrayList<>(arguments.values("filter"));
    filters.addAll(arguments.values("filter-prod"));
    return pnpm.select(filters, arguments.isOn("recursive") || arguments.isOn("parallel"));
  }
}
