package dev.hostgate.program.javascript;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Yarn's settings: .yarnrc over .npmrc in version 1, and .yarnrc.yml in later ones. */
final class Yarnrc {
  private static final Map<String, String> BERRY_SETTINGS =
      Map.of(
          "npmRegistryServer", "registry",
          "npmPublishRegistry", "publish-registry",
          "npmAuditRegistry", "audit-registry",
          "httpsProxy", "https-proxy",
          "httpProxy", "http-proxy",
          "enableNetwork", "network");
  private static final Map<String, String> BERRY_VARIABLES =
      Map.of(
          "npm-registry-server", "registry",
          "npm-publish-registry", "publish-registry",
          "npm-audit-registry", "audit-registry",
          "https-proxy", "https-proxy",
          "http-proxy", "http-proxy",
          "enable-network", "network");
  private static final Set<String> CLASSIC_SETTINGS = Set.of("proxy", "https-proxy", "offline");

  private Yarnrc() {}

  /** Returns the versions of Yarn that a project may be run with. */
  static List<Client> versions(Call call, Project root) {
    String declared = root.manifest().get("packageManager").textOr("");
    if (declared.startsWith("yarn@")) {
      return List.of(declared.startsWith("yarn@1.") ? Client.YARN_CLASSIC : Client.YARN_BERRY);
    }
    if (root.folder().resolve(".yarnrc.yml").exists()) {
      return List.of(Client.YARN_BERRY);
    }
    // Only version 1 reads a .yarnrc or writes such a lock file, and only it is the package "yarn".
    String installed = Pnpm.installedVersion(call);
    Text lock = root.folder().resolve("yarn.lock").read();
    boolean classic =
        root.folder().resolve(".yarnrc").exists()
            || (installed != null && installed.startsWith("1."))
            || (lock != null && lock.contains("# yarn lockfile v1"))
            || (call.home().resolve(".yarnrc").exists()
                && !call.home().resolve(".yarnrc.yml").exists()
                && (lock == null || !lock.contains("__metadata:")));
    return classic ? List.of(Client.YARN_CLASSIC) : List.of(Client.YARN_CLASSIC, Client.YARN_BERRY);
  }

  static Settings classic(Call call, Arguments arguments, FileRef start) {
    Settings settings = new Settings(arguments);
    Settings.inEnvironment(call, "yarn_").forEach(settings::offer);
    Settings.inEnvironment(call, "npm_config_").forEach(settings::offer);
    List<FileRef> folders = folders(call, start);
    folders.forEach(folder -> Npmrc.read(call, folder.resolve(".npmrc"), settings));
    Npmrc.load(call, settings, null);
    Map<String, Text> own = new HashMap<>();
    for (FileRef folder : Lists.reverse(folders)) {
      readClassic(folder.resolve(".yarnrc"), own);
    }
    // Which of .npmrc and .yarnrc wins depends on the command and the release.
    own.forEach(settings::offer);
    own.forEach(settings::offerAlternative);
    return settings;
  }

  private static void readClassic(FileRef file, Map<String, Text> found) {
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
          found.put(key, Text.of(pair.get(1)).from(key + " in " + file.at(number)));
        }
      }
    }
  }

  static Settings berry(Call call, Arguments arguments, FileRef start) {
    Settings settings = new Settings(arguments);
    Map<String, Text> variables = Settings.inEnvironment(call, "yarn_");
    BERRY_VARIABLES.forEach(
        (name, key) -> {
          Text value = variables.get(name);
          if (value != null) {
            settings.offer(key, value);
          }
        });
    Text name = variables.getOrDefault("rc-filename", Text.of(".yarnrc.yml"));
    for (FileRef folder : folders(call, start)) {
      Data yaml = folder.resolve(name).readConfig(Format.YAML);
      readBerry(call, yaml, "", settings);
      yaml.get("npmScopes")
          .entries()
          .forEach((scope, table) -> readBerry(call, table, "@" + scope + ":", settings));
      for (Data perHost : yaml.get("networkSettings").entries().values()) {
        if (perHost.get("enableNetwork").isTrue()) {
          settings.offer("network-exception", Text.of("true"));
        }
        for (String proxy : List.of("httpProxy", "httpsProxy")) {
          if (perHost.get(proxy).text() != null) {
            settings.offerAlternative("host-proxy", Npmrc.setting(call, proxy, perHost.get(proxy)));
          }
        }
      }
    }

    if (settings.is("mode", "update-lockfile") || settings.is("mode", "skip-build")) {
      settings.offer("ignore-scripts", Text.of("true"));
    }
    return settings;
  }

  private static void readBerry(Call call, Data table, String scope, Settings settings) {
    BERRY_SETTINGS.forEach(
        (name, key) -> {
          if (table.get(name).text() != null) {
            settings.offer(scope + key, Npmrc.setting(call, name, table.get(name)));
          }
        });
  }

  private static List<FileRef> folders(Call call, FileRef start) {
    List<FileRef> folders = new ArrayList<>(start.upward());
    if (folders.stream().noneMatch(folder -> folder.path().equals(call.home().path()))) {
      folders.add(call.home());
    }
    return folders;
  }

  /** Carries out {@code config set}; {@code value} is null for a removal. */
  static void change(Call call, Arguments arguments, FileRef project, @Nullable Text value) {
    Text key = arguments.operands().get(2);
    if (key.endsWith("registry") || CLASSIC_SETTINGS.contains(key.chars()) || !key.isKnown()) {
      // The last line for a key wins.
      Text line = Text.join(" ", List.of(key, value == null ? Text.of("null") : value));
      call.home().resolve(".yarnrc").append(Text.of("\n").plus(line).plus("\n"));
    }
    FileRef file = (arguments.isOn("home") ? call.home() : project).resolve(".yarnrc.yml");
    List<Text> path = key.split('.');
    if (key.isKnown() && BERRY_SETTINGS.containsKey(path.get(path.size() - 1).chars())) {
      List<String> keys = Lists.transform(path, Text::chars);
      DataEdit.set(
          file, Format.YAML, keys, value == null ? Text.of("null") : DataEdit.quote(value));
    } else if (!key.isKnown()
        || key.is("npmScopes")
        || key.startsWith("networkSettings")
        || (key.startsWith("npmScopes") && arguments.isOn("json"))) {
      file.write(Text.unknown("what yarn config set writes"));
    }
  }
}
