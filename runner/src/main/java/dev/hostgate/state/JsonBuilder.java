package dev.hostgate.state;

import dev.hostgate.document.JsonWriter;
import dev.hostgate.settings.StateFile;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object that is being put together. It is written as one line of ASCII. */
public final class JsonBuilder {

  private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

  /** Starts an object that {@link StateFile} can read. */
  public static JsonBuilder versioned() {
    return new JsonBuilder().with("version", StateFile.VERSION);
  }

  /** Adds null, a boolean, an integer, a list or an object. Anything else becomes its text. */
  public JsonBuilder with(String name, @Nullable Object value) {
    members.put(name, plain(value));
    return this;
  }

  /** Returns the object and a line feed. */
  public String line() {
    return JsonWriter.line(members);
  }

  byte[] bytes() {
    return line().getBytes(StandardCharsets.US_ASCII);
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(JsonBuilder::plain).toList();
    }
    if (value instanceof JsonBuilder object) {
      return object.members;
    }
    return value == null || value instanceof Boolean || value instanceof Integer
        ? value
        : value.toString();
  }
}
