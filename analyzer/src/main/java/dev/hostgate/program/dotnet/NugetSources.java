package dev.hostgate.program.dotnet;

import com.google.common.base.Ascii;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.packaging.Xml;
import dev.hostgate.registry.Registry;
import dev.hostgate.text.Text;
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

  private final Call call;
  private final Map<String, Map<String, Text>> sections = new HashMap<>();

  /** Reads {@code only} that file if it is not null. */
  NugetSources(Call call, FileRef folder, @Nullable FileRef only) {
    this.call = call;
    if (only == null && !userFile(call).exists()) {
      section("packageSources")
          .put("nuget.org", Text.of(Registry.NUGET.index()).from("the default source"));
    }
    List<FileRef> files = only == null ? files(call, folder) : List.of(only);
    if (only != null && !only.exists()) {
      call.unresolved(only + " is not there yet");
    }
    for (int i = files.size() - 1; i >= 0; i--) {
      Xml.read(call, files.get(i)).children().forEach(this::merge);
    }
  }

  private static FileRef userFile(Call call) {
    return call.fileFromEnv("DOTNET_CLI_HOME", call.home()).resolve(".nuget/NuGet/NuGet.Config");
  }

  /** Returns the files that count, nearest first. */
  static List<FileRef> files(Call call, FileRef folder) {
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

  private void merge(Xml section) {
    Map<String, Text> entries = section(section.name());
    for (Xml entry : section.children()) {
      call.step();
      String key = Ascii.toLowerCase(entry.attribute("key"));
      if (entry.name().equals("clear")) {
        entries.clear();
      } else if (entry.name().equals("add")) {
        entries.put(key, expand(entry.attribute("value")).from(entry.origin()));
      }
    }
  }

  private Text expand(String value) {
    return Text.of(
        VARIABLE
            .matcher(value)
            .replaceAll(
                match -> {
                  Text variable = call.env(match.group(1));
                  return Matcher.quoteReplacement(
                      variable == null ? match.group() : variable.chars());
                }));
  }

  private Map<String, Text> section(String name) {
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

  @Nullable Text defaultPushSource() {
    return section("config").get("defaultpushsource");
  }

  /** Reports a source that is given by its URL or its name. Any other is a folder. */
  void fetch(Text source) {
    Text url = section("packageSources").getOrDefault(Ascii.toLowerCase(source.chars()), source);
    if (!url.isKnown() || Url.isNetworkUrl(url)) {
      Proxies.RUST.fetchThrough(call, Url.parse(url, "https"), section("config").get("http_proxy"));
    }
  }

  /** As {@link #fetch}, for an upload, which nuget.org takes on another host. */
  void push(Text source) {
    fetch(source);
    Text url = section("packageSources").getOrDefault(Ascii.toLowerCase(source.chars()), source);
    if (url.startsWith("https://api.nuget.org/")) {
      fetch(url.derive("https://www.nuget.org"));
    }
  }
}
