package dev.hostgate.network.credentials.source;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Endpoint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The logins in the user's uv.toml, in uv's variables, and in the file of {@code uv auth login}.
 */
final class UvIndexes implements CredentialSource {
  private static final List<String> URL_VARIABLES =
      List.of("UV_INDEX", "UV_DEFAULT_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL");
  private static final Pattern NAMED_URL = Pattern.compile("(?:([\\w.-]+)=)?(.*)");
  private static final Pattern PASSWORD = Pattern.compile("(UV_INDEX_\\w+)_PASSWORD");

  /** {@code name} and {@code publishUrl} may be empty. */
  private record Index(String source, String name, RegistryUrl url, String publishUrl) {
    String variablePrefix() {
      return "UV_INDEX_" + Ascii.toUpperCase(name).replaceAll("[^A-Z0-9]", "_");
    }
  }

  private final UserFiles user;
  private final Path file;

  UvIndexes(UserFiles user) {
    this.user = user;
    file = user.pathIn("UV_CONFIG_FILE", user.configHome().resolve("uv/uv.toml"));
  }

  private List<Index> indexes(DocumentNode settings) {
    List<Index> indexes = new ArrayList<>();
    for (String variable : URL_VARIABLES) {
      for (String word : StringUtils.split(user.variable(variable))) {
        Matcher named = NAMED_URL.matcher(word);
        if (named.matches()) {
          String name = requireNonNullElse(named.group(1), "");
          indexes.add(new Index("$" + variable, name, RegistryUrl.parse(named.group(2)), ""));
        }
      }
    }
    for (DocumentNode index : settings.get("index").items()) {
      indexes.add(
          new Index(
              user.name(file),
              index.get("name").textOr(""),
              RegistryUrl.parse(index.get("url").textOr("")),
              index.get("publish-url").textOr("")));
    }
    for (DocumentNode table : List.of(settings, settings.get("pip"))) {
      for (String key : List.of("index-url", "extra-index-url", "find-links")) {
        for (String url : table.get(key).texts()) {
          indexes.add(new Index(user.name(file), "", RegistryUrl.parse(url), ""));
        }
      }
    }
    return indexes;
  }

  @Override
  public List<FoundCredential> find(Endpoint target) {
    DocumentNode settings = user.data(file, DocumentFormat.TOML);
    List<FoundCredential> found = new ArrayList<>();
    for (Index index : indexes(settings)) {
      FoundCredential login = loginOf(index);
      for (RegistryUrl url : List.of(index.url(), RegistryUrl.parse(index.publishUrl()))) {
        if (login != null && url.isOn(target)) {
          found.addAll(login.preferredUnder(url));
        }
      }
    }
    addPublishing(found, settings, target);
    addStored(found, target);
    return found;
  }

  /** An index that is set to authenticate always wants a login before its first request. */
  private @Nullable FoundCredential loginOf(Index index) {
    String prefix = index.variablePrefix();
    String password = user.variable(prefix + "_PASSWORD");
    FoundCredential login =
        password.isEmpty()
            ? index.url().login(index.source())
            : FoundCredential.login(
                "$" + prefix + "_PASSWORD", user.variable(prefix + "_USERNAME"), password);
    return login == null || index.name().isEmpty() ? login : login.withLoginIn(prefix);
  }

  private void addPublishing(List<FoundCredential> found, DocumentNode settings, Endpoint target) {
    String usual = settings.get("publish-url").textOr(TwineRepositories.PYPI);
    RegistryUrl url = RegistryUrl.parse(user.variables().getOrDefault("UV_PUBLISH_URL", usual));
    String token = user.variable("UV_PUBLISH_TOKEN");
    String password = user.variable("UV_PUBLISH_PASSWORD");
    if (url.isOn(target) && !token.isEmpty()) {
      found.add(
          FoundCredential.login("$UV_PUBLISH_TOKEN", TwineRepositories.TOKEN_USER, token)
              .withPlaceholderIn("UV_PUBLISH_TOKEN")
              .onlyUnder(url));
    } else if (url.isOn(target) && !password.isEmpty()) {
      found.add(
          FoundCredential.login(
                  "$UV_PUBLISH_PASSWORD", user.variable("UV_PUBLISH_USERNAME"), password)
              .withLoginIn("UV_PUBLISH")
              .onlyUnder(url));
    }
  }

  private void addStored(List<FoundCredential> found, Endpoint target) {
    Path data = user.pathIn("XDG_DATA_HOME", user.home().resolve(".local/share"));
    Path store =
        user.pathIn("UV_CREDENTIALS_DIR", data.resolve("uv/credentials"))
            .resolve("credentials.toml");
    for (DocumentNode entry : user.data(store, DocumentFormat.TOML).get("credential").items()) {
      RegistryUrl url = RegistryUrl.parse(entry.get("service").textOr(""));
      String password = entry.get("password").textOr("");
      if (url.isOn(target) && !password.isEmpty()) {
        found.add(
            FoundCredential.login(user.name(store), entry.get("username").textOr(""), password)
                .onlyUnder(url));
      }
    }
  }

  @Override
  public List<String> unbound() {
    List<String> known =
        indexes(user.data(file, DocumentFormat.TOML)).stream().map(Index::variablePrefix).toList();
    return user.variables().keySet().stream()
        .map(PASSWORD::matcher)
        .filter(name -> name.matches() && !known.contains(name.group(1)))
        .map(name -> "%s has no index for $%s".formatted(user.name(file), name.group()))
        .sorted()
        .toList();
  }
}
