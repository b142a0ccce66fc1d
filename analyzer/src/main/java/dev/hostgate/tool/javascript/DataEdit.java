package dev.hostgate.tool.javascript;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sets one value in a JSON or YAML file. The result is written as JSON, which is both. */
final class DataEdit {
  private static final int MAX_KEYS = 20;
  private static final int MAX_VALUES = 100_000;

  private int printed;

  private DataEdit() {}

  /** Puts {@code json} at the end of a path of keys. */
  static void set(FileRef file, DocumentFormat format, List<String> path, PartialString json) {
    file.edit(
        old -> {
          try {
            DataEdit edit = new DataEdit();
            String text =
                path.size() > MAX_KEYS
                    ? ""
                    : edit.with(format.parse(old.chars(), ""), path, json.chars());
            return text.isEmpty() || edit.printed > MAX_VALUES
                ? PartialString.unknown("a setting too large to follow")
                : json.derive(text);
          } catch (MalformedDocumentException e) {
            return old;
          }
        });
  }

  static PartialString quote(PartialString text) {
    return text.derive(quote(text.chars()));
  }

  private static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  private String with(DocumentNode data, List<String> path, String value) {
    if (path.isEmpty()) {
      return value;
    }
    Map<String, String> members = members(data);
    members.put(path.get(0), with(data.get(path.get(0)), path.subList(1, path.size()), value));
    return object(members);
  }

  private String print(DocumentNode data) {
    // YAML's aliases can make a small file stand for a huge value.
    if (++printed > MAX_VALUES) {
      return "null";
    }
    return switch (data.type()) {
      case MAP -> object(members(data));
      case LIST -> "[" + String.join(",", Lists.transform(data.items(), this::print)) + "]";
      case STRING -> quote(data.textOr(""));
      default -> data.textOr("null");
    };
  }

  private Map<String, String> members(DocumentNode data) {
    Map<String, String> members = new LinkedHashMap<>();
    data.entries().forEach((key, value) -> members.put(key, print(value)));
    return members;
  }

  private static String object(Map<String, String> members) {
    List<String> pairs = new ArrayList<>();
    members.forEach((key, value) -> pairs.add(quote(key) + ": " + value));
    return "{\n " + String.join(",\n ", pairs) + "\n }";
  }
}
