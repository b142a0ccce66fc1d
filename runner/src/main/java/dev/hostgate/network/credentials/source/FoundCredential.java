package dev.hostgate.network.credentials.source;

import static java.util.Objects.requireNonNull;

import dev.hostgate.network.credentials.Credential;
import dev.hostgate.network.credentials.PlaceholderLogin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A credential that the user has for some host.
 *
 * @param login what a command may see of it; null if it is a token
 * @param rank of several that fit a request, the highest is sent
 * @param variables the placeholders for a tool that will not start without a credential
 */
record FoundCredential(
    Credential credential,
    @Nullable PlaceholderLogin login,
    int rank,
    Map<String, String> variables) {
  static FoundCredential token(String source, String prefix, String token) {
    return new FoundCredential(Credential.token(source, prefix, token), null, 0, Map.of());
  }

  static FoundCredential login(String source, String user, String password) {
    Credential credential = Credential.login(source, user, password);
    return new FoundCredential(
        credential, PlaceholderLogin.of(credential, user, password), 0, Map.of());
  }

  FoundCredential onlyFor(Predicate<Credential.Request> requests) {
    return new FoundCredential(credential.onlyFor(requests), login, rank, variables);
  }

  FoundCredential onlyByPlaceholder() {
    return new FoundCredential(credential.onlyByPlaceholder(), login, rank, variables);
  }

  FoundCredential ranked(int other) {
    return new FoundCredential(credential, login, other, variables);
  }

  /** Returns a copy for the paths under a registry's URL. The longest such URL wins. */
  FoundCredential onlyUnder(RegistryUrl url) {
    return onlyFor(url::contains).ranked(url.path().length());
  }

  /** Returns a copy for the whole host, since an index may keep its files anywhere on it. */
  List<FoundCredential> preferredUnder(RegistryUrl url) {
    return List.of(onlyUnder(url), this);
  }

  FoundCredential withVariable(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(variables);
    more.put(name, value);
    return new FoundCredential(credential, login, rank, more);
  }

  FoundCredential withPlaceholderIn(String name) {
    return withVariable(name, credential.placeholder());
  }

  /** Sets {@code PREFIX_USERNAME} and {@code PREFIX_PASSWORD}. */
  FoundCredential withLoginIn(String prefix) {
    PlaceholderLogin shown = requireNonNull(login);
    return withVariable(prefix + "_USERNAME", shown.user())
        .withVariable(prefix + "_PASSWORD", shown.password());
  }
}
