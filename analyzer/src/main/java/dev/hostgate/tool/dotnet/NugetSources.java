package dev.hostgate.tool.dotnet;

import com.google.common.base.Ascii;
import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.XmlElement;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The package sources that the {@code NuGet.Config} files give a folder. */
final class NugetSources {
  private static final List<String> FILE_NAMES =
      List.of("nuget.config", "NuGet.config", "NuGet.Config");
  private static final Pattern VARIABLE = Pattern.compile("%(\\w++)%");

  private final ToolCall call;
  private final Map<String, Map<String, PartialString>> sections = new HashMap<>();

  /** Reads {@code only} that file if it is not null. */
  NugetSources(ToolCall call, FileRef folder, @Nullable FileRef only) {
    this.call = call;
    if (only == null && !userFile(call).exists()) {
      section("packageSources")
          .put("nuget.org", PartialString.of(Registry.NUGET.index()).from("the default source"));
    }
    List<FileRef> files = only == null ? files(call, folder) : List.of(only);
    if (only != null && !only.exists()) {
      call.unresolved(only + " is not there yet");
    }
    for (int i = files.size() - 1; i >= 0; i--) {
      XmlElement.read(call, files.get(i)).children().forEach(this::merge);
    }
  }

  private static FileRef userFile(ToolCall call) {
    return call.fileFromEnv("DOTNET_CLI_HOME", call.home()).resolve(".nuget/NuGet/NuGet.Config");
  }

  /** Returns the files that count, nearest first. */
  static List<FileRef> files(ToolCall call, FileRef folder) {
    List<FileRef> files = new ArrayList<>();
    for (FileRef above : folder.upward()) {
      FILE_NAMES.stream()
          .map(above::resolve)
          .filter(FileRef::exists)
          .findFirst()
          .ifPresent(files::add);
    }
    files.add(userFile(call));
    files.addAll(call.home().glob(".nuget/NuGet/config/*.[cC]onfig"));
    files.addAll(call.file("/etc/opt/NuGet/Config").glob("*.[cC]onfig"));
    return files;
  }

  private void merge(XmlElement section) {
    Map<String, PartialString> entries = section(section.name());
    for (XmlElement entry : section.children()) {
      call.step();
      String key = Ascii.toLowerCase(entry.attribute("key"));
      if (entry.name().equals("clear")) {
        entries.clear();
      } else if (entry.name().equals("add")) {
        entries.put(key, expand(entry.attribute("value")).from(entry.origin()));
      }
    }
  }

  private PartialString expand(String value) {
    return PartialString.of(
        VARIABLE
            .matcher(value)
            .replaceAll(
                match -> {
                  PartialString variable = call.env(match.group(1));
                  return Matcher.quoteReplacement(
                      variable == null ? match.group() : variable.chars());
                }));
  }

  private Map<String, PartialString> section(String name) {
    return sections.computeIfAbsent(name, key -> new LinkedHashMap<>());
  }

  void fetchAll() {
    section("packageSources")
        .forEach(
            (name, url) -> {
              if (!section("disabledPackageSources").containsKey(name)) {
                fetch(url);
              }
            });
    section("auditSources").values().forEach(this::fetch);
  }

  @Nullable PartialString defaultPushSource() {
    return section("config").get("defaultpushsource");
  }

  /** Reports a source that is given by its URL or its name. Any other is a folder. */
  void fetch(PartialString source) {
    PartialString url =
        section("packageSources").getOrDefault(Ascii.toLowerCase(source.chars()), source);
    if (!url.isKnown() || Url.isNetworkUrl(url)) {
      ProxySelection.RUST.fetchThrough(
          call, Url.parse(url, "https"), section("config").get("http_proxy"));
    }
  }

  /** As {@link #fetch}, for an upload, which nuget.org takes on another host. */
  void push(PartialString source) {
    fetch(source);
    PartialString url =
        section("packageSources").getOrDefault(Ascii.toLowerCase(source.chars()), source);
    if (url.startsWith("https://api.nuget.org/")) {
      fetch(url.derive("https://www.nuget.org"));
    }
  }
}
