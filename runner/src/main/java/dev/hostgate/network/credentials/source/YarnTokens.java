package dev.hostgate.network.credentials.source;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.credentials.PlaceholderLogin;
import dev.hostgate.registry.Registry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registries' credentials in the user's .yarnrc.yml, that of Yarn 2 and later. */
final class YarnTokens implements CredentialSource {
  private static final String TOKEN = "YARN_NPM_AUTH_TOKEN";
  private static final String IDENT = "YARN_NPM_AUTH_IDENT";

  /** Yarn 4's key and variable, and those of earlier versions. Each rejects the other's. */
  private static final Map<String, String> AUTHORITY_KEYS =
      Map.of("httpsCaFilePath", "YARN_HTTPS_CA_FILE_PATH", "caFilePath", "YARN_CA_FILE_PATH");

  private final UserFiles user;
  private final Path file;

  YarnTokens(UserFiles user) {
    this.user = user;
    file = user.home().resolve(".yarnrc.yml");
  }

  @Override
  public List<FoundCredential> find(Endpoint target) {
    DocumentNode settings = user.data(file, DocumentFormat.YAML);
    String main =
        firstOf(
            user.variable("YARN_NPM_REGISTRY_SERVER"),
            text(settings, "npmRegistryServer"),
            Registry.YARN.index());
    List<FoundCredential> found = new ArrayList<>();
    settings
        .get("npmRegistries")
        .entries()
        .forEach(
            (url, own) ->
                add(found, inFile(own), target, url.startsWith("//") ? "https:" + url : url));
    for (DocumentNode scope : settings.get("npmScopes").entries().values()) {
      // A scope does not inherit the main registry.
      String registry = firstOf(text(scope, "npmRegistryServer"), Registry.YARN.index());
      add(found, inFile(scope), target, registry, text(scope, "npmPublishRegistry"));
    }
    FoundCredential general = credential("$" + TOKEN, user.variable(TOKEN), "");
    general = general == null ? credential("$" + IDENT, "", user.variable(IDENT)) : general;
    general = general == null ? inFile(settings) : general;
    if (general != null) {
      PlaceholderLogin shown = general.login();
      FoundCredential announced =
          shown == null
              ? general.withPlaceholderIn(TOKEN)
              : general.withVariable(IDENT, shown.user() + ":" + shown.password());
      add(found, announced, target, main, text(settings, "npmPublishRegistry"));
    }
    return found;
  }

  private static void add(
      List<FoundCredential> found, @Nullable FoundCredential one, Endpoint target, String... urls) {
    for (String text : urls) {
      RegistryUrl url = RegistryUrl.parse(text);
      if (one != null && url.isOn(target)) {
        found.add(one.onlyUnder(url));
      }
    }
  }

  private @Nullable FoundCredential inFile(DocumentNode settings) {
    return credential(
        user.name(file), text(settings, "npmAuthToken"), text(settings, "npmAuthIdent"));
  }

  private static @Nullable FoundCredential credential(String source, String token, String ident) {
    if (!token.isEmpty()) {
      return FoundCredential.token(source, "Bearer ", token);
    }
    String pair = ident.contains(":") ? ident : NpmTokens.decode(ident);
    return pair.isEmpty() ? null : NpmTokens.login(source, pair);
  }

  private String text(DocumentNode settings, String key) {
    return user.expandVariables(settings.get(key).textOr(""));
  }

  private static String firstOf(String... values) {
    return Stream.of(values).filter(value -> !value.isEmpty()).findFirst().orElse("");
  }

  /** Returns the file that each of the variables in use stands for. */
  private Map<String, String> authoritySettings() {
    DocumentNode settings = user.data(file, DocumentFormat.YAML);
    Map<String, String> files = new TreeMap<>();
    AUTHORITY_KEYS.forEach(
        (key, variable) ->
            files.put(variable, firstOf(user.variable(variable), text(settings, key))));
    files.values().removeIf(String::isEmpty);
    return files;
  }

  @Override
  public List<Path> authorities() {
    return user.files(
        authoritySettings().values().stream()
            .map(name -> name.matches("[/~].*") ? name : "~/" + name)
            .toList());
  }

  @Override
  public List<String> authorityVariables() {
    return List.copyOf(authoritySettings().keySet());
  }
}
