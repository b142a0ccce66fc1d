package dev.hostgate.settings;

import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentNode;
import java.util.ArrayList;
import java.util.List;

/**
 * A value of the settings, and the layer and place that set it.
 *
 * @param items of a list. They may have been gathered from another layer than the list's.
 */
public record SettingValue(DocumentNode node, SettingOrigin origin, List<SettingValue> items) {
  /** Takes a value from the source that {@code parent} names, which gives it its own line. */
  static SettingValue of(DocumentNode node, SettingOrigin parent) {
    List<SettingValue> items = new ArrayList<>();
    for (DocumentNode item : node.listItems()) {
      items.add(of(item, parent));
    }
    return new SettingValue(node, parent.atLine(node.line()), List.copyOf(items));
  }

  static SettingValue of(boolean on, SettingOrigin origin) {
    return scalar(DocumentNode.Type.BOOLEAN, String.valueOf(on), origin);
  }

  static SettingValue of(List<String> texts, SettingOrigin origin) {
    List<SettingValue> items = new ArrayList<>();
    for (String item : texts) {
      items.add(scalar(DocumentNode.Type.STRING, item, origin));
    }
    return list(items, origin);
  }

  static SettingValue scalar(DocumentNode.Type type, String text, SettingOrigin origin) {
    return new SettingValue(DocumentNode.of(type, text, origin.source()), origin, List.of());
  }

  static SettingValue list(List<SettingValue> items, SettingOrigin origin) {
    DocumentNode list =
        DocumentNode.listOf(Lists.transform(items, SettingValue::node), origin.source());
    return new SettingValue(list, origin, List.copyOf(items));
  }

  /** Returns the text of a string, number or boolean; else an empty string. */
  public String text() {
    return node.textOr("");
  }

  public boolean isTrue() {
    return node.type() == DocumentNode.Type.BOOLEAN && text().equals("true");
  }

  /** Returns a member of an object, which may be missing. */
  public SettingValue get(String name) {
    return of(node.get(name), origin);
  }
}
