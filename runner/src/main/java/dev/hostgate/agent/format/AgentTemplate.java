package dev.hostgate.agent.format;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonWriter;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the placeholders of {@code agents.json}. Inserted text is not searched again. */
public final class AgentTemplate {
  private AgentTemplate() {}

  /**
   * Returns the object with every string that is a key of the values replaced by that value's JSON.
   */
  public static RawJsonObject object(DocumentNode form, Map<String, String> values) {
    RawJsonObject object = new RawJsonObject();
    for (Map.Entry<String, DocumentNode> member : form.entries().entrySet()) {
      object = object.withJson(member.getKey(), json(member.getValue(), values, ""));
    }
    return object;
  }

  /** Does the same, but formats the result for people, with a space after each comma and colon. */
  public static String spaced(DocumentNode form, Map<String, String> values) {
    return json(form, values, " ");
  }

  /** Returns the text with a value in the place of each placeholder in it. */
  public static String text(String form, Map<String, String> values) {
    return Pattern.compile("\\$[a-zA-Z]+")
        .matcher(form)
        .replaceAll(
            name -> Matcher.quoteReplacement(Objects.requireNonNull(values.get(name.group()))));
  }

  private static String json(DocumentNode form, Map<String, String> values, String blank) {
    String text = form.textOr("null");
    return switch (form.type()) {
      case MAP -> {
        StringJoiner members = new StringJoiner("," + blank, "{", "}");
        for (Map.Entry<String, DocumentNode> member : form.entries().entrySet()) {
          members.add(
              JsonWriter.quote(member.getKey())
                  + ":"
                  + blank
                  + json(member.getValue(), values, blank));
        }
        yield members.toString();
      }
      case LIST -> {
        StringJoiner items = new StringJoiner("," + blank, "[", "]");
        for (DocumentNode item : form.items()) {
          items.add(json(item, values, blank));
        }
        yield items.toString();
      }
      case STRING ->
          text.startsWith("$") ? Objects.requireNonNull(values.get(text)) : JsonWriter.quote(text);
      default -> text;
    };
  }
}
