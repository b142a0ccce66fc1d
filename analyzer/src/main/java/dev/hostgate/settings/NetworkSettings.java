package dev.hostgate.settings;

import com.google.common.base.CharMatcher;
import dev.hostgate.SettingsException;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.EntryList;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.registry.Presets;
import dev.hostgate.tool.api.TaughtCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What the settings mean for a decision.
 *
 * @param impliesDefaultPreset no file sets {@code presets} or {@code allowedDomains}
 * @param dropped the allow entries that are malformed or too broad
 * @param warnings those of the settings, and one for each dropped allow entry
 */
public record NetworkSettings(
    NetworkPolicy policy,
    List<TaughtCommand> commands,
    boolean impliesDefaultPreset,
    List<Settings.Ignored> dropped,
    List<String> warnings) {

  /** Reads the entries, presets and taught commands of all layers. */
  public static NetworkSettings of(Settings settings) throws SettingsException {
    List<String> warnings = new ArrayList<>(settings.warnings());
    List<Settings.Ignored> dropped = new ArrayList<>();
    List<Entry> allowed = new ArrayList<>();
    for (SettingValue item : settings.items(SettingKey.ALLOWED_DOMAINS)) {
      try {
        allowed.add(EntrySyntax.parseAllowed(item.text(), item.origin().toString()));
      } catch (BadEntryException e) {
        String message = item.origin() + ": allow entry dropped: " + e.getMessage();
        dropped.add(
            new Settings.Ignored(item.origin(), SettingKey.ALLOWED_DOMAINS.path(), message, true));
        warnings.add(message);
      }
    }
    for (SettingValue preset : settings.items(SettingKey.PRESETS)) {
      addPreset(presetName(preset), allowed);
    }
    boolean implied =
        settings.switchedOn(SettingKey.MANAGED_DOMAINS_ONLY) == null
            && !isSetByFile(settings, SettingKey.PRESETS)
            && !isSetByFile(settings, SettingKey.ALLOWED_DOMAINS);
    if (implied) {
      addPreset(Presets.DEFAULT, allowed);
    }
    List<Entry> denied = new ArrayList<>();
    for (SettingValue item : settings.items(SettingKey.DENIED_DOMAINS)) {
      denied.add(entry(item, "bad deny entry"));
    }
    List<TaughtCommand> commands = new ArrayList<>();
    for (SettingValue command : settings.items(SettingKey.COMMANDS)) {
      commands.add(taught(command));
    }
    SettingOrigin opened = settings.switchedOn(SettingKey.OPEN);
    SettingOrigin strict = settings.switchedOn(SettingKey.STRICT);
    NetworkPolicy policy =
        new NetworkPolicy(
            EntryList.allowing(allowed),
            EntryList.denying(denied),
            opened == null ? null : opened.toString(),
            strict == null ? null : strict.toString());
    return new NetworkSettings(
        policy, List.copyOf(commands), implied, List.copyOf(dropped), List.copyOf(warnings));
  }

  private static boolean isSetByFile(Settings settings, SettingKey key) {
    for (SettingValue value : settings.values(key)) {
      if (value.origin().isFile()) {
        return true;
      }
    }
    return false;
  }

  private static String presetName(SettingValue preset) throws SettingsException {
    String name = EntrySyntax.trim(preset.text()).toLowerCase(Locale.ROOT);
    if (!Presets.names().contains(name)) {
      String ofTool = Presets.ofTool(name);
      String advice = SpellingSuggestions.choices(ofTool == null ? name : ofTool, Presets.names());
      throw new SettingsException(
          preset.origin() + ": unknown preset " + SpellingSuggestions.quote(name) + advice);
    }
    return name;
  }

  private static void addPreset(String name, List<Entry> allowed) {
    String origin = "preset " + name;
    for (String host : Presets.entries(name)) {
      allowed.add(EntrySyntax.ofNormalName(host, origin));
    }
  }

  private static Entry entry(SettingValue item, String fault) throws SettingsException {
    try {
      return EntrySyntax.parse(item.text(), item.origin().toString());
    } catch (BadEntryException e) {
      throw new SettingsException(item.origin() + ": " + fault + ": " + e.getMessage(), e);
    }
  }

  /** A host left out here would go unreported, so a bad one is an error and is never dropped. */
  private static TaughtCommand taught(SettingValue command) throws SettingsException {
    String fault = "bad host in " + SettingKey.COMMANDS.path();
    List<Endpoint> hosts = new ArrayList<>();
    for (SettingValue host : command.get("hosts").items()) {
      Entry entry = entry(host, fault);
      Endpoint endpoint = entry.endpoint();
      if (endpoint == null) {
        throw new SettingsException(
            host.origin() + ": " + fault + ": \"" + entry + "\" is a pattern; name each host");
      }
      hosts.add(endpoint);
    }
    String match = command.get("match").text();
    return new TaughtCommand(
        CharMatcher.whitespace().trimAndCollapseFrom(match, ' '),
        hosts,
        command.origin().toString());
  }
}
