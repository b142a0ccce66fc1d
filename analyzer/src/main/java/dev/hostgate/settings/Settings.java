package dev.hostgate.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of all layers. Lists add up; of single values, the strongest layer's wins.
 *
 * @param all what is in force or merely overridden, strongest first
 * @param ignored what the sources hold that has no effect
 * @param files the files that were read, strongest first
 * @param untrusted what the project's files would add after {@code hostgate trust}
 */
public record Settings(
    List<Setting> all,
    List<Ignored> ignored,
    List<Source> files,
    List<Setting> untrusted,
    SessionSettings session) {
  /** One key as one source sets it. The value has the key's shape. */
  public record Setting(SettingKey key, SettingValue value) {
    public SettingOrigin origin() {
      return value.origin();
    }
  }

  /**
   * Something that has no effect.
   *
   * @param key the key, entry or file concerned
   * @param message a sentence that names the place, the thing and the reason
   * @param isMistake whether every call should warn of it, and not only {@code status}
   * @param setting null unless it is a whole key, with a valid value
   */
  public record Ignored(
      SettingOrigin origin,
      String key,
      String message,
      boolean isMistake,
      @Nullable Setting setting) {
    public Ignored(SettingOrigin origin, String key, String message, boolean isMistake) {
      this(origin, key, message, isMistake, null);
    }
  }

  /** A settings file that was read. */
  public record Source(SettingsLayer layer, Path file) {}

  /** Returns these settings with a session's grants added, to try what those would do. */
  public Settings granting(SessionSettings grants) {
    List<Setting> more = new ArrayList<>(all);
    more.addAll(grants.settings(SessionSettings.SOURCE));
    return new Settings(List.copyOf(more), ignored, files, untrusted, session);
  }

  /** Returns settings that hold only these, to try what they would do. */
  public Settings only(List<Setting> settings) {
    return new Settings(List.copyOf(settings), List.of(), List.of(), List.of(), session);
  }

  /** Returns what each source gives for a key, strongest first. */
  public List<SettingValue> values(SettingKey key) {
    List<SettingValue> values = new ArrayList<>();
    for (Setting setting : all) {
      if (setting.key() == key) {
        values.add(setting.value());
      }
    }
    return values;
  }

  /** Returns the single value that is in force, which may be the default. */
  public SettingValue value(SettingKey key) {
    for (Setting setting : all) {
      if (setting.key() == key) {
        return setting.value();
      }
    }
    return key.defaultValue();
  }

  /** Returns the items of a list from all layers, strongest first. */
  public List<SettingValue> items(SettingKey key) {
    List<SettingValue> items = new ArrayList<>();
    for (SettingValue list : values(key)) {
      items.addAll(list.items());
    }
    return items;
  }

  /** Returns where a switch was turned on, or null if its strongest value is not true. */
  public @Nullable SettingOrigin switchedOn(SettingKey key) {
    SettingValue value = value(key);
    return value.isTrue() ? value.origin() : null;
  }

  /** Returns a sentence for each thing that has no effect and looks like a mistake. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    for (Ignored item : ignored) {
      if (item.isMistake()) {
        warnings.add(item.message());
      }
    }
    return warnings;
  }
}
