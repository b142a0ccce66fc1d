package dev.hostgate.network.credentials;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.net.HostAndPort;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.settings.CredentialSettings;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts the credentials that one host is lent into the headers of requests to it. */
final class HostCredentials {
  private static final String BASIC = "Basic ";

  /** A server could resolve a path with these to a different one than it appears to be. */
  private static final Pattern AMBIGUOUS_PATH =
      Pattern.compile("(?i)[^?]*((/|%2f)(\\.|%2e){1,2}([/?;]|%2f|$)|\\\\|%5c|#).*");

  /**
   * A short password such as "git" can occur in these headers by chance, and a client needs them
   * intact.
   */
  private static final Pattern DESCRIBES_BODY =
      Pattern.compile("(?i)content-(type|encoding|range)|transfer-encoding|connection|upgrade");

  /** The headers of a request, whatever version of HTTP it has. */
  interface Headers {
    /** Returns the values of a header whose name is given in lower case. */
    List<String> all(String name);

    void set(String name, String value);

    /** Gives each header the value that the function makes of its name and value. */
    void replaceAll(BinaryOperator<String> change);
  }

  private final Endpoint target;
  private final List<Credential> credentials;
  private final LendingLog log;
  private final SecretForms forms = new SecretForms();

  HostCredentials(Endpoint target, List<Credential> credentials, LendingLog log) {
    this.target = target;
    this.credentials = credentials;
    this.log = log;
    for (Credential credential : credentials) {
      credential.placeholders().forEach(forms::addSecret);
      String header = credential.authorization();
      if (header != null && header.startsWith(BASIC)) {
        forms.addLogin(header.substring(BASIC.length()));
      }
    }
  }

  Endpoint target() {
    return target;
  }

  LendingLog log() {
    return log;
  }

  /** Returns the forms in which a reply may have one of the secrets. */
  SecretForms forms() {
    return forms;
  }

  /**
   * Edits a request's headers, and returns the credential that it has got, if any.
   *
   * @param authorities each host that the request names, with its port if it has one
   */
  @Nullable Credential lendTo(
      String method, String path, List<String> authorities, Headers headers) {
    // A reply is searched for the secrets, and so must be neither compressed nor masked.
    headers.set("accept-encoding", "identity");
    if (authorities.isEmpty()
        || !authorities.stream().allMatch(this::isTarget)
        || !path.startsWith("/")
        || AMBIGUOUS_PATH.matcher(path).matches()) {
      log.withheld(target);
      return null;
    }
    Credential.Request request = new Credential.Request(method, path);
    List<Credential> fitting = credentials.stream().filter(one -> one.isFor(request)).toList();
    List<Credential> used = new ArrayList<>();
    for (Credential credential : fitting) {
      if (credential.placeholders().values().stream().anyMatch(path::contains)) {
        log.inUrl(target, credential);
      }
      headers.replaceAll(
          (name, value) -> {
            String real = withSecrets(credential, value);
            if (!real.equals(value)) {
              used.add(credential);
            }
            return real;
          });
    }
    for (Credential credential : fitting) {
      String header = credential.authorization();
      if (header != null
          && credential.isSentUnasked()
          && used.isEmpty()
          && headers.all("authorization").isEmpty()) {
        headers.set("authorization", asSent(header));
        used.add(credential);
      }
    }
    used.forEach(credential -> log.used(target, credential.name()));
    return Iterables.getFirst(used, null);
  }

  /** Returns the value of a reply's header with the secrets replaced. */
  String withoutSecrets(String name, String value) {
    String clean =
        Ascii.equalsIgnoreCase(name, "content-length")
            ? value
            : forms.withoutSecrets(value, !DESCRIBES_BODY.matcher(name).matches());
    if (!clean.equals(value)) {
      log.echoed(target);
    }
    return clean;
  }

  private boolean isTarget(String authority) {
    try {
      HostAndPort named = HostAndPort.fromString(authority);
      String host = HostNames.normalise(named.getHost());
      return host != null
          && CredentialSettings.isSameHost(host, target.host())
          && (!named.hasPort() || Objects.equals(named.getPort(), target.port()));
    } catch (IllegalArgumentException malformed) {
      return false;
    }
  }

  private String withSecrets(Credential credential, String value) {
    String login = decodedLogin(value);
    String before = login == null ? value : login;
    String after = before;
    for (Map.Entry<String, String> secret : credential.placeholders().entrySet()) {
      after = after.replace(secret.getValue(), asSent(secret.getKey()));
    }
    if (login == null || after.equals(before)) {
      return login == null ? after : value;
    }
    String encoded = Base64.getEncoder().encodeToString(after.getBytes(ISO_8859_1));
    forms.addLogin(encoded, value.substring(BASIC.length()).strip());
    return BASIC + encoded;
  }

  private static @Nullable String decodedLogin(String value) {
    try {
      return value.regionMatches(true, 0, BASIC, 0, BASIC.length())
          ? new String(
              Base64.getDecoder().decode(value.substring(BASIC.length()).strip()), ISO_8859_1)
          : null;
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }

  /** Converts text to Netty's form of a header, which has one character for each byte. */
  static String asSent(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
