package dev.hostgate.settings;

import dev.hostgate.document.DocumentNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every setting, with its place below {@code sandbox} and its type. */
public enum SettingKey {
  VERSION("version", Shape.NUMBER),
  ENABLED("enabled", Shape.SWITCH),
  FAIL_IF_UNAVAILABLE("failIfUnavailable", Shape.SWITCH),
  STRICT_CWD("strictCwd", Shape.SWITCH),
  AUTO_ALLOW_BASH("autoAllowBashIfSandboxed", Shape.SWITCH),
  ALLOW_UNSANDBOXED("allowUnsandboxedCommands", Shape.SWITCH),
  EXCLUDED_COMMANDS("excludedCommands", Shape.STRINGS),
  BWRAP_PATH("bwrapPath", Shape.PATH),
  MODE("network.mode", Shape.STRING),
  HOLD("network.hold", Shape.SWITCH),
  PRESETS("network.presets", Shape.STRINGS),
  ALLOWED_DOMAINS("network.allowedDomains", Shape.STRINGS),
  DENIED_DOMAINS("network.deniedDomains", Shape.STRINGS),
  COMMANDS("network.commands", Shape.COMMANDS),
  STRICT("network.strict", Shape.SWITCH),
  ASK_ON_BLOCKED_HOST("network.askOnBlockedHost", Shape.SWITCH),
  ALLOW_UNIX_SOCKETS("network.allowUnixSockets", Shape.STRINGS),
  EXPOSE_PORTS("network.exposePorts", Shape.PORTS),
  MANAGED_DOMAINS_ONLY("network.allowManagedDomainsOnly", Shape.SWITCH),
  ALLOW_WRITE("filesystem.allowWrite", Shape.STRINGS),
  DENY_WRITE("filesystem.denyWrite", Shape.STRINGS),
  ALLOW_READ("filesystem.allowRead", Shape.STRINGS),
  DENY_READ("filesystem.denyRead", Shape.STRINGS),
  ALLOW_GIT_CONFIG("filesystem.allowGitConfig", Shape.SWITCH),
  MANAGED_READ_PATHS_ONLY("filesystem.allowManagedReadPathsOnly", Shape.SWITCH),
  PASS("env.pass", Shape.STRINGS),
  LENT_HOSTS("credentials.hosts", Shape.STRINGS),
  LENT_VARIABLES("credentials.env", Shape.VARIABLES),
  SIGNING("credentials.signing", Shape.SWITCH),
  AGENTS("agents", Shape.AGENTS),
  /** The switch that opens the network. No file can set it. */
  OPEN("", Shape.SWITCH);

  /** What a key takes. */
  enum Shape {
    SWITCH,
    NUMBER,
    STRING,
    /** A string or null. */
    PATH,
    STRINGS,
    PORTS,
    /** A list of objects with {@code match} and {@code hosts}. */
    COMMANDS,
    /** A list of objects with {@code name} and {@code hosts}. */
    VARIABLES,
    /** An object that has, for each agent's name, one with {@code allowedDomains}. */
    AGENTS
  }

  private final String path;
  private final Shape shape;

  SettingKey(String path, Shape shape) {
    this.path = path.isEmpty() ? "" : "sandbox." + path;
    this.shape = shape;
  }

  /** Returns the key at a dotted path, or null. */
  static @Nullable SettingKey at(String path) {
    for (SettingKey key : values()) {
      if (key.path.equals(path)) {
        return key;
      }
    }
    return null;
  }

  /** Returns the dotted path in a file; empty for a switch that has none. */
  public String path() {
    return path;
  }

  Shape shape() {
    return shape;
  }

  /** Returns the path, or a description if there is none. */
  public String title() {
    return this == OPEN ? "the network switch" : path;
  }

  public boolean isList() {
    return defaultValue().node().type() == DocumentNode.Type.LIST;
  }

  /** Returns the value that holds where no layer sets one. */
  SettingValue defaultValue() {
    return switch (shape) {
      case SWITCH ->
          SettingValue.of(
              this == ENABLED || this == HOLD || this == ASK_ON_BLOCKED_HOST,
              SettingOrigin.DEFAULT);
      case NUMBER -> SettingValue.scalar(DocumentNode.Type.NUMBER, "1", SettingOrigin.DEFAULT);
      case STRING ->
          SettingValue.scalar(DocumentNode.Type.STRING, "preflight", SettingOrigin.DEFAULT);
      case PATH -> SettingValue.scalar(DocumentNode.Type.NULL, "", SettingOrigin.DEFAULT);
      case STRINGS, PORTS, COMMANDS, VARIABLES, AGENTS ->
          SettingValue.list(List.of(), SettingOrigin.DEFAULT);
    };
  }
}
