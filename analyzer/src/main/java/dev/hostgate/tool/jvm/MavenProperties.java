package dev.hostgate.tool.jvm;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.XmlElement;
import dev.hostgate.value.PartialString;
import java.util.Map;

/** Expands {@code ${name}} as Maven does; a property that is not known becomes a hole. */
final class MavenProperties {
  private static final int MAX_EXPANSIONS = 100;
  private static final int MAX_LENGTH = 8192;

  private MavenProperties() {}

  static PartialString expand(
      ToolCall call, Map<String, PartialString> properties, XmlElement element) {
    return expand(call, properties, PartialString.of(element.text()).from(element.origin()));
  }

  static PartialString expand(
      ToolCall call, Map<String, PartialString> properties, PartialString written) {
    String origin = String.join(", ", written.origins());
    PartialString text = written;
    for (int round = 0; round < MAX_EXPANSIONS && text.length() < MAX_LENGTH; round++) {
      int open = text.chars().indexOf("${");
      int close = text.chars().indexOf('}', open);
      if (open < 0 || close < 0) {
        return text;
      }
      String name = text.chars().substring(open + 2, close);
      PartialString value =
          name.startsWith("env.")
              ? SettingTexts.variable(call, name.substring("env.".length()))
              : properties.get(name);
      if (value == null) {
        value = PartialString.unknown("the property " + name + " in " + origin);
      }
      text = text.substring(0, open).plus(value).plus(text.substring(close + 1));
    }
    return PartialString.unknown("properties without end in " + origin);
  }

  static void addDeclared(Map<String, PartialString> properties, XmlElement parent) {
    for (XmlElement property : parent.get("properties").children()) {
      properties.put(property.name(), PartialString.of(property.text()).from(property.origin()));
    }
  }
}
