package dev.hostgate.settings;

import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;

/** What the user has chosen to lend. A project's file cannot change it. */
public record CredentialSettings(Settings settings) {
  /**
   * A host that a credential may go to.
   *
   * @param endpoint without a port, it stands for any
   */
  public record LentHost(Endpoint endpoint, SettingOrigin origin) {
    /** Throws if the text is not one host, with an optional port. */
    public static LentHost parse(String text, SettingOrigin origin) throws BadEntryException {
      Endpoint endpoint = EntrySyntax.parse(text, origin.toString()).endpoint();
      if (endpoint == null) {
        throw new BadEntryException(text, "is a pattern; name each host");
      }
      return new LentHost(endpoint, origin);
    }

    public boolean covers(Endpoint target) {
      return isSameHost(endpoint.host(), target.host())
          && (endpoint.port() == null || endpoint.port().equals(target.port()));
    }
  }

  /** A variable whose value may go to these hosts, and no others. */
  public record LentVariable(String name, List<LentHost> hosts) {
    /** Returns the value that the user has set, or else the agent. It is empty if there is none. */
    public String secretIn(Workspace workspace) {
      return workspace.valuesOf(name).stream()
          .map(String::strip)
          .filter(value -> !value.isEmpty())
          .findFirst()
          .orElse("");
    }
  }

  /** For ports, {@code localhost}, {@code 127.0.0.1} and {@code ::1} are one host. */
  public static boolean isSameHost(String one, String other) {
    List<String> loopback = List.of("localhost", "127.0.0.1", "::1");
    return one.equals(other) || (loopback.contains(one) && loopback.contains(other));
  }

  /** Returns the hosts for which commands may use what the user already has. */
  public List<LentHost> hosts() {
    return parse(settings.items(SettingKey.LENT_HOSTS));
  }

  public List<LentVariable> variables() {
    List<LentVariable> variables = new ArrayList<>();
    for (SettingValue item : settings.items(SettingKey.LENT_VARIABLES)) {
      variables.add(
          new LentVariable(item.get("name").text().strip(), parse(item.get("hosts").items())));
    }
    return variables;
  }

  /** Tells whether commits and tags may be signed with the user's key. */
  public boolean signing() {
    return settings.value(SettingKey.SIGNING).isTrue();
  }

  private static List<LentHost> parse(List<SettingValue> items) {
    return items.stream().map(item -> hostOf(item.text(), item.origin())).toList();
  }

  /** Takes an item of a file that has been loaded. */
  public static LentHost hostOf(String item, SettingOrigin origin) {
    try {
      return LentHost.parse(item, origin);
    } catch (BadEntryException e) {
      throw new IllegalStateException("the schema has let a bad host pass", e);
    }
  }
}
