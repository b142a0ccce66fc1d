package dev.hostgate.settings;

/**
 * Where a value was set.
 *
 * @param source a file's path, a flag, a variable or a session
 * @param line from 1; 0 if the source is not a file
 */
public record SettingOrigin(SettingsLayer layer, String source, int line) {
  public static final SettingOrigin DEFAULT =
      new SettingOrigin(SettingsLayer.DEFAULT, "default", 0);

  SettingOrigin atLine(int other) {
    return new SettingOrigin(layer, source, other);
  }

  public boolean isFile() {
    return line > 0;
  }

  @Override
  public String toString() {
    return isFile() ? source + ":" + line : source;
  }
}
