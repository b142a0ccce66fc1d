package dev.hostgate.sandbox.command;

import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.HostMatch;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.redaction.CommandEnvironment;
import dev.hostgate.settings.NetworkSettings;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.settings.SandboxSettings.Mode;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.settings.Settings;
import dev.hostgate.settings.Settings.Setting;
import dev.hostgate.settings.SettingsLayer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys in a project's settings that are ignored, but that would have allowed what was
 * blocked. Each sentence names the key, where it is, and why it is ignored.
 */
public final class IgnoredProjectKeys {
  private final PolicyContext policyContext;

  public IgnoredProjectKeys(PolicyContext policyContext) {
    this.policyContext = policyContext;
  }

  /**
   * Returns the origin of the entry that would allow an unlisted host after {@code trust}, or null.
   */
  public @Nullable SettingOrigin allowingOnceTrusted(Endpoint host) {
    for (Setting setting : policyContext.settings().untrusted()) {
      if (allows(setting, host)) {
        return setting.origin();
      }
    }
    return null;
  }

  /** Does the same for the first of a verdict's unlisted hosts that has such an entry. */
  public @Nullable SettingOrigin allowingOnceTrusted(Verdict verdict) {
    for (Verdict.Host host : verdict.hosts()) {
      if (host.status() == Verdict.Status.UNLISTED) {
        SettingOrigin origin = allowingOnceTrusted(new Endpoint(host.host(), host.port()));
        if (origin != null) {
          return origin;
        }
      }
    }
    return null;
  }

  /**
   * Leaves out what {@link #allowingOnceTrusted} finds, since that is given as the remedy.
   *
   * @param held whether the command had the held network, and not none
   */
  public List<String> forHost(Endpoint host, Verdict.Status status, boolean held) {
    if (status == Verdict.Status.DENIED) {
      return List.of();
    }
    boolean unlisted = status == Verdict.Status.UNLISTED;
    return sentences(
        setting ->
            switch (setting.key()) {
              case ALLOWED_DOMAINS, PRESETS ->
                  unlisted
                      && !policyContext.settings().untrusted().contains(setting)
                      && allows(setting, host);
              case COMMANDS -> teaches(setting, host);
              case MODE -> letsThrough(Mode.of(setting.value()), unlisted, held);
              case HOLD -> held && !setting.value().isTrue() && mode() == Mode.PREFLIGHT;
              case STRICT -> !unlisted && policyContext.isStrict() && !setting.value().isTrue();
              default -> endsSandbox(setting);
            });
  }

  private boolean letsThrough(Mode wanted, boolean unlisted, boolean held) {
    return wanted != mode()
        && switch (wanted) {
          case MONITOR -> true;
          case FILTER -> !unlisted;
          case PREFLIGHT -> !unlisted && held && mode() == Mode.EXACT;
          case EXACT -> false;
        };
  }

  private Mode mode() {
    return policyContext.sandbox().mode().value();
  }

  public List<String> forPath(Path path, boolean write) {
    return sentences(
        setting ->
            switch (setting.key()) {
              case ALLOW_WRITE -> write && covers(sandboxSettingsOf(setting).allowWrite(), path);
              case ALLOW_READ -> !write && covers(sandboxSettingsOf(setting).allowRead(), path);
              case STRICT_CWD ->
                  write
                      && !setting.value().isTrue()
                      && policyContext.sandbox().strictCwd().value()
                      && path.startsWith(policyContext.hostgatePaths().project());
              default -> endsSandbox(setting);
            });
  }

  public List<String> forSocket(Path socket) {
    return sentences(
        setting ->
            endsSandbox(setting) || covers(sandboxSettingsOf(setting).allowUnixSockets(), socket));
  }

  /** Returns the sentences about variables that the command does not get. */
  public List<String> forVariables(List<String> removed) {
    return sentences(
        setting -> {
          if (setting.key() != SettingKey.PASS) {
            return false;
          }
          List<String> passed = setting.value().items().stream().map(SettingValue::text).toList();
          return !CommandEnvironment.inside(policyContext.workspace().environment(), passed)
              .removed()
              .containsAll(removed);
        });
  }

  /** Returns the sentences about a command that stays in the sandbox. */
  List<String> forCommand(String command, boolean asksToLeave) {
    return sentences(
        setting ->
            switch (setting.key()) {
              case ALLOW_UNSANDBOXED -> asksToLeave && setting.value().isTrue();
              case EXCLUDED_COMMANDS ->
                  CommandContext.leavesWith(policyContext, command, sandboxSettingsOf(setting));
              default -> false;
            });
  }

  /**
   * Returns the sentences about a key, if the project sets it to another value than the one in
   * force.
   */
  public List<String> forKey(SettingKey key) {
    String inForce = policyContext.settings().value(key).text();
    return sentences(setting -> setting.key() == key && !setting.value().text().equals(inForce));
  }

  private List<String> sentences(Predicate<Setting> matters) {
    List<String> sentences = new ArrayList<>();
    for (Settings.Ignored item : policyContext.settings().ignored()) {
      Setting setting = item.setting();
      if (setting != null
          && item.origin().layer() == SettingsLayer.PROJECT
          && matters.test(setting)) {
        sentences.add(item.message());
      }
    }
    return sentences;
  }

  private static boolean endsSandbox(Setting setting) {
    return setting.key() == SettingKey.ENABLED && !setting.value().isTrue();
  }

  private SandboxSettings sandboxSettingsOf(Setting setting) {
    return new SandboxSettings(
        policyContext.settings().only(List.of(setting)), policyContext.hostgatePaths());
  }

  /**
   * Tells whether a rule may cover the path. Globs are not expanded, so that an untrusted file
   * cannot cause a walk of the disk.
   */
  private static boolean covers(List<SandboxSettings.PathRule> rules, Path path) {
    for (SandboxSettings.PathRule rule : rules) {
      Path fixed = Path.of(rule.absolute());
      while (PathGlob.hasWildcard(rule.text()) && PathGlob.hasWildcard(fixed.toString())) {
        fixed = fixed.resolveSibling("");
      }
      if (path.startsWith(fixed)) {
        return true;
      }
    }
    return false;
  }

  private boolean allows(Setting setting, Endpoint host) {
    boolean list =
        setting.key() == SettingKey.ALLOWED_DOMAINS || setting.key() == SettingKey.PRESETS;
    NetworkSettings network = list ? networkOf(setting) : null;
    if (network == null) {
      return false;
    }
    NetworkPolicy policy = network.policy();
    // Without a port this is a DNS lookup, which is allowed if any port of the host is.
    return host.port() == null
        ? policy.allowed().coversOnSomePort(host.host())
        : HostMatch.ofLoopback(host, policy).status() == Verdict.Status.ALLOWED;
  }

  private boolean teaches(Setting setting, Endpoint host) {
    NetworkSettings network = networkOf(setting);
    return network != null
        && network.commands().stream()
            .flatMap(command -> command.hosts().stream())
            .anyMatch(taught -> taught.host().equals(host.host()));
  }

  /** Returns null if the value has a mistake, for which {@code trust} would refuse the file. */
  private @Nullable NetworkSettings networkOf(Setting setting) {
    try {
      return NetworkSettings.of(policyContext.settings().only(List.of(setting)));
    } catch (SettingsException mistake) {
      return null;
    }
  }
}
