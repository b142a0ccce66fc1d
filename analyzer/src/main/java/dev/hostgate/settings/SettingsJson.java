package dev.hostgate.settings;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.hostgate.SettingsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Parses JSON with comments and trailing commas, keeping the line of every key and value. */
final class SettingsJson {
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(200).build())
          .build();

  private final JsonParser parser;
  private final String text;
  private final SettingsLayer layer;
  private final String file;

  private SettingsJson(JsonParser parser, String text, SettingsLayer layer, String file) {
    this.parser = parser;
    this.text = text;
    this.layer = layer;
    this.file = file;
  }

  /** Returns the file's value; an empty object if there is nothing but blanks and comments. */
  static SettingValue parse(String text, SettingsLayer layer, String file)
      throws SettingsException {
    try (JsonParser parser = FACTORY.createParser(text)) {
      return new SettingsJson(parser, text, layer, file).document();
    } catch (IOException e) {
      throw new SettingsException(file + ": cannot be parsed", e);
    }
  }

  private SettingValue document() throws IOException, SettingsException {
    try {
      if (parser.nextToken() == null) {
        return SettingValue.object(List.of(), new SettingOrigin(layer, file, 1));
      }
      SettingValue root = value();
      if (parser.nextToken() != null) {
        throw new SettingsException(here() + ": broken JSON: there is more after the first value");
      }
      return root;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
      String place = file + ":" + at.getLineNr() + ": broken JSON at column " + at.getColumnNr();
      throw new SettingsException(place + near() + ": " + cause(e, (int) at.getCharOffset()));
    }
  }

  private SettingValue value() throws IOException {
    SettingOrigin origin = here();
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      List<SettingValue.Member> members = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String name = parser.currentName();
        SettingOrigin key = here();
        parser.nextToken();
        members.add(new SettingValue.Member(name, key, value()));
      }
      return SettingValue.object(members, origin);
    }
    if (token == JsonToken.START_ARRAY) {
      List<SettingValue> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value());
      }
      return SettingValue.list(items, origin);
    }
    if (token == JsonToken.VALUE_NULL) {
      return SettingValue.scalar(SettingValue.JsonType.NULL, "", origin);
    }
    SettingValue.JsonType type =
        token.isBoolean()
            ? SettingValue.JsonType.BOOLEAN
            : token.isNumeric() ? SettingValue.JsonType.NUMBER : SettingValue.JsonType.STRING;
    return SettingValue.scalar(type, parser.getText(), origin);
  }

  private SettingOrigin here() {
    return new SettingOrigin(layer, file, parser.currentTokenLocation().getLineNr());
  }

  private String near() {
    for (JsonStreamContext at = parser.getParsingContext(); at != null; at = at.getParent()) {
      if (at.getCurrentName() != null) {
        return ", near " + SpellingSuggestions.quote(at.getCurrentName());
      }
    }
    return "";
  }

  /** Jackson's own messages quote the text, which in an agent's settings file may be a secret. */
  private String cause(JsonProcessingException e, int offset) {
    String message = String.valueOf(e.getOriginalMessage());
    char met = offset >= 0 && offset < text.length() ? text.charAt(offset) : ' ';
    if (e instanceof StreamConstraintsException) {
      return "a value is too long or nested too deeply";
    } else if (message.contains("end-of-input")) {
      return "the file ends before a bracket, quote or comment is closed";
    } else if ("'“”„‘’".indexOf(met) >= 0) {
      return "keys and strings need straight double quotes, not " + met;
    } else if (met == '`') {
      return "backticks, as around a Markdown code block, are not JSON";
    } else if (met == '#') {
      return "a comment starts with //, not #";
    } else if (met > '~' && !Character.isLetter(met)) {
      return String.format(Locale.ROOT, "the character U+%04X does not belong here", (int) met);
    } else if (message.contains("close marker")) {
      return "a closing bracket does not match the one that is open";
    } else if (message.contains("expecting comma")) {
      return "a comma is missing, or a quote before this place";
    } else if (message.contains("expecting a colon")) {
      return "a colon is missing after the key";
    } else if (message.contains("double-quote")) {
      return "a key in double quotes was expected";
    } else if (message.contains("escape")) {
      return "a string is not closed on its line, or holds a bare backslash or control character";
    }
    return "a value was expected: a string in double quotes, a number, true, false, [ or {";
  }
}
