package dev.hostgate.tool.rust;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One of cargo's subcommands that may use the network. */
final class CargoCommand {
  private static final PartialString CRATES_IO = PartialString.of(CargoSources.CRATES_IO);
  private static final Set<String> REGISTRY_COMMANDS =
      ToolTables.names("rust/cargo", "registryCommands");

  private final ToolCall call;
  private final String name;
  private final ParsedOptions options;

  /** The options before the subcommand, those that aliases add, and its own. */
  private final List<ParsedOptions> levels;

  CargoCommand(ToolCall call, String name, List<ParsedOptions> globals, ParsedOptions options) {
    this.call = call;
    this.name = name;
    this.options = options;
    this.levels = new ArrayList<>(globals);
    levels.add(options);
    if (!values(globals, "-C").isEmpty()) {
      call.unresolved("cargo's unstable option -C is not followed");
    }
  }

  static List<PartialString> values(List<ParsedOptions> levels, String option) {
    return levels.stream().flatMap(level -> level.values(option).stream()).toList();
  }

  void analyse() {
    if (name.equals("metadata") && options.has("--no-deps")) {
      return;
    }
    CargoConfig config = onlineConfig();
    if (config == null) {
      if (name.equals("add")) {
        recordAddition();
      }
      return;
    }
    levels.forEach(level -> level.reportDoubts(call));
    boolean replaces = !name.equals("vendor") || options.has("--respect-source-config");
    CargoSources sources = new CargoSources(call, config, replaces);
    if (REGISTRY_COMMANDS.contains(name)) {
      askRegistry(config);
    }
    switch (name) {
      case "login", "owner", "search", "yank" -> {}
      case "info" -> {
        if (fetchFromRegistry(config, sources)) {
          askRegistry(config);
        }
      }
      case "install", "add" -> fetchNamedCrates(config, sources);
      default -> {
        resolve(config, sources, CargoWorkspace.manifest(call, options));
        options.values("--sync").forEach(path -> resolve(config, sources, call.file(path)));
      }
    }
  }

  /** A plugin has options of its own, so an unknown one does not make the call unresolved. */
  void analysePlugin() {
    CargoConfig config = onlineConfig();
    if (config != null) {
      resolve(config, new CargoSources(call, config, true), CargoWorkspace.manifest(call, options));
    }
  }

  /** Returns null if cargo is told to stay offline. */
  private @Nullable CargoConfig onlineConfig() {
    if (levels.stream().anyMatch(level -> level.has("--offline", "--frozen"))) {
      return null;
    }
    FileRef folder = call.cwd();
    if (name.equals("install")) {
      // An install ignores the configuration of the project that it is run in.
      PartialString path = options.value("--path");
      folder = path == null ? CargoConfig.home(call) : call.file(path);
    }
    CargoConfig config = new CargoConfig(call, folder, values(levels, "--config"));
    return SettingTexts.is(config.get("net", "offline"), "true") ? null : config;
  }

  private void resolve(CargoConfig config, CargoSources sources, @Nullable FileRef manifest) {
    new CargoWorkspace(call, sources).resolve(manifest, config.tables("patch"));
  }

  private void fetchNamedCrates(CargoConfig config, CargoSources sources) {
    PartialString git = SettingTexts.option(options, "--git");
    PartialString path = options.value("--path");
    if (git != null) {
      sources.git(git, "cargo " + name);
      sources.cratesIoForDependenciesOf("--git");
    } else if (path != null) {
      resolve(config, sources, call.file(path).resolve("Cargo.toml"));
    } else if (!options.operands().isEmpty()) {
      if (!fetchFromRegistry(config, sources)) {
        sources.cratesIoForDependenciesOf("another registry");
      }
    } else {
      resolve(config, sources, CargoWorkspace.manifest(call, options));
    }
    FileRef manifest = name.equals("add") ? CargoWorkspace.manifest(call, options) : null;
    if (manifest != null) {
      resolve(config, sources, manifest);
    }
  }

  /** Reports the registry that the options choose, and tells whether it is crates.io. */
  private boolean fetchFromRegistry(CargoConfig config, CargoSources sources) {
    PartialString index = options.value("--index");
    if (index != null) {
      sources.index(index, "--index");
      return false;
    }
    PartialString registry = chosenRegistry(config);
    sources.registry(registry, SettingTexts.originOf(registry, "cargo " + name));
    return registry.equals(CRATES_IO);
  }

  private void askRegistry(CargoConfig config) {
    CargoSources sources = new CargoSources(call, config, false);
    if (options.has("--index") || !chosenRegistry(config).equals(CRATES_IO)) {
      fetchFromRegistry(config, sources);
    } else if (!name.equals("info") || !config.data("source", CRATES_IO.chars()).isPresent()) {
      sources.cratesIoApi();
    }
  }

  private PartialString chosenRegistry(CargoConfig config) {
    PartialString registry = SettingTexts.option(options, "--registry");
    if (registry == null && name.equals("publish")) {
      registry = onlyPermittedRegistry();
    }
    registry = SettingTexts.first(registry, config.get("registry", "default"));
    return registry == null ? CRATES_IO : registry;
  }

  private @Nullable PartialString onlyPermittedRegistry() {
    FileRef file = CargoWorkspace.manifest(call, options);
    if (file == null) {
      return null;
    }
    DocumentNode manifest = file.readConfig(DocumentFormat.TOML);
    DocumentNode publish = manifest.get("package", "publish");
    boolean inMember =
        publish.get("workspace").isTrue()
            || (manifest.get("workspace").isPresent()
                && (options.has("--package", "--workspace")
                    || !manifest.get("package").isPresent()));
    if (inMember && new CargoConfig(call, call.cwd(), List.of()).data("registries").isPresent()) {
      call.unresolved("the members of the workspace in " + file + " may publish to any registry");
    }
    List<PartialString> permitted = SettingTexts.values(publish, "package.publish");
    return permitted.size() == 1 ? permitted.get(0) : null;
  }

  /** Lets a later build see what an offline {@code cargo add} has not fetched. */
  private void recordAddition() {
    FileRef manifest = CargoWorkspace.manifest(call, options);
    if (manifest == null) {
      return;
    }
    PartialString source = PartialString.of("version = '*'");
    for (String key : List.of("registry", "path", "git")) {
      PartialString value = options.value("--" + key);
      source = value == null ? source : PartialString.of(key + " = '").plus(value).plus("'");
    }
    // A table of its own cannot collide with one that the manifest has.
    String table = "\n[target.added" + source.hashCode() + ".dependencies.added]\n";
    PartialString entry = PartialString.of(table).plus(source).plus("\n");
    manifest.edit(old -> old.contains(table) ? old : old.plus(entry));
  }
}
