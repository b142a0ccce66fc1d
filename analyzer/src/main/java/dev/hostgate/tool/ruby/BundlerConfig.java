package dev.hostgate.tool.ruby;

import com.google.common.base.Ascii;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Bundler's settings: the project's file, then variables, then the user's file. */
final class BundlerConfig {
  private static final String MIRROR = "BUNDLE_MIRROR__";

  private final ToolCall call;
  private final Map<String, PartialString> local;
  private final Map<String, PartialString> global;

  BundlerConfig(ToolCall call, FileRef project) {
    this.call = call;
    boolean ignored = call.firstEnv("BUNDLE_IGNORE_CONFIG") != null;
    this.local = ignored ? Map.of() : read(localFile(call, project));
    this.global = ignored ? Map.of() : read(globalFile(call));
  }

  static FileRef localFile(ToolCall call, FileRef project) {
    PartialString folder = call.firstEnv("BUNDLE_APP_CONFIG");
    return project.resolve(folder == null ? PartialString.of(".bundle") : folder).resolve("config");
  }

  static FileRef globalFile(ToolCall call) {
    FileRef folder = call.fileFromEnv("BUNDLE_USER_HOME", call.home().resolve(".bundle"));
    return call.fileFromEnv(
        "BUNDLE_CONFIG", call.fileFromEnv("BUNDLE_USER_CONFIG", folder.resolve("config")));
  }

  /** Does what {@code bundle config set} does, for the keys that bear on a destination. */
  static void set(FileRef file, PartialString name, PartialString value) {
    String key = key(name.chars());
    if (!name.isKnown()
        || key.startsWith(MIRROR)
        || key.equals("BUNDLE_GEMFILE")
        || key.equals("BUNDLE_AUTO_INSTALL")) {
      PartialString line = name.derive("\n" + key + ": \"").plus(value).plus("\"\n");
      file.edit(old -> old.endsWith(line.chars()) ? old : old.plus(line));
    }
  }

  @Nullable PartialString get(String name) {
    String key = key(name);
    return SettingTexts.first(
        local.get(key), SettingTexts.variable(call, key, key + "/"), global.get(key));
  }

  /** Returns the servers that stand for a source: its mirror, itself, or both. */
  List<PartialString> serversFor(PartialString source) {
    String host = Url.parse(source, "https").host().chars();
    for (String name : List.of("all", source.chars(), host)) {
      String key = "mirror." + StringUtils.stripEnd(name, "/");
      PartialString mirror = get(key);
      if (mirror != null) {
        for (String origin : source.origins()) {
          mirror = mirror.from(origin);
        }
        boolean fallsBack =
            get(key + ".fallback_timeout") != null || get(key + "/.fallback_timeout") != null;
        return fallsBack ? List.of(mirror, source) : List.of(mirror);
      }
    }
    return List.of(source);
  }

  private static String key(String name) {
    String escaped = StringUtils.stripEnd(name, "/").replace(".", "__").replace("-", "___");
    return "BUNDLE_" + Ascii.toUpperCase(escaped);
  }

  /** Bundler has a reader of its own, for one {@code key: value} a line. */
  private static Map<String, PartialString> read(FileRef file) {
    Map<String, PartialString> settings = new HashMap<>();
    int number = 0;
    for (String line : SettingTexts.lines(file)) {
      number++;
      int colon = line.indexOf(": ");
      if (colon > 0 && line.startsWith("BUNDLE_")) {
        String name = line.substring("BUNDLE_".length(), colon);
        String value = StringUtils.substringBefore(line.substring(colon + 2), " #").strip();
        settings.put(
            key(name), PartialString.of(StringUtils.strip(value, "\"'")).from(file.at(number)));
      }
    }
    return settings;
  }
}
