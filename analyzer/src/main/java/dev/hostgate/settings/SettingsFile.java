package dev.hostgate.settings;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.Settings.Ignored;
import dev.hostgate.settings.Settings.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One settings file, read once and checked, before any question of what its layer may set.
 *
 * @param text the content, less any byte order mark
 */
public record SettingsFile(Path path, String text, List<Setting> settings, List<Ignored> ignored) {
  public static SettingsFile read(Path path, Layer layer) throws SettingsException {
    String text = SettingsText.read(path, SettingsText.MAX_BYTES);
    if (text.isEmpty()) {
      // So it is while it is saved in place, and after a failed save. Its denies must not lapse.
      throw new SettingsException(path + " is empty: write {} in it, or delete it");
    }
    return parse(path, text, layer);
  }

  public static SettingsFile parse(Path path, String text, Layer layer) throws SettingsException {
    List<Ignored> ignored = new ArrayList<>();
    Value root = SettingsJson.parse(text, layer, path.toString());
    return new SettingsFile(path, text, new SettingsSchema(ignored).read(root), ignored);
  }

  public boolean sets(Key key) {
    for (Setting setting : settings) {
      if (setting.key() == key) {
        return true;
      }
    }
    return false;
  }

  /** Returns the items of one list; none if the file does not set it. */
  public List<Value> items(Key key) {
    for (Setting setting : settings) {
      if (setting.key() == key) {
        return setting.value().items();
      }
    }
    return List.of();
  }

  /** Returns the settings that, in a project's file, count only once it is trusted. */
  public List<Setting> needingTrust() {
    List<Setting> wanted = new ArrayList<>();
    for (Setting setting : settings) {
      if (Powers.needsTrust(setting.key())) {
        wanted.add(setting);
      }
    }
    return wanted;
  }

  /** Returns the settings that a project's file cannot make, trusted or not. */
  public List<Setting> beyondTrust() {
    List<Setting> beyond = new ArrayList<>();
    for (Setting setting : settings) {
      if (!Powers.needsTrust(setting.key()) && !Powers.tightens(setting)) {
        beyond.add(setting);
      }
    }
    return beyond;
  }

  /** Returns how far the user has trusted this file. */
  public Trust trust(Places places) {
    Path record = places.trustRecord(path);
    if (!record.toFile().exists()) {
      return Trust.NONE;
    }
    try {
      Value root = StateFile.read(record, "run 'hostgate trust'");
      if (!root.textOf("file").equals(path.toString())) {
        return Trust.NONE;
      }
      return root.textOf("content").equals(text) ? Trust.TRUSTED : Trust.CHANGED;
    } catch (SettingsException e) {
      return Trust.UNREADABLE;
    }
  }

  /** How a project's file stands with the user. */
  public enum Trust {
    TRUSTED("trusted"),
    NONE("not trusted"),
    CHANGED("changed since it was trusted"),
    UNREADABLE("not trusted, since its trust record is damaged or of another version");

    private final String description;

    Trust(String description) {
      this.description = description;
    }

    @Override
    public String toString() {
      return description;
    }
  }
}
