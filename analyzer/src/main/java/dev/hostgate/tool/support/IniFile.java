package dev.hostgate.tool.support;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.IniReader;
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
  private final DocumentNode sections;
  private final int faultyLine;

  private IniFile(String text, String file) {
    IniReader.Sections read = IniReader.PYTHON.read(text, file, IniFile::normalise);
    sections = read.root();
    faultyLine = read.faultyLine();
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
          return ini.faultyLine > 0
              ? old
              : (value == null ? old : value).derive(ini.printWith(section, normalise(key), value));
        });
  }

  private String printWith(String section, String key, @Nullable PartialString value) {
    StringBuilder text = new StringBuilder();
    for (String name : Sets.union(sectionNames(), Set.of(section))) {
      Map<String, PartialString> entries = ownEntries(name);
      if (name.equals(section)) {
        entries.compute(key, (same, was) -> value);
      }
      text.append('[').append(name).append("]\n");
      entries.forEach(
          (each, given) -> text.append(each + " = " + given.chars().replace("\n", "\n  ") + "\n"));
    }
    return text.toString();
  }

  private Map<String, PartialString> ownEntries(String section) {
    Map<String, PartialString> entries = new LinkedHashMap<>();
    sections
        .get(section)
        .entries()
        .forEach(
            (key, node) ->
                entries.put(
                    key, PartialString.of(node.textOr("")).from(key + " in " + node.origin())));
    return entries;
  }

  /** Spells a key as pip does: {@code INDEX_URL} and {@code --index-url} are {@code index-url}. */
  public static String normalise(String key) {
    return CharMatcher.is('-').trimLeadingFrom(Ascii.toLowerCase(key.strip()).replace('_', '-'));
  }

  public Set<String> sectionNames() {
    return sections.entries().keySet();
  }

  /** Returns a section's entries, with those that it inherits from {@code [DEFAULT]}. */
  public Map<String, PartialString> section(String name) {
    Map<String, PartialString> entries = new HashMap<>();
    if (sections.has(name)) {
      entries.putAll(ownEntries("DEFAULT"));
      entries.putAll(ownEntries(name));
    }
    return entries;
  }
}
