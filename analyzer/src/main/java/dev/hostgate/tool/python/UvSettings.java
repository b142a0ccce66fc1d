package dev.hostgate.tool.python;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** uv's settings: options, over {@code UV_*}, over the project's, the user's and the system's. */
final class UvSettings {
  private final ToolCall call;
  private final ParsedOptions options;

  /** Strongest first. */
  private final List<DocumentNode> tables = new ArrayList<>();

  private boolean pipRules;

  /** Looks for the project's settings from {@code start} upward; tools pass null, and have none. */
  UvSettings(ToolCall call, ParsedOptions options, @Nullable FileRef start) {
    this.call = call;
    this.options = options;
    PartialString named =
        PythonSettingValues.option(call, options, "--config-file", "UV_CONFIG_FILE");
    if (named != null) {
      tables.add(call.file(named).readConfig(DocumentFormat.TOML));
    } else if (!isOn("no-config")) {
      tables.add(start == null ? DocumentNode.MISSING : nearest(start));
      tables.add(call.configHome().resolve("uv/uv.toml").readConfig(DocumentFormat.TOML));
      tables.add(system(call));
    }
  }

  private static DocumentNode nearest(FileRef start) {
    for (FileRef folder : start.upward()) {
      FileRef own = folder.resolve("uv.toml");
      DocumentNode table =
          own.exists() ? own.readConfig(DocumentFormat.TOML) : Pyproject.at(folder).tool("uv");
      if (table.isPresent()) {
        return table;
      }
    }
    return DocumentNode.MISSING;
  }

  private static DocumentNode system(ToolCall call) {
    PartialString folders =
        Objects.requireNonNullElse(call.firstEnv("XDG_CONFIG_DIRS"), PartialString.of("/etc/xdg"));
    for (PartialString folder : folders.plus(":/etc").split(':')) {
      FileRef file = call.file(folder).resolve("uv/uv.toml");
      if (file.exists()) {
        return file.readConfig(DocumentFormat.TOML);
      }
    }
    return DocumentNode.MISSING;
  }

  /** Puts a script's own {@code [tool.uv]} above the files. */
  void prefer(DocumentNode table) {
    tables.add(0, table);
  }

  /** Puts each {@code [pip]} table above the others, as {@code uv pip} does. */
  void preferPipTables() {
    pipRules = true;
    tables.addAll(0, tables.stream().map(table -> table.get("pip")).toList());
  }

  ParsedOptions options() {
    return options;
  }

  private static String variableFor(String key) {
    return "UV_" + Ascii.toUpperCase(key).replace('-', '_');
  }

  /** Returns a setting that has no option. */
  @Nullable PartialString configured(String key) {
    PartialString variable = PythonSettingValues.variable(call, variableFor(key));
    return variable != null ? variable : stored(key);
  }

  private @Nullable PartialString stored(String key) {
    return tables.stream()
        .map(table -> PythonSettingValues.setting(table, key))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  @Nullable PartialString value(String key) {
    PartialString given = options.value("--" + key);
    return given == null ? configured(key) : given.from("--" + key);
  }

  boolean isOn(String key) {
    ParsedOptions.Item given = options.last("--" + key);
    return given == null ? PythonSettingValues.isTrue(configured(key)) : !given.negated();
  }

  /** Returns an option's values, or else its variable's. Both are split at blanks. */
  List<PartialString> given(String option, String variable) {
    List<PartialString> values = new ArrayList<>();
    options
        .values(option)
        .forEach(value -> values.addAll(PythonSettingValues.words(value.from(option))));
    return values.isEmpty()
        ? PythonSettingValues.words(PythonSettingValues.variable(call, variable))
        : values;
  }

  /** Starts a resolution with the indexes that these settings name. The first default wins. */
  RequirementResolver newResolver() {
    RequirementResolver resolver =
        new RequirementResolver(call, RequirementResolver.InstallerRules.UV);
    PackageIndexes indexes = resolver.indexes();
    given("--default-index", "UV_DEFAULT_INDEX")
        .forEach(index -> indexes.setMainIfAbsent(named(indexes, index)));
    given("--index", "UV_INDEX").forEach(index -> indexes.addExtra(named(indexes, index)));
    if (pipRules) {
      // Elsewhere a default [[index]] beats even this option.
      indexes.setMainIfAbsent(
          PythonSettingValues.option(call, options, "--index-url", "UV_INDEX_URL"));
    }
    tables.forEach(table -> addIndexes(indexes, table));
    indexes.setMainIfAbsent(value("index-url"));
    list("extra-index-url").forEach(indexes::addExtra);
    list("find-links").forEach(links -> links.split(',').forEach(indexes::addLinks));
    if (options.has("--no-index") || PythonSettingValues.isTrue(stored("no-index"))) {
      indexes.turnOff();
    }
    if (value("torch-backend") != null) {
      indexes.addExtra(PartialString.of("https://download.pytorch.org").from("--torch-backend"));
    }
    if (isOn("offline")) {
      resolver.goOffline();
    }
    if (isOn("no-sources")) {
      resolver.skipSources();
    }
    if (isOn("no-build-isolation")) {
      resolver.skipBuildIsolation();
    }
    resolver.useProxy(stored("https-proxy"));
    return resolver;
  }

  private List<PartialString> list(String key) {
    List<PartialString> all = new ArrayList<>(given("--" + key, variableFor(key)));
    for (DocumentNode table : tables) {
      table
          .get(key)
          .items()
          .forEach(
              item ->
                  all.add(PartialString.of(item.textOr("")).from(key + " in " + item.origin())));
    }
    return all;
  }

  /** Takes the name off {@code name=url}, or finds the index that a bare name stands for. */
  private PartialString named(PackageIndexes indexes, PartialString index) {
    int equals = index.indexOf('=');
    if (equals < 0 || index.substring(0, equals).contains(":")) {
      return Objects.requireNonNullElse(PythonSettingValues.setting(index(index), "url"), index);
    }
    indexes.name(index.chars().substring(0, equals), index.substring(equals + 1));
    return index.substring(equals + 1);
  }

  /** Returns the {@code [[index]]} of that name. */
  DocumentNode index(PartialString name) {
    return tables.stream()
        .flatMap(table -> table.get("index").items().stream())
        .filter(index -> name.is(index.get("name").textOr("")))
        .findFirst()
        .orElse(DocumentNode.MISSING);
  }

  private static void addIndexes(PackageIndexes indexes, DocumentNode table) {
    for (DocumentNode index : table.get("index").items()) {
      PartialString url = PythonSettingValues.setting(index, "url");
      if (url == null || !indexes.name(index.get("name").textOr(""), url)) {
        continue;
      }
      if (index.get("default").isTrue()) {
        indexes.setMainIfAbsent(url);
      } else if (!index.get("explicit").isTrue()) {
        indexes.addExtra(url);
      }
    }
  }
}
