package dev.hostgate.document;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Reads TOML. */
final class TomlReader {
  private TomlReader() {}

  static DocumentNode read(String text, String file) throws MalformedDocumentException {
    TomlParseResult result;
    try {
      result = Toml.parse(text);
    } catch (AssertionError confused) {
      // The library's recovery from some broken headers trips its own checks.
      throw new MalformedDocumentException(DocumentFormat.TOML, file, 1);
    }
    if (result.hasErrors()) {
      throw new MalformedDocumentException(
          DocumentFormat.TOML, file, result.errors().get(0).position().line());
    }
    return value(result, file, 1);
  }

  private static DocumentNode value(Object value, String file, int line) {
    if (value instanceof TomlTable table) {
      Map<String, DocumentNode> entries = new LinkedHashMap<>();
      for (Map.Entry<String, Object> entry : table.entrySet()) {
        TomlPosition at = table.inputPositionOf(List.of(entry.getKey()));
        entries.put(entry.getKey(), value(entry.getValue(), file, at == null ? line : at.line()));
      }
      return DocumentNode.map(entries, file, line);
    }
    if (value instanceof TomlArray array) {
      List<DocumentNode> items = new ArrayList<>();
      for (int i = 0; i < array.size(); i++) {
        TomlPosition at = array.inputPositionOf(i);
        items.add(value(array.get(i), file, at == null ? line : at.line()));
      }
      return DocumentNode.list(items, file, line);
    }
    DocumentNode.Type type =
        value instanceof Number ? DocumentNode.Type.NUMBER : DocumentNode.Type.STRING;
    return DocumentNode.scalar(
        value instanceof Boolean ? DocumentNode.Type.BOOLEAN : type, value.toString(), file, line);
  }
}
