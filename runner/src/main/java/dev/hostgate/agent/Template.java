package dev.hostgate.agent;

import dev.hostgate.data.Data;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills the placeholders of the {@link AgentCatalog}. What is filled in is not searched again. */
final class Template {
  private Template() {}

  /** Returns the object with JSON text in the place of each string that is a key of the values. */
  static JsonObject object(Data form, Map<String, String> values) {
    JsonObject object = new JsonObject();
    for (Map.Entry<String, Data> member : form.entries().entrySet()) {
      object = object.withJson(member.getKey(), json(member.getValue(), values, ""));
    }
    return object;
  }

  /** The same as text for people to read, with a blank after each comma and colon. */
  static String spaced(Data form, Map<String, String> values) {
    return json(form, values, " ");
  }

  /** Returns the text with a value in the place of each placeholder in it. */
  static String text(String form, Map<String, String> values) {
    return Pattern.compile("\\$[a-zA-Z]+")
        .matcher(form)
        .replaceAll(
            name -> Matcher.quoteReplacement(Objects.requireNonNull(values.get(name.group()))));
  }

  private static String json(Data form, Map<String, String> values, String blank) {
    String text = form.textOr("null");
    return switch (form.type()) {
      case MAP -> {
        StringJoiner members = new StringJoiner("," + blank, "{", "}");
        for (Map.Entry<String, Data> member : form.entries().entrySet()) {
          members.add(
              JsonObject.quote(member.getKey())
                  + ":"
                  + blank
                  + json(member.getValue(), values, blank));
        }
        yield members.toString();
      }
      case LIST -> {
        StringJoiner items = new StringJoiner("," + blank, "[", "]");
        for (Data item : form.items()) {
          items.add(json(item, values, blank));
        }
        yield items.toString();
      }
      case STRING ->
          text.startsWith("$") ? Objects.requireNonNull(values.get(text)) : JsonObject.quote(text);
      default -> text;
    };
  }
}
