package dev.hostgate.settings;

import dev.hostgate.settings.Settings.Setting;
import dev.hostgate.settings.Value.JsonType;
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
public record Flags(List<Path> files, List<Setting> settings, String agent) {
  public static final Flags NONE = new Flags(List.of(), List.of(), "");

  public Flags forAgent(String name) {
    return new Flags(files, settings, name);
  }

  public Flags withFile(Path file) {
    List<Path> more = new ArrayList<>(files);
    more.add(file);
    return new Flags(List.copyOf(more), settings, agent);
  }

  public Flags allowing(List<String> entries) {
    return with(Key.ALLOWED_DOMAINS, "--allow", entries);
  }

  /** Adds an item to {@code credentials.env}. */
  public Flags lending(String option, String variable, List<String> hosts) {
    Origin origin = new Origin(Layer.FLAGS, option, 0);
    List<Value.Member> members =
        List.of(
            new Value.Member("name", origin, Value.scalar(JsonType.STRING, variable, origin)),
            new Value.Member("hosts", origin, Value.of(hosts, origin)));
    List<Setting> more = new ArrayList<>(settings);
    more.add(
        new Setting(
            Key.LENT_VARIABLES, Value.list(List.of(Value.object(members, origin)), origin)));
    return new Flags(files, List.copyOf(more), agent);
  }

  public Flags denying(List<String> entries) {
    return with(Key.DENIED_DOMAINS, "--deny", entries);
  }

  /**
   * Sets a key from an option, as in {@code with(Key.MODE, "--mode", List.of("filter"))}. The texts
   * are the items of a list; of a single value, the last counts. They are checked on loading.
   */
  public Flags with(Key key, String option, List<String> texts) {
    if (texts.isEmpty()) {
      return this;
    }
    Origin origin = new Origin(Layer.FLAGS, option, 0);
    JsonType type =
        switch (key.shape()) {
          case SWITCH -> JsonType.BOOLEAN;
          case PORTS -> JsonType.NUMBER;
          default -> JsonType.STRING;
        };
    List<Value> items = new ArrayList<>();
    for (String text : texts) {
      items.add(Value.scalar(type, text, origin));
    }
    List<Setting> more = new ArrayList<>(settings);
    more.add(
        new Setting(key, key.isList() ? Value.list(items, origin) : items.get(items.size() - 1)));
    return new Flags(files, List.copyOf(more), agent);
  }
}
