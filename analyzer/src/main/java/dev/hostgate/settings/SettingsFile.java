package dev.hostgate.settings;

import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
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
  public static SettingsFile read(Path path, SettingsLayer layer) throws SettingsException {
    String text = SettingsText.read(path, SettingsText.MAX_BYTES);
    if (text.isEmpty()) {
      // A file is empty while it is saved in place, and after a failed save. Its deny entries
      // must not lapse then.
      throw new SettingsException(path + " is empty: write {} in it, or delete it");
    }
    return parse(path, text, layer);
  }

  public static SettingsFile parse(Path path, String text, SettingsLayer layer)
      throws SettingsException {
    List<Ignored> ignored = new ArrayList<>();
    DocumentNode root = SettingsText.parse(text, path.toString());
    SettingsSchema schema =
        new SettingsSchema(new SettingOrigin(layer, path.toString(), 0), ignored);
    return new SettingsFile(path, text, schema.read(root), ignored);
  }

  public boolean sets(SettingKey key) {
    for (Setting setting : settings) {
      if (setting.key() == key) {
        return true;
      }
    }
    return false;
  }

  /** Returns the items of one list; none if the file does not set it. */
  public List<SettingValue> items(SettingKey key) {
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
      if (LayerPermissions.needsTrust(setting)) {
        wanted.add(setting);
      }
    }
    return wanted;
  }

  /** Returns the settings that a project's file cannot make, trusted or not. */
  public List<Setting> forbiddenInProject() {
    List<Setting> beyond = new ArrayList<>();
    for (Setting setting : settings) {
      if (!LayerPermissions.needsTrust(setting) && !LayerPermissions.tightens(setting)) {
        beyond.add(setting);
      }
    }
    return beyond;
  }

  /** Returns the mode that the file sets, if that needs trust; else "". */
  public String modeNeedingTrust() {
    for (Setting setting : needingTrust()) {
      if (setting.key() == SettingKey.MODE) {
        return SandboxSettings.Mode.of(setting.value()).label();
      }
    }
    return "";
  }

  /** Returns how far the user has trusted this text, here or in another worktree. */
  public Trust trust(HostgatePaths hostgatePaths) {
    Trust best = ownTrust(hostgatePaths);
    for (Path other : best == Trust.TRUSTED ? List.<Path>of() : Worktrees.counterparts(path)) {
      Trust there = recorded(hostgatePaths.trustRecord(other), other);
      best = there.compareTo(best) < 0 ? there : best;
    }
    return !best.coversLists() && wasShared(hostgatePaths) ? Trust.UNLINKED : best;
  }

  /** Returns how far the user has trusted it at this very path. */
  public Trust ownTrust(HostgatePaths hostgatePaths) {
    return recorded(hostgatePaths.trustRecord(path), path);
  }

  /** Tells whether this text is on record as having counted through another worktree. */
  public boolean wasShared(HostgatePaths hostgatePaths) {
    return recorded(hostgatePaths.sharedTrustRecord(path), path).coversLists();
  }

  private Trust recorded(Path record, Path subject) {
    if (!record.toFile().exists()) {
      return Trust.NONE;
    }
    try {
      DocumentNode root = StateFile.read(record, "run 'hostgate trust'");
      if (!root.textOf("file").equals(subject.toString())) {
        return Trust.NONE;
      } else if (!root.textOf("content").equals(text)) {
        return Trust.CHANGED;
      }
      // An earlier release told the user that the mode is ignored even with trust.
      return root.textOf("mode").equals(modeNeedingTrust()) ? Trust.TRUSTED : Trust.WITHOUT_MODE;
    } catch (SettingsException e) {
      return Trust.UNREADABLE;
    }
  }

  /**
   * How far the user has trusted a project's file. Of several records, the earliest here counts.
   */
  public enum Trust {
    TRUSTED("trusted"),
    WITHOUT_MODE("trusted except for its mode"),
    /** A command can break the link between worktrees, so such a file still narrows. */
    UNLINKED("no longer trusted through another worktree"),
    CHANGED("changed since it was trusted"),
    UNREADABLE("not trusted, since its trust record is damaged or of another version"),
    NONE("not trusted");

    private final String description;

    Trust(String description) {
      this.description = description;
    }

    /** Tells whether the file's hosts, presets and commands count. */
    public boolean coversLists() {
      return this == TRUSTED || this == WITHOUT_MODE;
    }

    @Override
    public String toString() {
      return description;
    }
  }
}
