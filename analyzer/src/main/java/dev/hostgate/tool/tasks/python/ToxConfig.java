package dev.hostgate.tool.tasks.python;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.support.ArgumentQuoting;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The configuration of tox. One in TOML is turned into the sections and lines of the INI form. */
final class ToxConfig {
  private static final List<String> NAMES =
      List.of("tox.ini", "setup.cfg", "pyproject.toml", "tox.toml");
  private static final Pattern CONDITION = Pattern.compile("([\\w{}.!,-]++):\\s++(.*)");

  final FileRef file;
  private final TaskBudget budget;

  /**
   * A key has no dashes or underscores, since tox knows both {@code setenv} and {@code set_env}.
   */
  private final Map<String, Map<String, String>> sections = new LinkedHashMap<>();

  ToxConfig(FileRef file, TaskBudget budget) {
    this.file = file;
    this.budget = budget;
    if (!file.name().endsWith(".toml")) {
      addIni(TaskFiles.read(file));
      return;
    }
    DocumentNode whole = TaskFiles.read(file, DocumentFormat.TOML);
    DocumentNode tox = file.name().equals("pyproject.toml") ? whole.get("tool", "tox") : whole;
    addIni(tox.get("legacy_tox_ini").textOr(""));
    addTable("tox", tox);
    addTable("testenv", tox.get("env_run_base"));
    tox.get("env").entries().forEach((name, table) -> addTable("testenv:" + name, table));
  }

  static ToxConfig nearest(FileRef start, TaskBudget budget) {
    for (FileRef folder : start.upward()) {
      for (String name : NAMES) {
        ToxConfig config =
            folder.resolve(name).isFile() ? new ToxConfig(folder.resolve(name), budget) : null;
        if (config != null && (name.startsWith("tox") || config.sections.containsKey("tox"))) {
          return config;
        }
      }
    }
    throw new UnreadableTaskFileException();
  }

  private void addIni(String text) {
    budget.text(text.length());
    IniFile ini = IniFile.parse(text);
    for (String section : ini.sectionNames()) {
      ini.section(section)
          .forEach(
              (key, value) -> put(section.equals("tox:tox") ? "tox" : section, key, value.chars()));
    }
  }

  private void addTable(String section, DocumentNode table) {
    table
        .entries()
        .forEach(
            (key, value) -> {
              List<String> lines = new ArrayList<>();
              value
                  .entries()
                  .forEach(
                      (name, entry) ->
                          lines.add(name + (name.equals("file") ? "|" : "=") + word(entry, false)));
              for (DocumentNode item : value.text() == null ? value.items() : List.of(value)) {
                lines.add(
                    item.type() != DocumentNode.Type.LIST
                        ? word(item, false)
                        : String.join(
                            " ", item.items().stream().map(each -> word(each, true)).toList()));
              }
              put(section, key, String.join("\n", lines));
            });
  }

  private static String word(DocumentNode data, boolean quoted) {
    if (data.type() == DocumentNode.Type.LIST) {
      return String.join(",", data.texts());
    }
    String text = data.text();
    if (text != null) {
      return quoted && !text.startsWith("{posargs")
          ? ArgumentQuoting.quote(PartialString.of(text)).chars()
          : text;
    }
    String fallback = String.join(" ", data.get("default").texts());
    return switch (data.get("replace").textOr("")) {
      case "posargs" -> "{posargs:" + fallback + "}";
      case "env" -> "{env:" + data.get("name").textOr("") + ":" + fallback + "}";
      default -> String.valueOf(Hole.ANY.mark());
    };
  }

  private void put(String section, String key, String value) {
    for (String name : section.contains("{") ? expand(section) : List.of(section)) {
      sections.computeIfAbsent(name, unused -> new HashMap<>()).put(plain(key), value);
    }
  }

  private static String plain(String key) {
    return StringUtils.replaceChars(key, "-_", "");
  }

  /** Returns the environments that have a section of their own. */
  List<String> named() {
    return sections.keySet().stream()
        .filter(name -> name.startsWith("testenv:"))
        .map(name -> name.substring("testenv:".length()))
        .toList();
  }

  /** Returns the lines of a value that hold for an environment, or null if the key is not set. */
  @Nullable List<String> lines(String section, String key, String environment) {
    String value = sections.getOrDefault(section, Map.of()).get(plain(key));
    if (value == null) {
      return null;
    }
    budget.text(value.length());
    List<String> factors = List.of(StringUtils.split(environment, '-'));
    List<String> lines = new ArrayList<>();
    for (String raw : StringUtils.split(value.replace("\\\n", " "), '\n')) {
      String line = StringUtils.substringBefore(raw, " #").strip();
      Matcher condition = CONDITION.matcher(line);
      if (!condition.matches()) {
        lines.add(line);
      } else if (expand(condition.group(1)).stream().anyMatch(each -> holds(each, factors))) {
        lines.add(condition.group(2));
      }
    }
    return lines;
  }

  static boolean holds(String condition, List<String> factors) {
    return List.of(StringUtils.split(condition, '-')).stream()
        .allMatch(
            each ->
                each.startsWith("!")
                    ? !factors.contains(each.substring(1))
                    : factors.contains(each));
  }

  /** Turns {@code py{311,312}-a,lint} into its three names. */
  List<String> expand(String list) {
    List<String> names = new ArrayList<>();
    List<String> current = List.of("");
    String text = StringUtils.deleteWhitespace(list.replace('\n', ',')) + ",";
    int at = 0;
    while (at < text.length()) {
      int close = text.charAt(at) == '{' ? text.indexOf('}', at) : -1;
      if (text.charAt(at) == ',') {
        names.addAll(current);
        current = List.of("");
      } else {
        List<String> options =
            close < 0
                ? List.of(text.substring(at, at + 1))
                : List.of(StringUtils.splitPreserveAllTokens(text.substring(at + 1, close), ','));
        List<String> longer = new ArrayList<>();
        for (String start : current) {
          budget.text(start.length() * options.size() + options.size());
          options.forEach(option -> longer.add(start + option));
        }
        current = longer;
      }
      at = Math.max(at, close) + 1;
    }
    names.removeIf(String::isEmpty);
    return names;
  }
}
