package dev.hostgate.network.credentials.source;

import static java.util.Objects.requireNonNull;

import dev.hostgate.network.credentials.Credential;
import dev.hostgate.network.credentials.ShownLogin;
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
record Found(
    Credential credential, @Nullable ShownLogin login, int rank, Map<String, String> variables) {
  static Found token(String source, String prefix, String token) {
    return new Found(Credential.token(source, prefix, token), null, 0, Map.of());
  }

  static Found login(String source, String user, String password) {
    Credential credential = Credential.login(source, user, password);
    return new Found(credential, ShownLogin.of(credential, user, password), 0, Map.of());
  }

  Found onlyFor(Predicate<Credential.Request> requests) {
    return new Found(credential.onlyFor(requests), login, rank, variables);
  }

  Found onlyByPlaceholder() {
    return new Found(credential.onlyByPlaceholder(), login, rank, variables);
  }

  Found ranked(int other) {
    return new Found(credential, login, other, variables);
  }

  /** Returns it for the paths under a registry's URL. The longest such URL wins. */
  Found onlyUnder(RegistryUrl url) {
    return onlyFor(url::contains).ranked(url.path().length());
  }

  /** Returns it for the whole host, on which an index may keep its files anywhere. */
  List<Found> preferredUnder(RegistryUrl url) {
    return List.of(onlyUnder(url), this);
  }

  Found withVariable(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(variables);
    more.put(name, value);
    return new Found(credential, login, rank, more);
  }

  Found withPlaceholderIn(String name) {
    return withVariable(name, credential.placeholder());
  }

  /** Sets {@code PREFIX_USERNAME} and {@code PREFIX_PASSWORD}. */
  Found withLoginIn(String prefix) {
    ShownLogin shown = requireNonNull(login);
    return withVariable(prefix + "_USERNAME", shown.user())
        .withVariable(prefix + "_PASSWORD", shown.password());
  }
}
