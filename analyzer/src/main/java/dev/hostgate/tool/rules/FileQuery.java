package dev.hostgate.tool.rules;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes texts out of a configuration file: all of it, or the values at some keys. The steps of a
 * key are joined by slashes; {@code *} stands for every entry or item, and a final {@code #} for
 * the names of a map's entries.
 */
final class FileQuery {
  private final boolean ini;
  private final @Nullable DocumentFormat format;
  private final List<List<String>> keys;

  FileQuery(@Nullable String format, List<String> keys) {
    this.ini = "INI".equals(format);
    this.format = format == null || ini ? null : DocumentFormat.valueOf(format);
    this.keys = keys.stream().map(Splitter.on('/')::splitToList).toList();
    if ((format == null) != keys.isEmpty()
        || (ini && this.keys.stream().anyMatch(key -> key.size() != 2))) {
      throw new IllegalArgumentException("the keys " + keys + " do not fit the format " + format);
    }
  }

  List<PartialString> read(ToolCall call, FileRef file) {
    List<PartialString> found = new ArrayList<>();
    if (ini) {
      IniFile sections = IniFile.read(call, file);
      for (List<String> key : keys) {
        new TreeMap<>(sections.section(key.get(0)))
            .entrySet().stream()
                .filter(entry -> Wildcards.matches(IniFile.normalise(key.get(1)), entry.getKey()))
                .forEach(entry -> found.add(entry.getValue()));
      }
    } else if (format != null) {
      DocumentNode root = file.readConfig(format);
      keys.forEach(key -> collect(call, root, key, found));
    } else {
      String text = file.readConfig();
      if (text != null) {
        found.add(PartialString.of(text).from(file.toString()));
      }
    }
    return found;
  }

  private static void collect(
      ToolCall call, DocumentNode data, List<String> key, List<PartialString> found) {
    call.step();
    if (key.isEmpty()) {
      if (data.text() != null) {
        found.add(PartialString.of(data.textOr("")).from(data.origin()));
      }
      return;
    }
    List<String> rest = key.subList(1, key.size());
    switch (key.get(0)) {
      case "#" ->
          data.entries().forEach((name, at) -> found.add(PartialString.of(name).from(at.origin())));
      case "*" ->
          Iterables.concat(data.entries().values(), data.items())
              .forEach(child -> collect(call, child, rest, found));
      default -> collect(call, data.get(key.get(0)), rest, found);
    }
  }
}
