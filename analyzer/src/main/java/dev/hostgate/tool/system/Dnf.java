package dev.hostgate.tool.system;

import com.google.common.collect.Maps;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** dnf, yum and their minimal variants. */
public final class Dnf implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("system/dnf", "common");
  private static final Set<String> OFFLINE = ToolTables.names("system/dnf", "offline");
  private static final Set<String> REMOVING = ToolTables.names("system/dnf", "removing");
  private static final Set<String> QUERIES = ToolTables.names("system/dnf", "queries");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> operands = options.operands();
    PartialString name = ArgumentLists.first(operands);
    if (name.isEmpty() || OFFLINE.contains(name.chars()) || options.has("--help", "--version")) {
      return;
    }
    if (name.is("config-manager") || name.is("copr")) {
      configure(call, options);
      return;
    }
    boolean query = QUERIES.contains(name.chars());
    if (!query) {
      call.opaque(); // Packages run scriptlets, and an unknown subcommand may be a plugin's.
    }
    boolean installed =
        options.has("--installed")
            || ArgumentLists.first(ArgumentLists.rest(operands)).is("installed");
    if (options.has("--cacheonly") || REMOVING.contains(name.chars()) || (query && installed)) {
      return;
    }
    options.reportDoubts(call);
    if (!name.isKnown()) {
      SubcommandArguments.reportUnknown(call, name);
    }
    SubcommandArguments.reportUrls(call, operands);
    Map<String, Map<String, List<PartialString>>> sections = sections(call, options);
    Map<String, List<PartialString>> main = sections.getOrDefault("main", Map.of());
    if (sections.size() == 1) {
      call.unresolved(
          call.knowsMachine()
              ? "no .repo file names a repository"
              : "each machine names its own mirrors, in its .repo files");
    }
    sections.forEach(
        (id, repository) -> {
          if (!id.equals("main") && isEnabled(id, repository, options)) {
            fetch(call, repository, main);
          }
        });
  }

  /** Which repositories a later call uses is unknown, unless only some are turned off. */
  private static void configure(ToolCall call, ParsedOptions options) {
    for (PartialString url : options.values("--add-repo")) {
      new PackageDownloads(call, ProxySelection.CURL, null).fetch(url, "--add-repo");
    }
    if (options.operands().get(0).is("copr")) {
      call.unresolved("copr asks a hub for the repository");
    }
    if (!options.has("--set-disabled")) {
      call.file("/etc/yum.repos.d").makeDirectory();
      call.file("/etc/yum.repos.d/added.repo")
          .write(PartialString.unknown("what config-manager sets"));
    }
  }

  private static Map<String, Map<String, List<PartialString>>> sections(
      ToolCall call, ParsedOptions options) {
    FileRef standard = call.file("/etc/dnf/dnf.conf");
    standard = standard.exists() ? standard : call.file("/etc/yum.conf");
    PartialString named = options.value("--config");
    Map<String, Map<String, List<PartialString>>> sections =
        read(call, named == null ? standard : call.file(named));
    applySettings(call, options, sections);
    List<PartialString> folders =
        sections
            .getOrDefault("main", Map.of())
            .getOrDefault(
                "reposdir", PartialString.listOf("/etc/yum.repos.d", "/etc/distro.repos.d"));
    for (PartialString folder : folders) {
      call.file(folder).glob("*.repo").forEach(file -> sections.putAll(read(call, file)));
      for (PartialString root : options.values("--installroot")) {
        call.file(root.plus(folder))
            .glob("*.repo")
            .forEach(file -> sections.putAll(read(call, file)));
      }
    }
    for (PartialString pair : options.values("--repofrompath")) {
      List<PartialString> parts = pair.from("--repofrompath").split(',');
      List<PartialString> url = parts.subList(parts.size() - 1, parts.size());
      sections.put(parts.get(0).chars(), new HashMap<>(Map.of("baseurl", url)));
    }
    applySettings(call, options, sections);
    return sections;
  }

  /** Returns the words of each key in each section. */
  private static Map<String, Map<String, List<PartialString>>> read(ToolCall call, FileRef file) {
    IniFile ini = IniFile.read(call, file);
    Map<String, Map<String, List<PartialString>>> sections = new LinkedHashMap<>();
    for (String name : ini.sectionNames()) {
      sections.put(
          name, new HashMap<>(Maps.transformValues(ini.section(name), RepositoryValues::words)));
    }
    return sections;
  }

  private static void applySettings(
      ToolCall call,
      ParsedOptions options,
      Map<String, Map<String, List<PartialString>>> sections) {
    sections.computeIfAbsent("main", id -> new HashMap<>());
    for (PartialString setting : options.values("--setopt")) {
      String key = StringUtils.substringBefore(setting.chars(), '=');
      if (Hole.indexIn(key) >= 0) {
        call.unresolved(setting.explain("--setopt"));
      }
      int dot = key.lastIndexOf('.');
      List<PartialString> value =
          RepositoryValues.words(setting.substring(setting.indexOf('=') + 1).from("--setopt"));
      sections.forEach(
          (id, section) -> {
            if (Wildcards.matches(dot < 0 ? "main" : key.substring(0, dot), id)) {
              section.put(key.substring(dot + 1), value);
            }
          });
    }
  }

  private static boolean isEnabled(
      String id, Map<String, List<PartialString>> repository, ParsedOptions options) {
    boolean enabled =
        !options.has("--repo")
            && !RepositoryValues.isOff(
                ArgumentLists.first(repository.getOrDefault("enabled", List.of())));
    for (ParsedOptions.Item item : options.items()) {
      boolean enables = item.name().equals("--enablerepo") || item.name().equals("--repo");
      PartialString patterns = item.value();
      if (patterns != null && (enables || item.name().equals("--disablerepo"))) {
        for (PartialString pattern : RepositoryValues.words(patterns)) {
          if (pattern.isKnown() ? Wildcards.matches(pattern.chars(), id) : enables) {
            enabled = enables;
          }
        }
      }
    }
    return enabled;
  }

  private static void fetch(
      ToolCall call,
      Map<String, List<PartialString>> repository,
      Map<String, List<PartialString>> main) {
    List<PartialString> proxies = repository.getOrDefault("proxy", main.get("proxy"));
    PartialString proxy = proxies == null ? null : ArgumentLists.first(proxies);
    PackageDownloads downloads =
        new PackageDownloads(
            call,
            ProxySelection.CURL,
            SettingTexts.is(proxy, "_none_") ? PartialString.EMPTY : proxy);
    for (String key : List.of("baseurl", "gpgkey", "mirrorlist", "metalink")) {
      for (PartialString url : repository.getOrDefault(key, List.of())) {
        call.step();
        downloads.fetch(RepositoryValues.withHoles(url), key);
        if (key.startsWith("m")) {
          call.unresolved("a server chooses the mirrors of " + String.join(", ", url.origins()));
        }
      }
    }
  }
}
