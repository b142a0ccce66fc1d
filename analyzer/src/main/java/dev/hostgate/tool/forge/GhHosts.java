package dev.hostgate.tool.forge;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.git.repository.CurrentRepository;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The hosts that gh is set up for, and the servers behind each. */
final class GhHosts {
  static final String GITHUB = "github.com";

  private final ToolCall call;
  private final DocumentNode logins;

  GhHosts(ToolCall call) {
    this.call = call;
    this.logins = configFolder(call).resolve("hosts.yml").readConfig(DocumentFormat.YAML);
  }

  static FileRef configFolder(ToolCall call) {
    return call.fileFromEnv("GH_CONFIG_DIR", call.configHome().resolve("gh"));
  }

  /** Returns the host for a command that names none and needs no repository. */
  PartialString byDefault() {
    PartialString named = call.firstEnv("GH_HOST");
    if (named != null) {
      return ForgeClient.canonical(named);
    }
    List<PartialString> hosts = loggedIn();
    return hosts.size() == 1 ? hosts.get(0) : PartialString.of(GITHUB).from("gh's default host");
  }

  /** Returns the default host, and all that gh has a login for. */
  List<PartialString> all() {
    Set<PartialString> hosts = new LinkedHashSet<>(List.of(byDefault()));
    hosts.addAll(loggedIn());
    if (call.firstEnv("GH_TOKEN", "GITHUB_TOKEN") != null) {
      hosts.add(PartialString.of(GITHUB).from("a token in the environment"));
    }
    return List.copyOf(hosts);
  }

  private List<PartialString> loggedIn() {
    List<PartialString> hosts = new ArrayList<>();
    logins
        .entries()
        .forEach(
            (host, login) ->
                hosts.add(PartialString.of(host).from("a login in " + login.origin())));
    return hosts;
  }

  /** Returns the host of the repository in the working folder. */
  List<PartialString> ofCheckout() {
    if (call.firstEnv("GH_HOST") != null) {
      return List.of(byDefault());
    }
    Set<PartialString> known = new LinkedHashSet<>(all());
    known.add(PartialString.of(GITHUB));
    List<PartialString> found = ForgeClient.hostsOfRepository(call, List.copyOf(known));
    if (found.size() > 1) {
      return all();
    }
    // A lone login wins over the order of the remotes, if some remote is on it.
    PartialString preferred = byDefault();
    boolean wins =
        !preferred.is(GITHUB)
            && !found.contains(preferred)
            && CurrentRepository.remotes(call).stream()
                .anyMatch(remote -> Url.parse(remote.url(), "ssh").host().equals(preferred));
    return wins ? List.of(preferred) : found;
  }

  /** Returns the host of {@code [HOST/]OWNER/REPO}, or of a URL. */
  PartialString ofRepository(PartialString repository, String step) {
    PartialString host = ForgeClient.hostOfUrl(repository);
    List<PartialString> parts = repository.split('/');
    PartialString first = parts.get(0);
    boolean mayBeHost =
        !repository.isKnown() && (first.contains(".") || (!first.isKnown() && call.knowsMachine()));
    if (host == null && (parts.size() > 2 || mayBeHost)) {
      host = first;
    }
    return host == null ? byDefault() : ForgeClient.canonical(host).from(step);
  }

  boolean prefersSsh(PartialString host) {
    DocumentNode protocol = logins.get(host.chars(), "git_protocol");
    if (protocol.textOr("").isEmpty()) {
      protocol =
          configFolder(call)
              .resolve("config.yml")
              .readConfig(DocumentFormat.YAML)
              .get("git_protocol");
    }
    return protocol.textOr("").equals("ssh");
  }

  /** Contacts one of a host's services. An Enterprise Server has them all under its own name. */
  void contact(String service, PartialString host) {
    boolean cloud = host.is(GITHUB) || host.endsWith(".ghe.com");
    ProxySelection.GO.fetch(
        call, cloud && !service.isEmpty() ? PartialString.of(service + ".").plus(host) : host);
  }
}
