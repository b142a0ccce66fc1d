package dev.hostgate.lint.source;

import dev.hostgate.value.Snippet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Reads the tables, arrays and strings of TOML into {@link PositionedNode}s. */
public final class PositionedToml {
  /** The parser places a value at its key, or in an array at the comma or blank before it. */
  private static final Pattern AFTER_KEY = Pattern.compile("[^=\\n]*+=\\s*+");

  private static final Pattern IN_ARRAY = Pattern.compile("(?:[\\s,]++|#.*+)*+");
  private static final Pattern QUOTE = Pattern.compile("(?:\"\"\"|''')\\n?|[\"']");

  private final String text;
  private final List<Snippet> lines;

  private PositionedToml(String text) {
    this.text = text;
    this.lines = Snippet.of(text, 0, text.length()).lines();
  }

  public static PositionedNode read(String text) throws MalformedFileException {
    TomlParseResult parsed = org.tomlj.Toml.parse(text);
    if (parsed.hasErrors()) {
      TomlPosition at = parsed.errors().get(0).position();
      throw new MalformedFileException("TOML", at.line(), at.column());
    }
    return new PositionedToml(text).convert(parsed, 0, IN_ARRAY);
  }

  private PositionedNode convert(@Nullable Object value, int start, Pattern lead) {
    PositionedNode node = new PositionedNode(start, start);
    if (value instanceof TomlTable table) {
      for (String key : table.keySet()) {
        int at = offset(table.inputPositionOf(List.of(key)));
        node.entries.put(key, convert(table.get(List.of(key)), at, AFTER_KEY));
      }
    } else if (value instanceof TomlArray array) {
      for (int i = 0; i < array.size(); i++) {
        node.items.add(convert(array.get(i), offset(array.inputPositionOf(i)), IN_ARRAY));
      }
    } else if (value instanceof String string) {
      int quote = skip(lead, start);
      ScalarPositions.Spelling spelling =
          text.startsWith("\"", quote)
              ? ScalarPositions.Spelling.BACKSLASHES
              : ScalarPositions.Spelling.LITERAL;
      node.text = ScalarPositions.locate(text, skip(QUOTE, quote), string, spelling);
    }
    return node;
  }

  private int skip(Pattern pattern, int start) {
    Matcher match = pattern.matcher(text).region(start, text.length());
    return match.lookingAt() ? match.end() : start;
  }

  private int offset(@Nullable TomlPosition position) {
    if (position == null || position.line() > lines.size()) {
      return 0;
    }
    return text.offsetByCodePoints(lines.get(position.line() - 1).offset(0), position.column() - 1);
  }
}
