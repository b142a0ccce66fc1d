package dev.hostgate.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.hostgate.document.DecodedText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One line of a batch. Any key other than these three is ignored. */
record BatchRequest(String command, @Nullable String cwd, @Nullable Map<String, String> env) {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(BatchCheck.MAX_LINE_BYTES).build())
          .build();

  static BatchRequest parse(byte[] line) throws BadRequestException {
    try {
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(line)).toString();
      try (JsonParser json = FACTORY.createParser(DecodedText.withoutMark(text))) {
        return read(json);
      }
    } catch (CharacterCodingException e) {
      throw new BadRequestException("the request is not valid UTF-8");
    } catch (IOException e) {
      String place =
          e instanceof JsonProcessingException broken && broken.getLocation() != null
              ? " at column " + broken.getLocation().getColumnNr()
              : "";
      throw new BadRequestException("the request is broken JSON" + place);
    }
  }

  private static BatchRequest read(JsonParser json) throws IOException, BadRequestException {
    if (json.nextToken() != JsonToken.START_OBJECT) {
      throw new BadRequestException("a request is a JSON object, such as {\"command\": \"ls\"}");
    }
    String command = null;
    String cwd = null;
    Map<String, String> env = null;
    Set<String> seen = new HashSet<>();
    while (json.nextToken() != JsonToken.END_OBJECT) {
      String key = json.currentName();
      boolean absent = json.nextToken() == JsonToken.VALUE_NULL;
      switch (key) {
        case "command" -> command = string(json, "\"command\"");
        case "cwd" -> cwd = absent ? null : string(json, "\"cwd\"");
        case "env" -> env = absent ? null : variables(json);
        default -> {
          json.skipChildren();
          continue;
        }
      }
      if (!seen.add(key)) {
        throw new BadRequestException("the request has \"" + key + "\" twice");
      }
    }
    if (json.nextToken() != null) {
      throw new BadRequestException("there is more on the line after the request");
    }
    if (command == null) {
      throw new BadRequestException("the request has no \"command\"");
    }
    return new BatchRequest(command, cwd, env);
  }

  private static Map<String, String> variables(JsonParser json)
      throws IOException, BadRequestException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw new BadRequestException("\"env\" must be an object");
    }
    Map<String, String> variables = new HashMap<>();
    while (json.nextToken() != JsonToken.END_OBJECT) {
      String name = json.currentName();
      json.nextToken();
      variables.put(name, string(json, "each value in \"env\""));
    }
    return variables;
  }

  private static String string(JsonParser json, String what)
      throws IOException, BadRequestException {
    if (json.currentToken() != JsonToken.VALUE_STRING) {
      throw new BadRequestException(what + " must be a string");
    }
    String text = json.getText();
    if (text.indexOf('\0') >= 0) {
      // No process can be given a NUL, and callers differ on whether they cut the text there or
      // drop it.
      throw new BadRequestException(what + " must not hold a NUL character");
    }
    return text;
  }
}
