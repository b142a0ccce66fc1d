package dev.hostgate.settings;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value of the settings, and where it was set.
 *
 * @param text of a string, number or boolean; else empty
 * @param items of a list
 * @param members of an object, in the order written, with any duplicates
 */
public record SettingValue(
    JsonType type,
    String text,
    List<SettingValue> items,
    List<Member> members,
    SettingOrigin origin) {
  /** The types of JSON. */
  public enum JsonType {
    NULL("null"),
    BOOLEAN("true or false"),
    NUMBER("a number"),
    STRING("a string"),
    LIST("a list"),
    OBJECT("an object");

    private final String description;

    JsonType(String description) {
      this.description = description;
    }

    @Override
    public String toString() {
      return description;
    }
  }

  /** A key of an object, with the place of the key itself. */
  public record Member(String name, SettingOrigin origin, SettingValue value) {}

  static SettingValue scalar(JsonType type, String text, SettingOrigin origin) {
    return new SettingValue(type, text, List.of(), List.of(), origin);
  }

  static SettingValue list(List<SettingValue> items, SettingOrigin origin) {
    return new SettingValue(JsonType.LIST, "", List.copyOf(items), List.of(), origin);
  }

  static SettingValue object(List<Member> members, SettingOrigin origin) {
    return new SettingValue(JsonType.OBJECT, "", List.of(), List.copyOf(members), origin);
  }

  static SettingValue of(boolean on, SettingOrigin origin) {
    return scalar(JsonType.BOOLEAN, String.valueOf(on), origin);
  }

  static SettingValue of(List<String> texts, SettingOrigin origin) {
    List<SettingValue> items = new ArrayList<>();
    for (String item : texts) {
      items.add(scalar(JsonType.STRING, item, origin));
    }
    return list(items, origin);
  }

  /** Returns a member's text; empty if there is no such member. */
  public String textOf(String name) {
    SettingValue member = member(name);
    return member == null ? "" : member.text;
  }

  /** Returns a member's items; none if there is no such member. */
  public List<SettingValue> itemsOf(String name) {
    SettingValue member = member(name);
    return member == null ? List.of() : member.items;
  }

  /** Returns the text of each of {@link #itemsOf}. */
  public List<String> textsOf(String name) {
    List<String> texts = new ArrayList<>();
    for (SettingValue item : itemsOf(name)) {
      texts.add(item.text);
    }
    return List.copyOf(texts);
  }

  public boolean isTrue() {
    return type == JsonType.BOOLEAN && text.equals("true");
  }

  /** Returns the first member of that name, or null. */
  public @Nullable SettingValue member(String name) {
    for (Member member : members) {
      if (member.name().equals(name)) {
        return member.value();
      }
    }
    return null;
  }
}
