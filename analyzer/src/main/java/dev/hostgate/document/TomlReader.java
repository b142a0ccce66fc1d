package dev.hostgate.document;

import dev.hostgate.document.DocumentNode.Position;
import dev.hostgate.document.ScalarPositions.Spelling;
import dev.hostgate.grammar.LineIndex;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Reads TOML. A date is a string. */
final class TomlReader {
  /** The parser places a value at its key, or in an array at the comma or blank before it. */
  private static final Pattern AFTER_KEY = Pattern.compile("[^=\\n]*+=\\s*+");

  private static final Pattern IN_ARRAY = Pattern.compile("(?:[\\s,]++|#.*+)*+");
  private static final Pattern QUOTE = Pattern.compile("(?:\"\"\"|''')\\n?|[\"']");

  private final DocumentSource source;
  private final LineIndex lines;

  private TomlReader(String text, String file) {
    source = new DocumentSource(file, text);
    lines = new LineIndex(text);
  }

  static DocumentNode read(String text, String file) throws MalformedDocumentException {
    TomlParseResult result;
    try {
      result = Toml.parse(text);
    } catch (AssertionError confused) {
      // The library's recovery from some broken headers trips its own checks.
      throw new MalformedDocumentException(DocumentFormat.TOML, file, 1, 1);
    }
    if (result.hasErrors()) {
      TomlPosition at = result.errors().get(0).position();
      throw new MalformedDocumentException(DocumentFormat.TOML, file, at.line(), at.column());
    }
    return new TomlReader(text, file).value(result, 0, IN_ARRAY);
  }

  /** {@code lead} matches what stands between {@code start} and the value itself. */
  private DocumentNode value(Object value, int start, Pattern lead) {
    Position at = new Position(source, start, start, start);
    if (value instanceof TomlTable table) {
      Map<String, DocumentNode> entries = new LinkedHashMap<>();
      for (Map.Entry<String, Object> entry : table.entrySet()) {
        int key = offset(table.inputPositionOf(List.of(entry.getKey())), start);
        entries.put(entry.getKey(), value(entry.getValue(), key, AFTER_KEY));
      }
      return DocumentNode.map(entries, at);
    }
    if (value instanceof TomlArray array) {
      List<DocumentNode> items = new ArrayList<>();
      for (int i = 0; i < array.size(); i++) {
        items.add(value(array.get(i), offset(array.inputPositionOf(i), start), IN_ARRAY));
      }
      return DocumentNode.list(items, at);
    }
    if (value instanceof String text) {
      int quote = source.skip(lead, start);
      Spelling spelling =
          source.text.startsWith("\"", quote) ? Spelling.BACKSLASHES : Spelling.LITERAL;
      return DocumentNode.string(text, at, source.skip(QUOTE, quote), spelling);
    }
    DocumentNode.Type type =
        value instanceof Boolean
            ? DocumentNode.Type.BOOLEAN
            : value instanceof Number ? DocumentNode.Type.NUMBER : DocumentNode.Type.STRING;
    return DocumentNode.scalar(type, value.toString(), at);
  }

  private int offset(@Nullable TomlPosition position, int otherwise) {
    return position == null
        ? otherwise
        : source.advance(lines.start(position.line()), position.column() - 1);
  }
}
