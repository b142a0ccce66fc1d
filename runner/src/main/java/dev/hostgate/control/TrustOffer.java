package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.registry.Presets;
import dev.hostgate.report.NextSteps;
import dev.hostgate.report.Printable;
import dev.hostgate.settings.NetworkSettings;
import dev.hostgate.settings.SandboxSettings.Mode;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.settings.Settings;
import dev.hostgate.settings.SettingsFile;
import dev.hostgate.tool.api.TaughtCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Lists what trusting a file would allow. Names are shown as they are matched, not as they were
 * written.
 */
final class TrustOffer {
  private TrustOffer() {}

  /** Returns the lines. A file that would stop every command once it is trusted is an error. */
  static List<String> of(SettingsFile file, PolicyContext policyContext) throws SettingsException {
    Settings offered = policyContext.settings().only(file.needingTrust());
    NetworkSettings alone = NetworkSettings.of(offered);
    List<String> lines = new ArrayList<>();
    for (SettingValue value : offered.values(SettingKey.MODE)) {
      Mode mode = Mode.of(value);
      lines.add("  mode " + mode.label() + ": " + effect(mode));
    }
    boolean namesDefault = false;
    for (SettingValue preset : file.items(SettingKey.PRESETS)) {
      String name = EntrySyntax.trim(preset.text()).toLowerCase(Locale.ROOT);
      namesDefault |= name.equals(Presets.DEFAULT);
      lines.add("  preset " + name + ": " + String.join(", ", Presets.entries(name)));
    }
    for (SettingValue item : file.items(SettingKey.ALLOWED_DOMAINS)) {
      try {
        String entry = EntrySyntax.parseAllowed(item.text(), "").toString();
        lines.add(entry.equals("*") ? "  EVERY HOST (*)" : "  host " + entry);
      } catch (BadEntryException e) {
        lines.add("  dropped: " + e.getMessage());
      }
    }
    for (TaughtCommand command : alone.commands()) {
      lines.add(
          "  command "
              + Printable.shellQuote(command.match())
              + " "
              + NextSteps.describeContacts(command));
    }
    if (lines.isEmpty()) {
      lines.add("  nothing");
    }
    if (policyContext.impliesDefaultPreset() && !alone.impliesDefaultPreset() && !namesDefault) {
      lines.add("  It ends the preset \"default\" in this project, since it does not name it.");
    }
    return lines;
  }

  private static String effect(Mode mode) {
    return switch (mode) {
      case EXACT -> "a command reaches only the allowed hosts that it names";
      case PREFLIGHT -> "a command that names an allowed host reaches all the allowed hosts";
      case FILTER -> "every command reaches the allowed hosts, even under strict";
      case MONITOR -> "every command reaches EVERY HOST that is not denied, this machine too";
    };
  }
}
