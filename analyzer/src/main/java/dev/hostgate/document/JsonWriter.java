package dev.hostgate.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes maps, lists, scalars and {@link DocumentNode}s as JSON. */
public final class JsonWriter {
  private static final JsonFactory FACTORY = new JsonFactory();

  /** JSON text that is written as it is. */
  record Raw(String json) {}

  /** Also escapes DEL, and the sign with which a CI runner's {@code ##[…]} commands start. */
  private static final class Escapes extends CharacterEscapes {
    private static final long serialVersionUID = 1L;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes['#'] = ESCAPE_STANDARD;
      codes[0x7F] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return null;
    }
  }

  private JsonWriter() {}

  /** Returns an object of alternating keys and values, to which more can be added. */
  public static Map<String, @Nullable Object> object(@Nullable Object... pairs) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      object.put(String.valueOf(pairs[i]), pairs[i + 1]);
    }
    return object;
  }

  /** Returns text as a JSON string. */
  public static String quote(String text) {
    return "\"" + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + "\"";
  }

  /** Returns one line of ASCII, with its line feed. */
  public static String line(Object value) {
    return text(value, json -> json.setHighestNonEscapedChar(0x7F));
  }

  /** Returns the indented text that JavaScript's {@code JSON.stringify} gives, and a line feed. */
  public static String indented(Object value) {
    StringBuilder out = new StringBuilder();
    // Half a surrogate pair, as in a text that was cut short, has no form in UTF-8.
    text(value, json -> json.setPrettyPrinter(indenter("")))
        .codePoints()
        .forEach(
            point -> {
              if (Character.getType(point) == Character.SURROGATE) {
                out.append("\\u").append(Integer.toHexString(point));
              } else {
                out.appendCodePoint(point);
              }
            });
    return out.toString();
  }

  /** Writes indented ASCII that is safe to print in a CI log, and a line feed. */
  public static void report(Object value, Writer out) throws IOException {
    write(
        value,
        out,
        json ->
            json.setHighestNonEscapedChar(0x7F)
                .setCharacterEscapes(new Escapes())
                .setPrettyPrinter(indenter(" ")));
  }

  private static DefaultPrettyPrinter indenter(String insideEmptyObject) {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator(insideEmptyObject)
            .withArrayEmptySeparator("");
    return new DefaultPrettyPrinter(separators)
        .withObjectIndenter(indenter)
        .withArrayIndenter(indenter);
  }

  private static String text(Object value, Consumer<JsonGenerator> style) {
    StringWriter out = new StringWriter();
    try {
      write(value, out, style);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  private static void write(Object value, Writer out, Consumer<JsonGenerator> style)
      throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      style.accept(json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET));
      write(value, json);
    }
    out.append('\n');
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof DocumentNode node) {
      switch (node.type()) {
        case MAP -> write(node.entries(), json);
        case LIST -> write(node.items(), json);
        case STRING -> json.writeString(node.text());
        default -> json.writeRawValue(node.textOr("null"));
      }
    } else if (value instanceof Raw raw) {
      json.writeRawValue(raw.json());
    } else if (value instanceof Map<?, ?> object) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : object.entrySet()) {
        json.writeFieldName(String.valueOf(member.getKey()));
        write(member.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Iterable<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
