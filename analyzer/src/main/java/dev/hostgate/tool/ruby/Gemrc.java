package dev.hostgate.tool.ruby;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** RubyGems' configuration files; a key in a later one replaces that of an earlier one. */
final class Gemrc {
  static final String SOURCES = ":sources";

  private final ToolCall call;
  private final Map<String, DocumentNode> settings = new HashMap<>();

  Gemrc(ToolCall call, @Nullable PartialString configFile, boolean read) {
    this.call = call;
    if (read) {
      load(call.file("/etc/gemrc"));
      load(userFile(call, configFile));
      PartialString more = call.firstEnv("GEMRC");
      if (more != null) {
        more.split(':').forEach(path -> load(call.file(path)));
      }
    }
  }

  static FileRef userFile(ToolCall call, @Nullable PartialString configFile) {
    if (configFile != null) {
      return call.file(configFile);
    }
    FileRef dotted = call.home().resolve(".gemrc");
    return dotted.exists() ? dotted : call.configHome().resolve("gem/gemrc");
  }

  private void load(FileRef file) {
    settings.putAll(file.readConfig(DocumentFormat.YAML).entries());
  }

  /** Returns a setting whose key is a Ruby symbol or, as newer versions allow, a string. */
  @Nullable PartialString get(String key) {
    DocumentNode plain = settings.getOrDefault(key, DocumentNode.MISSING);
    return SettingTexts.value(settings.getOrDefault(":" + key, plain), key);
  }

  /** Returns the arguments that the files add to a subcommand. */
  List<PartialString> arguments(String subcommand) {
    PartialString words = SettingTexts.first(get(subcommand), get("gem"));
    return words == null
        ? SettingTexts.values(settings.getOrDefault(subcommand, DocumentNode.MISSING), subcommand)
        : ArgumentLists.words(words);
  }

  List<PartialString> sources() {
    DocumentNode sources = settings.get(SOURCES);
    if (sources != null) {
      return SettingTexts.values(sources, "sources");
    }
    // Only newer versions take the key without its colon.
    return ArgumentLists.concat(
        List.of(defaultSource()),
        SettingTexts.values(settings.getOrDefault("sources", DocumentNode.MISSING), "sources"));
  }

  static PartialString defaultSource() {
    return PartialString.of(Registry.RUBYGEMS.index()).from("the default source of gems");
  }

  /** Reports a request. RubyGems, unlike Bundler, never takes http_proxy for an HTTPS server. */
  void fetch(PartialString url, @Nullable PartialString proxyOption, String... via) {
    String variable = Url.parse(url, "https").scheme() + "_proxy";
    PartialString proxy =
        SettingTexts.first(
            proxyOption,
            get("http_proxy"),
            SettingTexts.variable(call, variable, Ascii.toUpperCase(variable)));
    boolean none = proxy == null || proxy.is(":no_proxy");
    new PackageDownloads(call, ProxySelection.RUBY, none ? PartialString.EMPTY : proxy)
        .fetch(url, via);
  }

  /** Returns a source with the other servers that resolving dependencies against it needs. */
  static List<PartialString> withIndex(PartialString source) {
    Url url = Url.parse(source, "https");
    List<PartialString> servers = new ArrayList<>(List.of(source));
    if (url.host().equals(Url.parse(defaultSource(), "https").host())) {
      for (String companion : Registry.RUBYGEMS.companions()) {
        servers.add(source.derive(url.scheme() + companion.substring(companion.indexOf(':'))));
      }
    }
    return servers;
  }
}
