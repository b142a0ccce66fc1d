package dev.hostgate.settings;

import dev.hostgate.policy.entry.EntrySyntax;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the settings mean for running a command. Whatever a layer may not set is already left out.
 * Lists hold the items of all layers, strongest first.
 */
public final class SandboxSettings {
  /** A value and where it was set, which is {@link SettingOrigin#DEFAULT} if nothing sets it. */
  public record Sourced<T>(T value, SettingOrigin origin) {}

  /**
   * A path or a glob as it was written, less the blanks around it.
   *
   * @param base the folder at which a relative one starts: the project whose file sets it, else the
   *     project in which the command runs
   * @param absolute the text with {@code ~} or the base in front. Neither is escaped for a glob.
   */
  public record PathRule(String text, Path base, String absolute, SettingOrigin origin) {}

  /** How the allow and deny lists are enforced. */
  public enum Mode {
    PREFLIGHT,
    /** Decides as {@link #PREFLIGHT} does, then limits a command to the hosts predicted for it. */
    EXACT,
    FILTER,
    MONITOR;

    /** Reads a value that the schema has accepted. */
    public static Mode of(SettingValue value) {
      return valueOf(value.text().strip().toUpperCase(Locale.ROOT));
    }

    /** Returns the name used in the settings. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Settings settings;
  private final HostgatePaths hostgatePaths;

  public SandboxSettings(Settings settings, HostgatePaths hostgatePaths) {
    this.settings = settings;
    this.hostgatePaths = hostgatePaths;
  }

  public Sourced<Boolean> enabled() {
    return flag(SettingKey.ENABLED);
  }

  public Sourced<Boolean> failIfUnavailable() {
    return flag(SettingKey.FAIL_IF_UNAVAILABLE);
  }

  public Sourced<Boolean> strictCwd() {
    return flag(SettingKey.STRICT_CWD);
  }

  public Sourced<Boolean> autoAllowBashIfSandboxed() {
    return flag(SettingKey.AUTO_ALLOW_BASH);
  }

  public Sourced<Boolean> allowUnsandboxedCommands() {
    return flag(SettingKey.ALLOW_UNSANDBOXED);
  }

  public List<Sourced<String>> excludedCommands() {
    return texts(SettingKey.EXCLUDED_COMMANDS);
  }

  /** Returns the program to use as bubblewrap, or null if it is to be looked for. */
  public @Nullable PathRule bwrapPath() {
    SettingValue value = settings.value(SettingKey.BWRAP_PATH);
    return value.text().isBlank() ? null : path(value);
  }

  public Sourced<Mode> mode() {
    SettingValue value = settings.value(SettingKey.MODE);
    return new Sourced<>(Mode.of(value), value.origin());
  }

  /**
   * Tells whether a project has replaced the user's mode {@code filter}. No command gets the
   * machine's network under that one, and so none may now.
   */
  public boolean projectReplacesFilter() {
    return mode().origin().layer() == SettingsLayer.PROJECT
        && settings.values(SettingKey.MODE).stream()
            .anyMatch(value -> Mode.of(value) == Mode.FILTER);
  }

  /** Returns {@code network.hold} as it is set. {@link #holdsConnections} gives its effect. */
  public Sourced<Boolean> hold() {
    return flag(SettingKey.HOLD);
  }

  /** Tells whether the sandbox checks each connection of a command whose network is on. */
  public boolean holdsConnections() {
    return hold().value() || mode().value() != Mode.PREFLIGHT;
  }

  public Sourced<Boolean> strict() {
    return flag(SettingKey.STRICT);
  }

  public Sourced<Boolean> askOnBlockedHost() {
    return flag(SettingKey.ASK_ON_BLOCKED_HOST);
  }

  public List<PathRule> allowUnixSockets() {
    return paths(SettingKey.ALLOW_UNIX_SOCKETS);
  }

  public List<Sourced<Integer>> exposePorts() {
    List<Sourced<Integer>> ports = new ArrayList<>();
    for (SettingValue port : settings.items(SettingKey.EXPOSE_PORTS)) {
      ports.add(new Sourced<>(Integer.valueOf(port.text()), port.origin()));
    }
    return ports;
  }

  public Sourced<Boolean> allowManagedDomainsOnly() {
    return flag(SettingKey.MANAGED_DOMAINS_ONLY);
  }

  public List<PathRule> allowWrite() {
    return paths(SettingKey.ALLOW_WRITE);
  }

  public List<PathRule> denyWrite() {
    return paths(SettingKey.DENY_WRITE);
  }

  public List<PathRule> allowRead() {
    return paths(SettingKey.ALLOW_READ);
  }

  public List<PathRule> denyRead() {
    return paths(SettingKey.DENY_READ);
  }

  /** Returns the projects whose own files give a {@code denyRead} or {@code denyWrite} entry. */
  public Set<Path> denyingProjects() {
    Set<Path> projects = new HashSet<>();
    for (List<PathRule> rules : List.of(denyRead(), denyWrite())) {
      for (PathRule rule : rules) {
        if (rule.origin().layer() == SettingsLayer.PROJECT) {
          projects.add(rule.base());
        }
      }
    }
    return projects;
  }

  public Sourced<Boolean> allowGitConfig() {
    return flag(SettingKey.ALLOW_GIT_CONFIG);
  }

  /** Returns {@code env.pass}. */
  public List<Sourced<String>> passedVariables() {
    return texts(SettingKey.PASS);
  }

  private Sourced<Boolean> flag(SettingKey key) {
    SettingValue value = settings.value(key);
    return new Sourced<>(value.isTrue(), value.origin());
  }

  private List<Sourced<String>> texts(SettingKey key) {
    List<Sourced<String>> texts = new ArrayList<>();
    for (SettingValue item : settings.items(key)) {
      texts.add(new Sourced<>(EntrySyntax.trim(item.text()), item.origin()));
    }
    return texts;
  }

  private List<PathRule> paths(SettingKey key) {
    List<PathRule> paths = new ArrayList<>();
    for (SettingValue item : settings.items(key)) {
      paths.add(path(item));
    }
    return paths;
  }

  private PathRule path(SettingValue value) {
    String text = EntrySyntax.trim(value.text());
    SettingOrigin origin = value.origin();
    Path base = hostgatePaths.project();
    if (origin.layer() == SettingsLayer.PROJECT) {
      Path folder = Objects.requireNonNull(Path.of(origin.source()).getParent());
      base = Objects.requireNonNull(folder.getParent());
    }
    boolean inHome = text.equals("~") || text.startsWith("~/");
    Path absolute = inHome ? Path.of(hostgatePaths.home() + text.substring(1)) : base.resolve(text);
    return new PathRule(text, base, absolute.normalize().toString(), origin);
  }
}
