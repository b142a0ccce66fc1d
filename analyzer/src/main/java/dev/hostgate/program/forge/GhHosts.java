package dev.hostgate.program.forge;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.git.Checkout;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The hosts that gh is set up for, and the servers behind each. */
final class GhHosts {
  static final String GITHUB = "github.com";

  private final Call call;
  private final Data logins;

  GhHosts(Call call) {
    this.call = call;
    this.logins = configFolder(call).resolve("hosts.yml").readConfig(Format.YAML);
  }

  static FileRef configFolder(Call call) {
    return call.fileFromEnv("GH_CONFIG_DIR", call.configHome().resolve("gh"));
  }

  /** Returns the host for a command that names none and needs no repository. */
  Text byDefault() {
    Text named = call.firstEnv("GH_HOST");
    if (named != null) {
      return Forge.canonical(named);
    }
    List<Text> hosts = loggedIn();
    return hosts.size() == 1 ? hosts.get(0) : Text.of(GITHUB).from("gh's default host");
  }

  /** Returns the default host, and all that gh has a login for. */
  List<Text> all() {
    Set<Text> hosts = new LinkedHashSet<>(List.of(byDefault()));
    hosts.addAll(loggedIn());
    if (call.firstEnv("GH_TOKEN", "GITHUB_TOKEN") != null) {
      hosts.add(Text.of(GITHUB).from("a token in the environment"));
    }
    return List.copyOf(hosts);
  }

  private List<Text> loggedIn() {
    List<Text> hosts = new ArrayList<>();
    logins
        .entries()
        .forEach((host, login) -> hosts.add(Text.of(host).from("a login in " + login.origin())));
    return hosts;
  }

  /** Returns the host of the repository in the working folder. */
  List<Text> ofCheckout() {
    if (call.firstEnv("GH_HOST") != null) {
      return List.of(byDefault());
    }
    Set<Text> known = new LinkedHashSet<>(all());
    known.add(Text.of(GITHUB));
    List<Text> found = Forge.hostsOfRepository(call, List.copyOf(known));
    if (found.size() > 1) {
      return all();
    }
    // A lone login wins over the order of the remotes, if some remote is on it.
    Text preferred = byDefault();
    boolean wins =
        !preferred.is(GITHUB)
            && !found.contains(preferred)
            && Checkout.remotes(call).stream()
                .anyMatch(remote -> Url.parse(remote.url(), "ssh").host().equals(preferred));
    return wins ? List.of(preferred) : found;
  }

  /** Returns the host of {@code [HOST/]OWNER/REPO}, or of a URL. */
  Text ofRepository(Text repository, String step) {
    Text host = Forge.hostOfUrl(repository);
    List<Text> parts = repository.split('/');
    Text first = parts.get(0);
    boolean mayBeHost =
        !repository.isKnown() && (first.contains(".") || (!first.isKnown() && call.knowsMachine()));
    if (host == null && (parts.size() > 2 || mayBeHost)) {
      host = first;
    }
    return host == null ? byDefault() : Forge.canonical(host).from(step);
  }

  boolean prefersSsh(Text host) {
    Data protocol = logins.get(host.chars(), "git_protocol");
    if (protocol.textOr("").isEmpty()) {
      protocol =
          configFolder(call).resolve("config.yml").readConfig(Format.YAML).get("git_protocol");
    }
    return protocol.textOr("").equals("ssh");
  }

  /** Contacts one of a host's services. An Enterprise Server has them all under its own name. */
  void contact(String service, Text host) {
    boolean cloud = host.is(GITHUB) || host.endsWith(".ghe.com");
    Proxies.GO.fetch(call, cloud && !service.isEmpty() ? Text.of(service + ".").plus(host) : host);
  }
}
