package dev.hostgate.network.credentials.source;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.Ports;
import dev.hostgate.network.credentials.UserPrograms;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** gh's token: from a variable, from hosts.yml, or from the system's keyring. */
final class GhSignIn implements CredentialSource {
  private static final Pattern CLOUD =
      Pattern.compile("(?:(?:api|uploads|gist)\\.)?(github\\.com|[^.]+\\.ghe\\.com)");

  private record Token(String source, String value) {
    @Override
    public String toString() {
      return source;
    }
  }

  private final UserFiles user;
  private final @Nullable HelperPrograms programs;
  private final Map<String, List<FoundCredential>> byAccount = new HashMap<>();

  /** Without {@code programs} the keyring is not asked. */
  GhSignIn(UserFiles user, @Nullable HelperPrograms programs) {
    this.user = user;
    this.programs = programs;
  }

  /** Returns the host that one signs in to for a server, as github.com is for api.github.com. */
  static String accountOf(String server) {
    Matcher cloud = CLOUD.matcher(server);
    return cloud.matches() ? cloud.group(1) : server;
  }

  /** Returns the variables that gh takes a server's token from, the strongest first. */
  static List<String> variablesOf(String server) {
    return CLOUD.matcher(server).matches()
        ? List.of("GH_TOKEN", "GITHUB_TOKEN")
        : List.of("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN");
  }

  /** Returns the token as the API takes it, and then as git sends it. */
  @Override
  public List<FoundCredential> find(Endpoint target) {
    Integer port = target.port();
    if (port != null && !port.equals(Ports.ofScheme("https"))) {
      return List.of();
    }
    // A host's servers share one placeholder, since there is one variable for them.
    return byAccount.computeIfAbsent(accountOf(target.host()), this::forms);
  }

  private List<FoundCredential> forms(String account) {
    Token token = token(account);
    if (token == null) {
      return List.of();
    }
    return List.of(
        FoundCredential.token(token.source(), "token ", token.value())
            .withPlaceholderIn(variablesOf(account).get(0)),
        FoundCredential.login(token.source(), "x-access-token", token.value()));
  }

  private @Nullable Token token(String account) {
    Path file = user.pathIn("GH_CONFIG_DIR", user.configHome().resolve("gh")).resolve("hosts.yml");
    DocumentNode login = user.data(file, DocumentFormat.YAML).get(account);
    // gh would send a variable to any host that it is pointed at.
    boolean known =
        account.equals("github.com")
            || login.isPresent()
            || Ascii.equalsIgnoreCase(account, user.variable("GH_HOST"));
    for (String name : known ? variablesOf(account) : List.<String>of()) {
      if (!user.variable(name).isEmpty()) {
        return new Token("$" + name, user.variable(name));
      }
    }
    String stored = login.get("oauth_token").textOr("").strip();
    if (!stored.isEmpty()) {
      return new Token(user.name(file), stored);
    }
    return login.isPresent() ? fromKeyring(account) : null;
  }

  private @Nullable Token fromKeyring(String account) {
    UserPrograms.Result answer =
        programs == null
            ? null
            : programs.run("gh auth token", "", "gh", "auth", "token", "--hostname", account);
    if (answer == null) {
      return null;
    }
    if (!answer.succeeded() || !answer.out().strip().matches("\\S+")) {
      user.fault(
          "gh has no token for %1$s, or its keyring is locked. Outside the sandbox, run: gh auth status --hostname %1$s"
              .formatted(account));
      return null;
    }
    return new Token("gh's keyring", answer.out().strip());
  }
}
