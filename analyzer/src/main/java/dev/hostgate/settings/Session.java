package dev.hostgate.settings;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.Settings.Setting;
import dev.hostgate.settings.Value.JsonType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a person has switched, granted and denied until {@code net reset} or logout.
 *
 * @param owner see {@link Places#session}
 * @param enabled the sandbox's switch; null if it is left to the other layers
 * @param open the network's switch; likewise
 * @param once the commands that may each run once with the whole network
 * @param allowWrite real paths, which are no globs
 * @param allowRead likewise
 */
public record Session(
    String owner,
    @Nullable Boolean enabled,
    @Nullable Boolean open,
    List<String> allowed,
    List<String> denied,
    List<Once> once,
    List<String> allowWrite,
    List<String> allowRead) {
  /** How the origin of the caller's own session reads. */
  public static final String SOURCE = "this session";

  /** How the origin starts for the session of a project above the caller's; its path follows. */
  public static final String SOURCE_ABOVE = "the session of ";

  /** One run of exactly this command in exactly this folder. */
  public record Once(String command, String folder) {}

  public static Session empty(String owner) {
    return new Session(owner, null, null, List.of(), List.of(), List.of(), List.of(), List.of());
  }

  /** Reads a session's file, which must exist in a folder that can be believed. */
  public static Session read(Path file, String owner) throws SettingsException {
    Value root = StateFile.read(file, "run 'hostgate net reset'");
    if (!root.textOf("owner").equals(owner)) {
      return empty(owner);
    }
    List<Once> once = new ArrayList<>();
    for (Value item : root.itemsOf("once")) {
      once.add(new Once(item.textOf("command"), item.textOf("folder")));
    }
    return new Session(
        owner,
        flag(root.member("enabled")),
        flag(root.member("open")),
        root.textsOf("allowed"),
        root.textsOf("denied"),
        List.copyOf(once),
        root.textsOf("allowWrite"),
        root.textsOf("allowRead"));
  }

  private static @Nullable Boolean flag(@Nullable Value value) {
    return (value == null || value.type() != JsonType.BOOLEAN) ? null : value.isTrue();
  }

  public Session withEnabled(boolean on) {
    return new Session(owner, on, open, allowed, denied, once, allowWrite, allowRead);
  }

  public Session withOpen(boolean on) {
    return new Session(owner, enabled, on, allowed, denied, once, allowWrite, allowRead);
  }

  public Session withEntries(List<String> newAllowed, List<String> newDenied) {
    return new Session(
        owner,
        enabled,
        open,
        List.copyOf(newAllowed),
        List.copyOf(newDenied),
        once,
        allowWrite,
        allowRead);
  }

  public Session withOnce(List<Once> commands) {
    return new Session(
        owner, enabled, open, allowed, denied, List.copyOf(commands), allowWrite, allowRead);
  }

  public Session withPaths(List<String> writable, List<String> readable) {
    return new Session(
        owner, enabled, open, allowed, denied, once, List.copyOf(writable), List.copyOf(readable));
  }

  List<Setting> settings(String source) {
    Origin origin = new Origin(Layer.SESSION, source, 0);
    List<Setting> settings = new ArrayList<>();
    if (enabled != null) {
      settings.add(new Setting(Key.ENABLED, Value.of(enabled, origin)));
    }
    if (open != null) {
      settings.add(new Setting(Key.OPEN, Value.of(open, origin)));
    }
    if (!allowed.isEmpty()) {
      settings.add(new Setting(Key.ALLOWED_DOMAINS, Value.of(allowed, origin)));
    }
    if (!denied.isEmpty()) {
      settings.add(new Setting(Key.DENIED_DOMAINS, Value.of(denied, origin)));
    }
    if (!allowWrite.isEmpty()) {
      settings.add(new Setting(Key.ALLOW_WRITE, Value.of(entries(allowWrite), origin)));
    }
    if (!allowRead.isEmpty()) {
      settings.add(new Setting(Key.ALLOW_READ, Value.of(entries(allowRead), origin)));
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
