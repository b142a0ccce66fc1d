package dev.hostgate.status;

import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.state.JsonBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value in force, and where it was set.
 *
 * @param hosts those that a preset or a taught command stands for; null for anything else
 */
record SourcedValue(@Nullable Object value, SettingOrigin origin, @Nullable List<String> hosts) {
  SourcedValue(@Nullable Object value, SettingOrigin origin) {
    this(value, origin, null);
  }

  /** Returns the layer, and the file, flag or variable unless that says no more. */
  String place() {
    String layer = origin.layer().label();
    return origin.source().endsWith(layer) ? layer : layer + ": " + origin;
  }

  JsonBuilder json() {
    JsonBuilder json = new JsonBuilder().with("value", value);
    return located(hosts == null ? json : json.with("hosts", hosts), origin);
  }

  static List<JsonBuilder> json(List<SourcedValue> values) {
    List<JsonBuilder> list = new ArrayList<>();
    for (SourcedValue value : values) {
      list.add(value.json());
    }
    return list;
  }

  static JsonBuilder located(JsonBuilder json, SettingOrigin origin) {
    return json.with("layer", origin.layer().label()).with("source", origin);
  }
}
