package dev.hostgate.tool.javascript;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentEdits;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Yarn's settings: .yarnrc over .npmrc in version 1, and .yarnrc.yml in later ones. */
final class Yarnrc {
  private static final Map<String, String> BERRY_SETTINGS =
      ToolTables.map("javascript/yarn", "berrySettings");
  private static final Map<String, String> BERRY_VARIABLES =
      ToolTables.map("javascript/yarn", "berryVariables");
  private static final Set<String> CLASSIC_SETTINGS =
      ToolTables.names("javascript/yarn", "classicSettings");

  private Yarnrc() {}

  /** Returns the versions of Yarn that a project may be run with. */
  static List<NodePackageClient> versions(ToolCall call, NodeProject root) {
    String declared = root.manifest().get("packageManager").textOr("");
    if (declared.startsWith("yarn@")) {
      return List.of(
          declared.startsWith("yarn@1.")
              ? NodePackageClient.YARN_CLASSIC
              : NodePackageClient.YARN_BERRY);
    }
    if (root.folder().resolve(".yarnrc.yml").exists()) {
      return List.of(NodePackageClient.YARN_BERRY);
    }
    // Only version 1 reads a .yarnrc or writes such a lock file, and only it is the package "yarn".
    String installed = Pnpm.installedVersion(call);
    PartialString lock = root.folder().resolve("yarn.lock").read();
    boolean classic =
        root.folder().resolve(".yarnrc").exists()
            || (installed != null && installed.startsWith("1."))
            || (lock != null && lock.contains("# yarn lockfile v1"))
            || (call.home().resolve(".yarnrc").exists()
                && !call.home().resolve(".yarnrc.yml").exists()
                && (lock == null || !lock.contains("__metadata:")));
    return classic
        ? List.of(NodePackageClient.YARN_CLASSIC)
        : List.of(NodePackageClient.YARN_CLASSIC, NodePackageClient.YARN_BERRY);
  }

  static NpmSettings classic(ToolCall call, NoptArguments arguments, FileRef start) {
    NpmSettings settings = new NpmSettings(arguments);
    NpmSettings.inEnvironment(call, "yarn_").forEach(settings::setIfAbsent);
    NpmSettings.inEnvironment(call, "npm_config_").forEach(settings::setIfAbsent);
    List<FileRef> folders = folders(call, start);
    folders.forEach(folder -> Npmrc.read(call, folder.resolve(".npmrc"), settings));
    Npmrc.load(call, settings, null);
    Map<String, PartialString> own = new HashMap<>();
    for (FileRef folder : Lists.reverse(folders)) {
      readClassic(folder.resolve(".yarnrc"), own);
    }
    // Which of .npmrc and .yarnrc wins depends on the command and the release.
    own.forEach(settings::setIfAbsent);
    own.forEach(settings::addAlternative);
    return settings;
  }

  private static void readClassic(FileRef file, Map<String, PartialString> found) {
    String text = file.readConfig();
    Splitter words =
        Splitter.on(CharMatcher.whitespace().or(CharMatcher.anyOf("\"\uFEFF")))
            .omitEmptyStrings()
            .limit(3);
    int number = 0;
    for (String line : Splitter.on('\n').split(text == null ? "" : text)) {
      number++;
      List<String> pair = words.splitToList(line);
      if (pair.size() > 1 && !pair.get(0).startsWith("#")) {
        // "--install.registry" gives an option to one command.
        String key = pair.get(0).replaceFirst("^--([\\w*]++\\.)?", "").replaceFirst(":$", "");
        if (key.endsWith("registry") || CLASSIC_SETTINGS.contains(key)) {
          found.put(key, PartialString.of(pair.get(1)).from(key + " in " + file.at(number)));
        }
      }
    }
  }

  static NpmSettings berry(ToolCall call, NoptArguments arguments, FileRef start) {
    NpmSettings settings = new NpmSettings(arguments);
    Map<String, PartialString> variables = NpmSettings.inEnvironment(call, "yarn_");
    BERRY_VARIABLES.forEach(
        (name, key) -> {
          PartialString value = variables.get(name);
          if (value != null) {
            settings.setIfAbsent(key, value);
          }
        });
    PartialString name = variables.getOrDefault("rc-filename", PartialString.of(".yarnrc.yml"));
    for (FileRef folder : folders(call, start)) {
      DocumentNode yaml = folder.resolve(name).readConfig(DocumentFormat.YAML);
      readBerry(call, yaml, "", settings);
      yaml.get("npmScopes")
          .entries()
          .forEach((scope, table) -> readBerry(call, table, "@" + scope + ":", settings));
      for (DocumentNode perHost : yaml.get("networkSettings").entries().values()) {
        if (perHost.get("enableNetwork").isTrue()) {
          settings.setIfAbsent("network-exception", PartialString.of("true"));
        }
        for (String proxy : List.of("httpProxy", "httpsProxy")) {
          if (perHost.get(proxy).text() != null) {
            settings.addAlternative("host-proxy", Npmrc.setting(call, proxy, perHost.get(proxy)));
          }
        }
      }
    }

    if (settings.is("mode", "update-lockfile") || settings.is("mode", "skip-build")) {
      settings.setIfAbsent("ignore-scripts", PartialString.of("true"));
    }
    return settings;
  }

  private static void readBerry(
      ToolCall call, DocumentNode table, String scope, NpmSettings settings) {
    BERRY_SETTINGS.forEach(
        (name, key) -> {
          if (table.get(name).text() != null) {
            settings.setIfAbsent(scope + key, Npmrc.setting(call, name, table.get(name)));
          }
        });
  }

  private static List<FileRef> folders(ToolCall call, FileRef start) {
    List<FileRef> folders = new ArrayList<>(start.upward());
    if (folders.stream().noneMatch(folder -> folder.path().equals(call.home().path()))) {
      folders.add(call.home());
    }
    return folders;
  }

  /** Carries out {@code config set}; {@code value} is null for a removal. */
  static void change(
      ToolCall call, NoptArguments arguments, FileRef project, @Nullable PartialString value) {
    PartialString key = arguments.operands().get(2);
    if (key.endsWith("registry") || CLASSIC_SETTINGS.contains(key.chars()) || !key.isKnown()) {
      // The last line for a key wins.
      PartialString line =
          PartialString.join(" ", List.of(key, value == null ? PartialString.of("null") : value));
      call.home().resolve(".yarnrc").append(PartialString.of("\n").plus(line).plus("\n"));
    }
    FileRef file = (arguments.isOn("home") ? call.home() : project).resolve(".yarnrc.yml");
    List<PartialString> path = key.split('.');
    if (key.isKnown() && BERRY_SETTINGS.containsKey(path.get(path.size() - 1).chars())) {
      String[] keys = path.stream().map(PartialString::chars).toArray(String[]::new);
      file.edit(value == null ? DocumentEdits.clearYaml(keys) : DocumentEdits.setYaml(value, keys));
    } else if (!key.isKnown()
        || key.is("npmScopes")
        || key.startsWith("networkSettings")
        || (key.startsWith("npmScopes") && arguments.isOn("json"))) {
      file.write(PartialString.unknown("what yarn config set writes"));
    }
  }
}
