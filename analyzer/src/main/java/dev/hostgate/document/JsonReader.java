package dev.hostgate.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads JSON, with comments and trailing commas. Of two equal keys the last wins. */
final class JsonReader {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(DocumentFormat.MAX_DEPTH).build())
          .build();

  private JsonReader() {}

  static DocumentNode read(String text, String file) throws MalformedDocumentException {
    try (JsonParser parser = FACTORY.createParser(text)) {
      if (parser.nextToken() == null) {
        return DocumentNode.MISSING;
      }
      DocumentNode value = value(parser, file);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "text after the value");
      }
      return value;
    } catch (IOException e) {
      int line =
          e instanceof JsonProcessingException json && json.getLocation() != null
              ? json.getLocation().getLineNr()
              : 0;
      throw new MalformedDocumentException(DocumentFormat.JSON, file, line);
    }
  }

  private static DocumentNode value(JsonParser parser, String file) throws IOException {
    int line = parser.currentTokenLocation().getLineNr();
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, DocumentNode> entries = new LinkedHashMap<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        parser.nextToken();
        entries.put(key, value(parser, file));
      }
      return DocumentNode.map(entries, file, line);
    }
    if (token == JsonToken.START_ARRAY) {
      List<DocumentNode> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, file));
      }
      return DocumentNode.list(items, file, line);
    }
    DocumentNode.Type type =
        switch (token) {
          case VALUE_NULL -> DocumentNode.Type.NULL;
          case VALUE_TRUE, VALUE_FALSE -> DocumentNode.Type.BOOLEAN;
          case VALUE_STRING -> DocumentNode.Type.STRING;
          default -> DocumentNode.Type.NUMBER;
        };
    return DocumentNode.scalar(type, parser.getText(), file, line);
  }
}
