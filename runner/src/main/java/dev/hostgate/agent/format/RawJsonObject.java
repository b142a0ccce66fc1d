package dev.hostgate.agent.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.hostgate.call.BadInputException;
import dev.hostgate.document.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object whose members are kept as text, so that unknown ones are returned to the agent
 * intact.
 */
public final class RawJsonObject {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private final Map<String, String> members = new LinkedHashMap<>();

  /** {@code subject} says what the text is, to begin an error message. */
  public static RawJsonObject parse(String text, String subject) throws BadInputException {
    RawJsonObject object = new RawJsonObject();
    try (JsonParser json = FACTORY.createParser(text.toCharArray())) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new BadInputException(subject + " is not a JSON object");
      }
      while (json.nextToken() != JsonToken.END_OBJECT) {
        String name = json.currentName();
        JsonToken first = json.nextToken();
        int start = (int) json.currentTokenLocation().getCharOffset();
        json.skipChildren();
        json.finishToken();
        int end =
            first.isNumeric()
                ? start + json.getTextLength()
                : (int) json.currentLocation().getCharOffset();
        // Valid JSON has raw line ends only between tokens.
        String value = text.substring(start, end).replace('\n', ' ').replace('\r', ' ');
        if (object.members.put(name, value) != null) {
          throw new BadInputException(subject + " has a key twice");
        }
      }
      if (json.nextToken() != null) {
        throw new BadInputException(subject + " goes on after its JSON object");
      }
      return object;
    } catch (IOException e) {
      throw new BadInputException(subject + " is cut short or is not JSON");
    }
  }

  public boolean has(String name) {
    return !members.getOrDefault(name, "null").equals("null");
  }

  /** Returns a member as JSON text, which is {@code null} if it is absent. */
  public String json(String name) {
    return members.getOrDefault(name, "null");
  }

  /** Returns a string member, or null if it is absent or null. */
  public @Nullable String string(String name) throws BadInputException {
    if (!has(name)) {
      return null;
    }
    try (JsonParser json = FACTORY.createParser(members.get(name))) {
      if (json.nextToken() == JsonToken.VALUE_STRING) {
        return json.getText();
      }
    } catch (IOException tooLong) {
      throw new BadInputException(name + " is too long");
    }
    throw new BadInputException(name + " is not a string");
  }

  /** Returns the strings with which a list starts; none if the member is no list. */
  public List<String> strings(String name) throws BadInputException {
    List<String> strings = new ArrayList<>();
    try (JsonParser json = FACTORY.createParser(members.getOrDefault(name, "null"))) {
      boolean list = json.nextToken() == JsonToken.START_ARRAY;
      while (list && json.nextToken() == JsonToken.VALUE_STRING) {
        strings.add(json.getText());
      }
    } catch (IOException tooLong) {
      throw new BadInputException(name + " is too long");
    }
    return strings;
  }

  /** Returns a member that is an object, or a string that holds one. */
  public RawJsonObject object(String name) throws BadInputException {
    String raw = members.getOrDefault(name, "null");
    return parse(raw.startsWith("\"") ? String.valueOf(string(name)) : raw, name);
  }

  public RawJsonObject with(String name, String text) {
    return withJson(name, JsonWriter.quote(text));
  }

  public RawJsonObject with(String name, RawJsonObject object) {
    return withJson(name, object.toString());
  }

  RawJsonObject withJson(String name, String json) {
    RawJsonObject copy = new RawJsonObject();
    copy.members.putAll(members);
    copy.members.put(name, json);
    return copy;
  }

  /** Returns the object as one line of JSON. */
  @Override
  public String toString() {
    StringJoiner out = new StringJoiner(",", "{", "}");
    for (Map.Entry<String, String> member : members.entrySet()) {
      out.add(JsonWriter.quote(member.getKey()) + ":" + member.getValue());
    }
    return out.toString();
  }
}
