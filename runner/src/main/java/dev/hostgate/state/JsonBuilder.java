package dev.hostgate.state;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.hostgate.settings.StateFile;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object that is being put together. It is written as one line of ASCII. */
public final class JsonBuilder {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

  /** Starts an object that {@link StateFile} can read. */
  public static JsonBuilder versioned() {
    return new JsonBuilder().with("version", StateFile.VERSION);
  }

  /** Adds null, a boolean, an integer, a list or an object. Anything else becomes its text. */
  public JsonBuilder with(String name, @Nullable Object value) {
    members.put(name, value);
    return this;
  }

  /** Returns the object and a line feed. */
  public String line() {
    StringWriter out = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      write(json, this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out + "\n";
  }

  byte[] bytes() {
    return line().getBytes(StandardCharsets.US_ASCII);
  }

  private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Integer number) {
      json.writeNumber(number);
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item);
      }
      json.writeEndArray();
    } else if (value instanceof JsonBuilder object) {
      json.writeStartObject();
      for (Map.Entry<String, @Nullable Object> member : object.members.entrySet()) {
        json.writeFieldName(member.getKey());
        write(json, member.getValue());
      }
      json.writeEndObject();
    } else {
      json.writeString(value.toString());
    }
  }
}
