package dev.hostgate.settings;

import dev.hostgate.settings.SandboxSettings.Mode;
import dev.hostgate.settings.Settings.Setting;

/** What each layer may set. A key that is not named here cannot be set by a project. */
final class LayerPermissions {
  private LayerPermissions() {}

  static boolean isManagedSwitch(SettingKey key) {
    return key == SettingKey.MANAGED_DOMAINS_ONLY || key == SettingKey.MANAGED_READ_PATHS_ONLY;
  }

  /** Tells whether any project, trusted or not, may set this. */
  static boolean tightens(Setting setting) {
    return switch (setting.key()) {
      case VERSION, DENIED_DOMAINS, DENY_READ, DENY_WRITE -> true;
      case ENABLED, STRICT_CWD, FAIL_IF_UNAVAILABLE, STRICT, HOLD -> setting.value().isTrue();
      case OPEN -> !setting.value().isTrue();
      case MODE -> Mode.of(setting.value()) == Mode.EXACT;
      default -> false;
    };
  }

  static boolean needsTrust(Setting setting) {
    return switch (setting.key()) {
      case ALLOWED_DOMAINS, PRESETS, COMMANDS -> true;
      case MODE -> !tightens(setting);
      default -> false;
    };
  }

  /**
   * Tells whether a command could reach more of the network with it, if only by leaving the
   * sandbox.
   */
  static boolean widensNetwork(Setting setting) {
    SettingValue value = setting.value();
    return switch (setting.key()) {
      case ALLOWED_DOMAINS, PRESETS, COMMANDS -> !value.items().isEmpty();
      case EXCLUDED_COMMANDS, ALLOW_UNIX_SOCKETS, EXPOSE_PORTS -> !value.items().isEmpty();
      case AGENTS -> !value.node().entries().isEmpty();
      case OPEN, ALLOW_UNSANDBOXED -> value.isTrue();
      case ENABLED, HOLD -> !value.isTrue();
      case MODE -> Mode.of(value) == Mode.MONITOR;
      case BWRAP_PATH -> !value.text().isBlank();
      default -> false;
    };
  }
}
