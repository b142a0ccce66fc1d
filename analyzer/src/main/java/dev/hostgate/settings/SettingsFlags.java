package dev.hostgate.settings;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.settings.Settings.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What the options of one call add to the settings.
 *
 * @param files of {@code --settings}; the last is the strongest
 * @param settings of the other options, which are stronger than the files
 * @param agent the one whose entries under {@code sandbox.agents} count, or empty
 */
public record SettingsFlags(List<Path> files, List<Setting> settings, String agent) {
  public static final SettingsFlags NONE = new SettingsFlags(List.of(), List.of(), "");

  public SettingsFlags forAgent(String name) {
    return new SettingsFlags(files, settings, name);
  }

  public SettingsFlags withFile(Path file) {
    List<Path> more = new ArrayList<>(files);
    more.add(file);
    return new SettingsFlags(List.copyOf(more), settings, agent);
  }

  public SettingsFlags allowing(List<String> entries) {
    return with(SettingKey.ALLOWED_DOMAINS, "--allow", entries);
  }

  /** Adds an item to {@code credentials.env}. */
  public SettingsFlags lending(String option, String variable, List<String> hosts) {
    SettingOrigin origin = new SettingOrigin(SettingsLayer.FLAGS, option, 0);
    DocumentNode item =
        DocumentNode.mapOf(
            List.of(
                new DocumentNode.Member(
                    "name", DocumentNode.of(DocumentNode.Type.STRING, variable, option)),
                new DocumentNode.Member("hosts", SettingValue.of(hosts, origin).node())),
            option);
    List<Setting> more = new ArrayList<>(settings);
    more.add(
        new Setting(
            SettingKey.LENT_VARIABLES,
            SettingValue.list(List.of(SettingValue.of(item, origin)), origin)));
    return new SettingsFlags(files, List.copyOf(more), agent);
  }

  public SettingsFlags denying(List<String> entries) {
    return with(SettingKey.DENIED_DOMAINS, "--deny", entries);
  }

  /**
   * Sets a key from an option, as in {@code with(Key.MODE, "--mode", List.of("filter"))}. The texts
   * are the items of a list; of a single value, the last counts. They are checked on loading.
   */
  public SettingsFlags with(SettingKey key, String option, List<String> texts) {
    if (texts.isEmpty()) {
      return this;
    }
    SettingOrigin origin = new SettingOrigin(SettingsLayer.FLAGS, option, 0);
    DocumentNode.Type type =
        switch (key.shape()) {
          case SWITCH -> DocumentNode.Type.BOOLEAN;
          case PORTS -> DocumentNode.Type.NUMBER;
          default -> DocumentNode.Type.STRING;
        };
    List<SettingValue> items = new ArrayList<>();
    for (String text : texts) {
      items.add(SettingValue.scalar(type, text, origin));
    }
    List<Setting> more = new ArrayList<>(settings);
    more.add(
        new Setting(
            key, key.isList() ? SettingValue.list(items, origin) : items.get(items.size() - 1)));
    return new SettingsFlags(files, List.copyOf(more), agent);
  }
}
