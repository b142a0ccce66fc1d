package dev.hostgate.program.rules;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.packaging.Ini;
import dev.hostgate.text.Text;
import dev.hostgate.text.Wildcards;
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
  private final @Nullable Format format;
  private final List<List<String>> keys;

  FileQuery(@Nullable String format, List<String> keys) {
    this.ini = "INI".equals(format);
    this.format = format == null || ini ? null : Format.valueOf(format);
    this.keys = keys.stream().map(Splitter.on('/')::splitToList).toList();
    if ((format == null) != keys.isEmpty()
        || (ini && this.keys.stream().anyMatch(key -> key.size() != 2))) {
      throw new IllegalArgumentException("the keys " + keys + " do not fit the format " + format);
    }
  }

  List<Text> read(Call call, FileRef file) {
    List<Text> found = new ArrayList<>();
    if (ini) {
      Ini sections = Ini.read(call, file);
      for (List<String> key : keys) {
        new TreeMap<>(sections.section(key.get(0)))
            .entrySet().stream()
                .filter(entry -> Wildcards.matches(Ini.normalise(key.get(1)), entry.getKey()))
                .forEach(entry -> found.add(entry.getValue()));
      }
    } else if (format != null) {
      Data root = file.readConfig(format);
      keys.forEach(key -> collect(call, root, key, found));
    } else {
      String text = file.readConfig();
      if (text != null) {
        found.add(Text.of(text).from(file.toString()));
      }
    }
    return found;
  }

  private static void collect(Call call, Data data, List<String> key, List<Text> found) {
    call.step();
    if (key.isEmpty()) {
      if (data.text() != null) {
        found.add(Text.of(data.textOr("")).from(data.origin()));
      }
      return;
    }
    List<String> rest = key.subList(1, key.size());
    switch (key.get(0)) {
      case "#" -> data.entries().forEach((name, at) -> found.add(Text.of(name).from(at.origin())));
      case "*" ->
          Iterables.concat(data.entries().values(), data.items())
              .forEach(child -> collect(call, child, rest, found));
      default -> collect(call, data.get(key.get(0)), rest, found);
    }
  }
}
