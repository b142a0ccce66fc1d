package dev.hostgate.lint.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.hostgate.text.Snippet;
import java.io.IOException;

/** Reads JSON, with comments and trailing commas, into {@link Node}s. */
final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Node.MAX_DEPTH).build())
          .build();

  private Json() {}

  static Node read(String text) throws MalformedException {
    try (JsonParser parser = FACTORY.createParser(text.toCharArray())) {
      Node value = parser.nextToken() == null ? Node.NONE : value(parser, text);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "text after the value");
      }
      return value;
    } catch (IOException e) {
      JsonLocation at = e instanceof JsonProcessingException json ? json.getLocation() : null;
      throw at == null
          ? new MalformedException("JSON", 0, 0)
          : new MalformedException("JSON", at.getLineNr(), at.getColumnNr());
    }
  }

  private static Node value(JsonParser parser, String text) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    Node node = new Node(start, start);
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        int head = (int) parser.currentTokenLocation().getCharOffset();
        parser.nextToken();
        Node value = value(parser, text);
        value.head = head;
        node.entries.put(key, value);
      }
    } else if (token == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        node.items.add(value(parser, text));
      }
    } else if (token == JsonToken.VALUE_STRING) {
      node.text = Scalars.locate(text, start + 1, parser.getText(), Scalars.Spelling.BACKSLASHES);
    } else if (token != JsonToken.VALUE_NULL) {
      node.text = Snippet.at(parser.getText(), start);
    }
    node.end = (int) parser.currentLocation().getCharOffset();
    return node;
  }
}
