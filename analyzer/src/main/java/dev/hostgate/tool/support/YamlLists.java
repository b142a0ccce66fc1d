package dev.hostgate.tool.support;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.value.PartialString;
import java.util.List;

/** Edits of the lists in a YAML configuration file. */
public final class YamlLists {
  private YamlLists() {}

  /**
   * Adds an item to a list at the top level, which starts as {@code initial}. The list is written
   * again at the end of the text, where it replaces the earlier one and leaves line numbers alone.
   */
  public static void add(FileRef file, String key, List<String> initial, PartialString item) {
    file.edit(
        old -> {
          DocumentNode list;
          try {
            list = DocumentFormat.YAML.parse(old.chars(), file.toString()).get(key);
          } catch (MalformedDocumentException malformed) {
            return old; // The tool gives up too, and whoever reads the file next reports it.
          }
          List<String> items = list.isPresent() ? list.texts() : initial;
          if (items.contains(item.chars())) {
            return old;
          }
          PartialString text = old.plus("\n" + key + ":\n");
          for (PartialString each :
              ArgumentLists.concat(items.stream().map(PartialString::of).toList(), List.of(item))) {
            text = text.plus("- ").plus(quoted(each)).plus("\n");
          }
          return text;
        });
  }

  public static PartialString quoted(PartialString value) {
    return value.derive("'" + value.chars().replace("'", "''") + "'");
  }
}
