package dev.hostgate.tool.support;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file in the format of Python's configparser, such as pip.conf or dnf's .repo files. */
public final class IniFile {
  private static final CharMatcher DELIMITER = CharMatcher.anyOf("=:");

  private final Map<String, Map<String, PartialString>> sections = new LinkedHashMap<>();
  private int faultyLine;

  private IniFile(String text, String file) {
    Map<String, PartialString> section = null;
    String key = null;
    int indent = 0;
    int number = 0;
    Map<String, StringBuilder> continued = new HashMap<>();
    for (String raw : Splitter.on('\n').split(text)) {
      number++;
      String line = raw.strip();
      int depth = raw.length() - raw.stripLeading().length();
      int delimiter = DELIMITER.indexIn(line);
      if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) {
        continue;
      }
      if (key != null && depth > indent) {
        continued.computeIfAbsent(key, name -> new StringBuilder()).append('\n').append(line);
        continue;
      }
      finish(section, continued);
      if (line.startsWith("[") && line.contains("]")) {
        section =
            sections.computeIfAbsent(
                line.substring(1, line.lastIndexOf(']')), name -> new LinkedHashMap<>());
        key = null;
      } else if (section == null || delimiter < 1) {
        faultyLine = number;
        return;
      } else {
        key = normalise(line.substring(0, delimiter));
        indent = depth;
        section.put(
            key,
            PartialString.of(line.substring(delimiter + 1).strip())
                .from(key + " in " + file + ":" + number));
      }
    }
    finish(section, continued);
  }

  private static void finish(
      @Nullable Map<String, PartialString> section, Map<String, StringBuilder> continued) {
    if (section != null) {
      continued.forEach(
          (key, more) ->
              section.computeIfPresent(key, (name, value) -> value.plus(more.toString())));
    }
    continued.clear();
  }

  /** Reads a file; a missing one is empty, and a malformed one is reported as unresolved. */
  public static IniFile read(ToolCall call, FileRef file) {
    String text = file.readConfig();
    IniFile ini = text == null ? new IniFile("", "") : new IniFile(text, file.toString());
    if (ini.faultyLine > 0) {
      call.unresolved(file.at(ini.faultyLine) + " is not valid INI");
    }
    return ini;
  }

  /** Reads text as far as it is well-formed. */
  public static IniFile parse(String text) {
    return new IniFile(text, "");
  }

  /** Sets a key in a file, or removes it if {@code value} is null. */
  public static void set(FileRef file, String section, String key, @Nullable PartialString value) {
    file.edit(
        old -> {
          IniFile ini = new IniFile(old.chars(), "");
          ini.sections
              .computeIfAbsent(section, name -> new LinkedHashMap<>())
              .compute(normalise(key), (name, was) -> value);
          return ini.faultyLine > 0 ? old : (value == null ? old : value).derive(ini.print());
        });
  }

  private String print() {
    StringBuilder text = new StringBuilder();
    sections.forEach(
        (name, entries) -> {
          text.append('[').append(name).append("]\n");
          entries.forEach(
              (key, value) ->
                  text.append(key + " = " + value.chars().replace("\n", "\n  ") + "\n"));
        });
    return text.toString();
  }

  /** Spells a key as pip does: {@code INDEX_URL} and {@code --index-url} are {@code index-url}. */
  public static String normalise(String key) {
    return CharMatcher.is('-').trimLeadingFrom(Ascii.toLowerCase(key.strip()).replace('_', '-'));
  }

  public Set<String> sectionNames() {
    return sections.keySet();
  }

  /** Returns a section's entries, with those that it inherits from {@code [DEFAULT]}. */
  public Map<String, PartialString> section(String name) {
    Map<String, PartialString> entries = new HashMap<>();
    if (sections.containsKey(name)) {
      entries.putAll(sections.getOrDefault("DEFAULT", Map.of()));
      entries.putAll(sections.get(name));
    }
    return entries;
  }
}
