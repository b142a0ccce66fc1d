package dev.hostgate.program.jvm;

import dev.hostgate.program.Call;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.program.packaging.Xml;
import dev.hostgate.text.Text;
import java.util.Map;

/** Expands {@code ${name}} as Maven does; a property that is not known becomes a hole. */
final class MavenProperties {
  private static final int MAX_EXPANSIONS = 100;
  private static final int MAX_LENGTH = 8192;

  private MavenProperties() {}

  static Text expand(Call call, Map<String, Text> properties, Xml element) {
    return expand(call, properties, Text.of(element.text()).from(element.origin()));
  }

  static Text expand(Call call, Map<String, Text> properties, Text written) {
    String origin = String.join(", ", written.origins());
    Text text = written;
    for (int round = 0; round < MAX_EXPANSIONS && text.length() < MAX_LENGTH; round++) {
      int open = text.chars().indexOf("${");
      int close = text.chars().indexOf('}', open);
      if (open < 0 || close < 0) {
        return text;
      }
      String name = text.chars().substring(open + 2, close);
      Text value =
          name.startsWith("env.")
              ? Settings.variable(call, name.substring("env.".length()))
              : properties.get(name);
      if (value == null) {
        value = Text.unknown("the property " + name + " in " + origin);
      }
      text = text.substring(0, open).plus(value).plus(text.substring(close + 1));
    }
    return Text.unknown("properties without end in " + origin);
  }

  static void addDeclared(Map<String, Text> properties, Xml parent) {
    for (Xml property : parent.get("properties").children()) {
      properties.put(property.name(), Text.of(property.text()).from(property.origin()));
    }
  }
}
