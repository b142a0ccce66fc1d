package dev.hostgate.tool.support;

import com.google.common.base.Splitter;
import dev.hostgate.document.DecodedText;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values of settings, as texts that remember where they were set. */
public final class SettingTexts {
  private static final Splitter LINES = Splitter.on('\n');

  private SettingTexts() {}

  /** Returns the first of these variables that is set and not empty. */
  public static @Nullable PartialString variable(ToolCall call, String... names) {
    for (String name : names) {
      PartialString value = call.env(name);
      if (value != null && !value.isEmpty()) {
        String origin = "$" + name;
        boolean named = value.origins().stream().anyMatch(step -> step.contains(origin));
        return named ? value : value.from(origin);
      }
    }
    return null;
  }

  /** Returns the last value of an option. */
  public static @Nullable PartialString option(ParsedOptions options, String name) {
    PartialString value = options.value(name);
    return value == null ? null : value.from(name);
  }

  /** Returns a string, number or boolean of a structured file. */
  public static @Nullable PartialString value(DocumentNode data, String key) {
    String text = data.text();
    return text == null ? null : PartialString.of(text).from(key + " in " + data.origin());
  }

  /** Returns the items of a list in a structured file. */
  public static List<PartialString> values(DocumentNode list, String key) {
    List<PartialString> values = new ArrayList<>();
    for (DocumentNode item : list.items()) {
      PartialString value = value(item, key);
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }

  /** Returns the strongest setting that is there. */
  public static @Nullable PartialString first(@Nullable PartialString... strongestFirst) {
    for (PartialString setting : strongestFirst) {
      if (setting != null) {
        return setting;
      }
    }
    return null;
  }

  /** Returns the last place that a setting came through. */
  public static String originOf(PartialString setting, String fallback) {
    List<String> origins = setting.origins();
    return origins.isEmpty() ? fallback : origins.get(origins.size() - 1);
  }

  public static boolean is(@Nullable PartialString setting, String word) {
    return setting != null && setting.is(word);
  }

  /** Returns the lines of a configuration file, without their ends or a byte order mark. */
  public static List<String> lines(FileRef file) {
    String text = file.readConfig();
    return text == null ? List.of() : lines(text);
  }

  public static List<String> lines(String text) {
    String body = DecodedText.withoutMark(text);
    return LINES.splitToStream(body).map(String::stripTrailing).toList();
  }

  /** Reads {@code NAME=value} lines. The last of a name wins. */
  public static Map<String, PartialString> assignments(FileRef file) {
    Map<String, PartialString> values = new HashMap<>();
    int number = 0;
    for (String line : lines(file)) {
      number++;
      int equals = line.indexOf('=');
      if (equals > 0 && !line.startsWith("#")) {
        String name = line.substring(0, equals).strip();
        values.put(
            name,
            PartialString.of(line.substring(equals + 1)).from(name + " in " + file.at(number)));
      }
    }
    return values;
  }

  /** Returns the folder that holds a file; for an unknown path, an unknown folder. */
  public static FileRef folderOf(FileRef file) {
    FileRef parent = file.parent();
    return parent == null ? file : parent;
  }
}
