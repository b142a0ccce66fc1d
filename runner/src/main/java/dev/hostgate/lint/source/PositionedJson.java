package dev.hostgate.lint.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.hostgate.value.Snippet;
import java.io.IOException;

/** Reads JSON, with comments and trailing commas, into {@link PositionedNode}s. */
public final class PositionedJson {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(PositionedNode.MAX_DEPTH).build())
          .build();

  private PositionedJson() {}

  public static PositionedNode read(String text) throws MalformedFileException {
    try (JsonParser parser = FACTORY.createParser(text.toCharArray())) {
      PositionedNode value = parser.nextToken() == null ? PositionedNode.NONE : value(parser, text);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "text after the value");
      }
      return value;
    } catch (IOException e) {
      JsonLocation at = e instanceof JsonProcessingException json ? json.getLocation() : null;
      throw at == null
          ? new MalformedFileException("JSON", 0, 0)
          : new MalformedFileException("JSON", at.getLineNr(), at.getColumnNr());
    }
  }

  private static PositionedNode value(JsonParser parser, String text) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    PositionedNode node = new PositionedNode(start, start);
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        int head = (int) parser.currentTokenLocation().getCharOffset();
        parser.nextToken();
        PositionedNode value = value(parser, text);
        value.head = head;
        node.entries.put(key, value);
      }
    } else if (token == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        node.items.add(value(parser, text));
      }
    } else if (token == JsonToken.VALUE_STRING) {
      node.text =
          ScalarPositions.locate(
              text, start + 1, parser.getText(), ScalarPositions.Spelling.BACKSLASHES);
    } else if (token != JsonToken.VALUE_NULL) {
      node.text = Snippet.at(parser.getText(), start);
    }
    node.end = (int) parser.currentLocation().getCharOffset();
    return node;
  }
}
