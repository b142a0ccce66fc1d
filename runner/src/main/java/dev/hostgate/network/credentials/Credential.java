package dev.hostgate.network.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.redaction.SecretPlaceholders;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One secret of the user's for one host, and how it is sent over HTTP. It is immutable. */
public final class Credential {
  /**
   * The parts of a request that decide whether it gets the credential.
   *
   * @param path the path with its query, as it was sent
   */
  public record Request(String method, String path) {}

  /** A user name of this length is assumed to be a token, unless it is made of words. */
  private static final int TOKEN_LENGTH = 20;

  private static final Pattern NAME =
      Pattern.compile(
          "(?:(?:(?:[A-Z][a-z]{2,15})++|[a-z]{1,16}+\\d{0,4}+|\\d{1,12}+)(?:[-_.+$]|$))++");

  /** The dummy passwords that accompany a token. They are common in replies, and are not secret. */
  private static final Set<String> DUMMY_PASSWORDS = Set.of("x", "X", "x-oauth-basic", "api_token");

  private final String name;
  private final @Nullable String authorization;
  private final Map<String, String> placeholders;
  private final Predicate<Request> scope;
  private final boolean sentUnasked;

  private Credential(
      String name,
      @Nullable String authorization,
      Map<String, String> placeholders,
      Predicate<Request> scope) {
    this(name, authorization, placeholders, scope, authorization != null);
  }

  private Credential(
      String name,
      @Nullable String authorization,
      Map<String, String> placeholders,
      Predicate<Request> scope,
      boolean sentUnasked) {
    this.sentUnasked = sentUnasked;
    this.name = name;
    this.authorization = authorization;
    this.placeholders = placeholders;
    this.scope = scope;
  }

  /**
   * Returns a credential that is sent as {@code Authorization: PREFIX TOKEN}.
   *
   * @param name where it comes from, for the log, as in "~/.npmrc"
   * @param prefix such as "Bearer ", or empty
   */
  public static Credential token(String name, String prefix, String token) {
    return new Credential(
        name, prefix + token, Map.of(token, SecretPlaceholders.of(token)), any -> true);
  }

  /** Returns a credential that is sent by Basic authentication. Either part may be empty. */
  public static Credential login(String name, String user, String password) {
    Map<String, String> placeholders = new LinkedHashMap<>();
    boolean userIsToken =
        !user.isEmpty()
            && !user.contains("@")
            && (password.isEmpty()
                || (user.length() >= TOKEN_LENGTH && !NAME.matcher(user).matches()));
    if (!password.isEmpty() && !(userIsToken && DUMMY_PASSWORDS.contains(password))) {
      placeholders.put(password, SecretPlaceholders.of(password));
    }
    if (userIsToken) {
      placeholders.put(user, SecretPlaceholders.of(user));
    }
    String encoded = Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    return new Credential(name, "Basic " + encoded, placeholders, any -> true);
  }

  /** Returns a credential that is sent only where the command puts its placeholder. */
  public static Credential variable(String name, String secret, String placeholder) {
    return new Credential("$" + name, null, Map.of(secret, placeholder), any -> true);
  }

  /**
   * Returns a copy that is sent only with those requests, whether they have its placeholder or not.
   */
  public Credential onlyFor(Predicate<Request> requests) {
    return new Credential(name, authorization, placeholders, scope.and(requests), sentUnasked);
  }

  /**
   * Returns a copy for a client that has the placeholder, and decides by itself when to sign in.
   */
  public Credential onlyByPlaceholder() {
    return new Credential(name, authorization, placeholders, scope, false);
  }

  /** Tells whether a request that has no Authorization header gets it. */
  boolean isSentUnasked() {
    return sentUnasked;
  }

  public String name() {
    return name;
  }

  /**
   * Returns the placeholder for the token or password, for a tool that will not start without one.
   */
  public String placeholder() {
    return placeholders.values().stream().findFirst().orElse("");
  }

  /** Returns the header in which it is sent; null if the command chooses that. */
  public @Nullable String authorization() {
    return authorization;
  }

  /** Returns each secret in it, with its placeholder. */
  Map<String, String> placeholders() {
    return placeholders;
  }

  public boolean isFor(Request request) {
    return scope.test(request);
  }

  /** Leaves the secret out, so that it cannot reach a log. */
  @Override
  public String toString() {
    return name;
  }
}
