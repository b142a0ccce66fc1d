package dev.hostgate.settings;

import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.settings.Settings.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a person has switched, granted and denied until {@code net reset} or logout.
 *
 * @param owner see {@link HostgatePaths#session}
 * @param enabled the sandbox's switch; null if it is left to the other layers
 * @param open the network's switch; null if it is left to the other layers
 * @param once the commands that may each run once with the whole network
 * @param allowWrite real paths, which are no globs
 * @param allowRead real paths, which are no globs
 */
public record SessionSettings(
    String owner,
    @Nullable Boolean enabled,
    @Nullable Boolean open,
    List<String> allowed,
    List<String> denied,
    List<Once> once,
    List<String> allowWrite,
    List<String> allowRead) {
  /** The name of the caller's own session as an origin. */
  public static final String SOURCE = "this session";

  /** How the origin starts for the session of a project above the caller's; its path follows. */
  public static final String SOURCE_ABOVE = "the session of ";

  /** One run of exactly this command in exactly this folder. */
  public record Once(String command, String folder) {}

  public static SessionSettings empty(String owner) {
    return new SessionSettings(
        owner, null, null, List.of(), List.of(), List.of(), List.of(), List.of());
  }

  /** Reads a session's file, which must exist in a folder that can be trusted. */
  public static SessionSettings read(Path file, String owner) throws SettingsException {
    DocumentNode root = StateFile.read(file, "run 'hostgate net reset'");
    if (!root.textOf("owner").equals(owner)) {
      return empty(owner);
    }
    List<Once> once = new ArrayList<>();
    for (DocumentNode item : root.itemsOf("once")) {
      once.add(new Once(item.textOf("command"), item.textOf("folder")));
    }
    return new SessionSettings(
        owner,
        flag(root.get("enabled")),
        flag(root.get("open")),
        root.textsOf("allowed"),
        root.textsOf("denied"),
        List.copyOf(once),
        root.textsOf("allowWrite"),
        root.textsOf("allowRead"));
  }

  private static @Nullable Boolean flag(DocumentNode value) {
    return value.type() != DocumentNode.Type.BOOLEAN ? null : value.isTrue();
  }

  public SessionSettings withEnabled(boolean on) {
    return new SessionSettings(owner, on, open, allowed, denied, once, allowWrite, allowRead);
  }

  public SessionSettings withOpen(boolean on) {
    return new SessionSettings(owner, enabled, on, allowed, denied, once, allowWrite, allowRead);
  }

  public SessionSettings withEntries(List<String> newAllowed, List<String> newDenied) {
    return new SessionSettings(
        owner,
        enabled,
        open,
        List.copyOf(newAllowed),
        List.copyOf(newDenied),
        once,
        allowWrite,
        allowRead);
  }

  public SessionSettings withOnce(List<Once> commands) {
    return new SessionSettings(
        owner, enabled, open, allowed, denied, List.copyOf(commands), allowWrite, allowRead);
  }

  public SessionSettings withPaths(List<String> writable, List<String> readable) {
    return new SessionSettings(
        owner, enabled, open, allowed, denied, once, List.copyOf(writable), List.copyOf(readable));
  }

  List<Setting> settings(String source) {
    SettingOrigin origin = new SettingOrigin(SettingsLayer.SESSION, source, 0);
    List<Setting> settings = new ArrayList<>();
    if (enabled != null) {
      settings.add(new Setting(SettingKey.ENABLED, SettingValue.of(enabled, origin)));
    }
    if (open != null) {
      settings.add(new Setting(SettingKey.OPEN, SettingValue.of(open, origin)));
    }
    if (!allowed.isEmpty()) {
      settings.add(new Setting(SettingKey.ALLOWED_DOMAINS, SettingValue.of(allowed, origin)));
    }
    if (!denied.isEmpty()) {
      settings.add(new Setting(SettingKey.DENIED_DOMAINS, SettingValue.of(denied, origin)));
    }
    if (!allowWrite.isEmpty()) {
      settings.add(
          new Setting(SettingKey.ALLOW_WRITE, SettingValue.of(entries(allowWrite), origin)));
    }
    if (!allowRead.isEmpty()) {
      settings.add(new Setting(SettingKey.ALLOW_READ, SettingValue.of(entries(allowRead), origin)));
    }
    return settings;
  }

  private static List<String> entries(List<String> paths) {
    List<String> entries = new ArrayList<>();
    for (String path : paths) {
      entries.add(LiteralPaths.entry(Path.of(path)));
    }
    return entries;
  }
}
