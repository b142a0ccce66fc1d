package dev.hostgate.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.hostgate.document.DocumentNode.Position;
import dev.hostgate.document.ScalarPositions.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads JSON. The constants are its dialects. Of two equal keys the last counts. */
public enum JsonReader {
  STRICT(false, false),
  COMMENTS(true, false),
  COMMENTS_AND_TRAILING_COMMAS(true, true);

  @SuppressWarnings("ImmutableEnumChecker") // It is never configured again.
  private final JsonFactory factory;

  JsonReader(boolean comments, boolean trailingCommas) {
    factory =
        JsonFactory.builder()
            .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, comments)
            .configure(JsonReadFeature.ALLOW_TRAILING_COMMA, trailingCommas)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(
                StreamReadConstraints.builder().maxNestingDepth(DocumentFormat.MAX_DEPTH).build())
            .build();
  }

  /** Returns {@link DocumentNode#MISSING} if there is nothing but blanks and comments. */
  public DocumentNode read(String text, String file) throws MalformedJsonException {
    return read(text, file, Set.of());
  }

  /**
   * Like {@link #read(String, String)}, but leaves out the members with these keys, at any depth.
   */
  public DocumentNode read(String text, String file, Set<String> skipped)
      throws MalformedJsonException {
    try (JsonParser parser = factory.createParser(text)) {
      return document(parser, new DocumentSource(file, text), skipped);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads one of hostgate's own data files. A name without a slash lies beside {@code owner}. */
  public static DocumentNode resource(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return COMMENTS_AND_TRAILING_COMMAS.read(new String(in.readAllBytes(), UTF_8), name);
    } catch (IOException | MalformedJsonException e) {
      throw new IllegalStateException("hostgate's own " + name + " cannot be read", e);
    }
  }

  private static DocumentNode document(
      JsonParser parser, DocumentSource source, Set<String> skipped)
      throws IOException, MalformedJsonException {
    try {
      DocumentNode root =
          parser.nextToken() == null
              ? DocumentNode.MISSING
              : value(parser, source, offset(parser), skipped);
      if (parser.nextToken() != null) {
        throw new MalformedJsonException(source, parser, parser.currentLocation(), null);
      }
      return root;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
      throw new MalformedJsonException(source, parser, at, e);
    }
  }

  private static DocumentNode value(
      JsonParser parser, DocumentSource source, int keyStart, Set<String> skipped)
      throws IOException {
    int start = offset(parser);
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      List<DocumentNode.Member> members = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        int at = offset(parser);
        parser.nextToken();
        if (skipped.contains(key)) {
          parser.skipChildren();
        } else {
          members.add(new DocumentNode.Member(key, value(parser, source, at, skipped)));
        }
      }
      return DocumentNode.map(members, new Position(source, keyStart, start, offset(parser) + 1));
    }
    if (token == JsonToken.START_ARRAY) {
      List<DocumentNode> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, source, offset(parser), skipped));
      }
      return DocumentNode.list(items, new Position(source, keyStart, start, offset(parser) + 1));
    }
    String text = parser.getText();
    if (token == JsonToken.VALUE_STRING) {
      int end = (int) parser.currentLocation().getCharOffset();
      return DocumentNode.string(
          text, new Position(source, keyStart, start, end), start + 1, Spelling.BACKSLASHES);
    }
    DocumentNode.Type type =
        token.isNumeric()
            ? DocumentNode.Type.NUMBER
            : token.isBoolean() ? DocumentNode.Type.BOOLEAN : DocumentNode.Type.NULL;
    return DocumentNode.scalar(
        type, text, new Position(source, keyStart, start, start + text.length()));
  }

  private static int offset(JsonParser parser) {
    return (int) parser.currentTokenLocation().getCharOffset();
  }
}
