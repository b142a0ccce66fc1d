package dev.hostgate.tool.ansible;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimap;
import com.google.common.collect.MultimapBuilder;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.IniReader;
import dev.hostgate.net.HostPort;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The hosts, groups and connection variables of Ansible's static inventories. */
final class Inventory {
  private static final Pattern RANGE = Pattern.compile("\\[(\\d{1,6}):(\\d{1,6})]");
  private static final int MAX_DEPTH = 50;

  private final ToolCall call;
  private final Set<String> hosts = new LinkedHashSet<>();

  /** The hosts and groups directly in each group. */
  private final Map<String, Set<String>> members = new LinkedHashMap<>();

  /** The groups that each host or group is directly in. Of two, the later name's variables win. */
  private final Multimap<String, String> parents =
      MultimapBuilder.hashKeys().treeSetValues(Comparator.<String>reverseOrder()).build();

  /** The variables of each host and group. */
  private final Map<String, Map<String, PartialString>> variables = new HashMap<>();

  private final List<FileRef> variableFolders = new ArrayList<>();

  Inventory(ToolCall call) {
    this.call = call;
  }

  /** Adds a file, a folder or a list of hosts with a comma. */
  void add(PartialString source, FileRef base) {
    FileRef file = source.startsWith("~/") ? call.fileWithTilde(source) : base.resolve(source);
    if (source.contains(",") && source.isKnown() && !file.exists()) {
      ArgumentLists.commaSeparated(List.of(source))
          .forEach(host -> addHosts(host.chars(), "all", Map.of()));
    } else if (source.isKnown() && file.isDirectory()) {
      variableFolders.add(file);
      for (FileRef each : file.glob("*")) {
        if (each.isFile()) {
          read(each);
        } else if (!each.name().endsWith("_vars")) {
          add(each.path(), base);
        }
      }
    } else {
      variableFolders.add(SettingTexts.folderOf(file));
      read(file);
    }
  }

  /** Adds a folder that may have {@code group_vars} and {@code host_vars}. */
  void addVariableFolder(FileRef folder) {
    variableFolders.add(folder);
  }

  private void read(FileRef file) {
    String text = file.readConfig();
    if (text == null
        || text.startsWith("#!")
        || text.startsWith("$ANSIBLE_VAULT")
        || file.name().endsWith(".toml")) {
      call.unresolved(
          "the inventory " + file + " is missing, or not a list that hostgate can read");
    } else if (file.name().matches(".*\\.(ya?ml|json)")
        || text.startsWith("---")
        || text.startsWith("all:")) {
      DocumentNode root = file.readConfig(DocumentFormat.YAML);
      if (root.get("plugin").isPresent()) {
        call.unresolved("a plugin makes the inventory " + file);
      }
      root.entries().forEach((name, group) -> addGroup(name, group, 0));
    } else {
      readIni(file);
    }
  }

  private void addGroup(String name, DocumentNode group, int depth) {
    call.step();
    variablesOf(name).putAll(settings(group.get("vars")));
    group.get("hosts").entries().forEach((host, own) -> addHosts(host, name, settings(own)));
    group
        .get("children")
        .entries()
        .forEach(
            (child, inner) -> {
              addMember(name, child);
              if (depth < MAX_DEPTH) {
                addGroup(child, inner, depth + 1);
              }
            });
  }

  /** Returns the connection variables in a map. */
  static Map<String, PartialString> settings(DocumentNode map) {
    Map<String, PartialString> settings = new HashMap<>();
    map.entries()
        .forEach(
            (key, value) -> {
              if (key.startsWith("ansible_") && value.text() != null) {
                settings.put(
                    key, PartialString.of(value.textOr("")).from(key + " in " + value.origin()));
              }
            });
    return settings;
  }

  private void readIni(FileRef file) {
    for (IniReader.Line entry : InputFiles.ini(call, file, IniReader.ANSIBLE)) {
      PartialString line = InputFiles.located(file, entry);
      String header = Objects.requireNonNullElse(entry.section(), "ungrouped");
      String group = StringUtils.substringBefore(header, ':');
      String kind = StringUtils.substringAfter(header, ':');
      if (entry.kind() == IniReader.Kind.HEADER) {
        continue;
      }
      if (kind.equals("vars")) {
        assign(line, variablesOf(group));
      } else if (kind.equals("children")) {
        addMember(group, ArgumentLists.first(ArgumentLists.words(line)).chars());
      } else {
        List<PartialString> words =
            WordSplitter.POSIX.split(line.derive(StringUtils.substringBefore(line.chars(), " #")));
        Map<String, PartialString> own = new HashMap<>();
        ArgumentLists.rest(words).forEach(word -> assign(word, own));
        addHosts(ArgumentLists.first(words).chars(), group, own);
      }
    }
  }

  /** Takes {@code key=value}. */
  static void assign(PartialString assignment, Map<String, PartialString> into) {
    int equals = assignment.indexOf('=');
    if (equals > 0) {
      String value = StringUtils.strip(assignment.chars().substring(equals + 1).strip(), "\"'");
      into.put(assignment.chars().substring(0, equals).strip(), assignment.derive(value));
    }
  }

  private void addHosts(String written, String group, Map<String, PartialString> own) {
    call.step();
    Matcher range = RANGE.matcher(written);
    if (range.find()) {
      int width = range.group(1).length();
      for (int i = Integer.parseInt(range.group(1)); i <= Integer.parseInt(range.group(2)); i++) {
        String number = StringUtils.leftPad(Integer.toString(i), width, '0');
        addHosts(
            written.substring(0, range.start()) + number + written.substring(range.end()),
            group,
            own);
      }
      return;
    }
    HostPort address = HostPort.parse(PartialString.of(written));
    String name = address.host().chars();
    hosts.add(name);
    addMember(group, name);
    if (!address.writtenPort().isEmpty()) {
      variablesOf(name).put("ansible_port", address.writtenPort());
    }
    variablesOf(name).putAll(own);
  }

  private void addMember(String group, String member) {
    members.computeIfAbsent(group, name -> new LinkedHashSet<>()).add(member);
    parents.put(member, group);
  }

  private Map<String, PartialString> variablesOf(String name) {
    return variables.computeIfAbsent(name, key -> new HashMap<>());
  }

  boolean has(String host) {
    return hosts.contains(host);
  }

  /** Returns the hosts of a pattern such as {@code web:db:!db2}. */
  Set<String> select(PartialString pattern) {
    if (!pattern.isKnown() || StringUtils.containsAny(pattern.chars(), "{~[@")) {
      call.unresolved("hostgate cannot tell which hosts a pattern of Ansible picks");
      return new LinkedHashSet<>(hosts);
    }
    List<String> parts =
        Splitter.on(CharMatcher.anyOf(",: ")).omitEmptyStrings().splitToList(pattern.chars());
    List<String> plain =
        parts.stream().filter(part -> !part.startsWith("!") && !part.startsWith("&")).toList();
    Set<String> selected = new LinkedHashSet<>(plain.isEmpty() ? hosts : Set.of());
    plain.forEach(part -> selected.addAll(matching(part)));
    for (String part : parts) {
      if (part.startsWith("!")) {
        selected.removeAll(matching(part.substring(1)));
      } else if (part.startsWith("&")) {
        selected.retainAll(matching(part.substring(1)));
      }
    }
    return selected;
  }

  private Set<String> matching(String pattern) {
    Set<String> found = new LinkedHashSet<>();
    for (String name : Iterables.concat(hosts, members.keySet())) {
      call.step();
      if (pattern.equals("all") || Wildcards.matches(pattern, name)) {
        collect(name, found);
      }
    }
    found.retainAll(hosts);
    return found;
  }

  private void collect(String name, Set<String> found) {
    call.step();
    if (found.add(name)) {
      members.getOrDefault(name, Set.of()).forEach(member -> collect(member, found));
    }
  }

  /** Returns a host's variables: its own, then those of its nearest groups. */
  Map<String, PartialString> settingsOf(String host) {
    List<String> owners = new ArrayList<>(List.of(host));
    Set<String> seen = new HashSet<>(List.of(host, "all"));
    for (int i = 0; i < owners.size(); i++) {
      for (String group : parents.get(owners.get(i))) {
        call.step();
        if (seen.add(group)) {
          owners.add(group);
        }
      }
    }
    owners.add("all");
    Map<String, PartialString> settings = new HashMap<>();
    fromFiles("host_vars/" + host).forEach(settings::putIfAbsent);
    variablesOf(host).forEach(settings::putIfAbsent);
    owners.stream()
        .skip(1)
        .forEach(group -> fromFiles("group_vars/" + group).forEach(settings::putIfAbsent));
    owners.forEach(group -> variablesOf(group).forEach(settings::putIfAbsent));
    return settings;
  }

  private Map<String, PartialString> fromFiles(String path) {
    Map<String, PartialString> settings = new HashMap<>();
    for (FileRef folder : variableFolders) {
      if (folder.resolve(StringUtils.substringBefore(path, '/')).exists()) {
        List<FileRef> files = new ArrayList<>(folder.resolve(path).glob("*"));
        Stream.of("", ".yml", ".yaml", ".json")
            .forEach(ending -> files.add(folder.resolve(path + ending)));
        files.stream()
            .filter(FileRef::isFile)
            .forEach(file -> settings.putAll(settings(file.readConfig(DocumentFormat.YAML))));
      }
    }
    return settings;
  }
}
