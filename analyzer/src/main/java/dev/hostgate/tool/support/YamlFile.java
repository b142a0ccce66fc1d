package dev.hostgate.tool.support;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;

/** Changes a YAML configuration file, as {@code gh config set} and {@code helm repo add} do. */
public final class YamlFile {
  private YamlFile() {}

  /**
   * Sets the value at a path of keys. A key such as {@code clusters=prod} stands for the item of
   * the list {@code clusters} whose {@code name} is {@code prod}.
   */
  public static void set(ToolCall call, FileRef file, PartialString value, String... path) {
    file.edit(
        old -> {
          try {
            DocumentNode root = DocumentFormat.YAML.parse(old.chars(), file.toString());
            Object changed = with(call, root, List.of(path), value.chars());
            return value.derive(new Dump(DumpSettings.builder().build()).dumpToString(changed));
          } catch (MalformedDocumentException e) {
            // The tool stops at such a file, and whoever reads it next says so.
            return old;
          }
        });
  }

  private static Object with(ToolCall call, DocumentNode data, List<String> path, String value) {
    if (path.isEmpty()) {
      return value;
    }
    Map<String, Object> map = plainMap(call, data);
    List<String> rest = path.subList(1, path.size());
    String key = StringUtils.substringBefore(path.get(0), '=');
    if (key.equals(path.get(0))) {
      map.put(key, with(call, data.get(key), rest, value));
      return map;
    }
    String name = StringUtils.substringAfter(path.get(0), '=');
    List<Object> items = new ArrayList<>();
    DocumentNode old = DocumentNode.MISSING;
    for (DocumentNode item : data.get(key).items()) {
      if (name.equals(item.get("name").text())) {
        old = item;
      } else {
        items.add(plain(call, item));
      }
    }
    Map<Object, Object> named = new LinkedHashMap<>((Map<?, ?>) with(call, old, rest, value));
    named.put("name", name);
    items.add(named);
    map.put(key, items);
    return map;
  }

  private static Map<String, Object> plainMap(ToolCall call, DocumentNode data) {
    Map<String, Object> map = new LinkedHashMap<>();
    data.entries().forEach((key, each) -> map.put(key, plain(call, each)));
    return map;
  }

  private static Object plain(ToolCall call, DocumentNode data) {
    call.step();
    return switch (data.type()) {
      case MAP -> plainMap(call, data);
      case LIST -> data.items().stream().map(item -> plain(call, item)).toList();
      default -> data.textOr("");
    };
  }
}
