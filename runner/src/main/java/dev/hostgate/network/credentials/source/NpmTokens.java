package dev.hostgate.network.credentials.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.credentials.PlaceholderLogin;
import dev.hostgate.tool.javascript.Npmrc;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The registries' credentials in the user's .npmrc, which pnpm, Yarn 1 and Bun read too. */
final class NpmTokens implements CredentialSource {
  private static final String VARIABLE = "npm_config_";
  private static final Pattern KEY = Pattern.compile("(//.+):(_authToken|_auth|_password)");

  private final UserFiles user;

  NpmTokens(UserFiles user) {
    this.user = user;
  }

  /** Returns the settings by where they come from, the strongest first. */
  private Map<String, Map<String, String>> layers() {
    Map<String, String> variables = new TreeMap<>();
    user.variables()
        .forEach(
            (name, value) -> {
              if (Ascii.toLowerCase(name).startsWith(VARIABLE + "//")) {
                variables.put(name.substring(VARIABLE.length()), value.strip());
              }
            });
    Map<String, Map<String, String>> layers = new LinkedHashMap<>();
    layers.put("$" + VARIABLE + "*", variables);
    Path own =
        user.pathIn(
            "npm_config_userconfig",
            user.pathIn("NPM_CONFIG_USERCONFIG", user.home().resolve(".npmrc")));
    Path pnpm = user.configHome().resolve("pnpm");
    for (Path file : List.of(own, pnpm.resolve("auth.ini"), pnpm.resolve("rc"))) {
      Map<String, String> settings = new LinkedHashMap<>();
      for (Npmrc.NpmrcLine line : Npmrc.lines(user.text(file))) {
        settings.put(user.expandVariables(line.key()), user.expandVariables(line.value()));
      }
      layers.put(user.name(file), settings);
    }
    return layers;
  }

  @Override
  public List<FoundCredential> find(Endpoint target) {
    List<FoundCredential> found = new ArrayList<>();
    for (Map.Entry<String, Map<String, String>> layer : layers().entrySet()) {
      Map<String, String> settings = layer.getValue();
      settings.forEach(
          (key, value) -> {
            Matcher scoped = KEY.matcher(key);
            if (scoped.matches() && !value.isEmpty()) {
              addScoped(found, layer.getKey(), scoped.group(1), scoped.group(2), settings, target);
            } else if (key.equals("registry") || key.endsWith(":registry")) {
              addInUrl(found, layer.getKey(), value, target);
            }
          });
    }
    for (String name : List.of("npm_config_registry", "NPM_CONFIG_REGISTRY")) {
      addInUrl(found, "$" + name, user.variable(name), target);
    }
    return found;
  }

  private static void addInUrl(
      List<FoundCredential> found, String source, String text, Endpoint target) {
    RegistryUrl url = RegistryUrl.parse(text);
    FoundCredential login = url.isOn(target) ? url.login(source) : null;
    if (login != null) {
      found.add(login.onlyUnder(url));
    }
  }

  /**
   * Adds the scoped credentials. npm refuses to publish without one under the registry's own key.
   */
  private static void addScoped(
      List<FoundCredential> found,
      String source,
      String registry,
      String kind,
      Map<String, String> settings,
      Endpoint target) {
    RegistryUrl url = RegistryUrl.parse("https:" + registry);
    if (!url.isOn(target)) {
      return;
    }
    String value = settings.getOrDefault(registry + ":" + kind, "");
    if (kind.equals("_authToken")) {
      found.add(
          FoundCredential.token(source, "Bearer ", value)
              .withPlaceholderIn(VARIABLE + registry + ":_authToken")
              .onlyUnder(url));
      return;
    }
    String decoded = decode(value);
    String pair =
        kind.equals("_auth")
            ? decoded
            : settings.getOrDefault(registry + ":username", "") + ":" + decoded;
    if (!decoded.isEmpty() && settings.getOrDefault(registry + ":_authToken", "").isEmpty()) {
      FoundCredential login = login(source, pair);
      PlaceholderLogin shown = requireNonNull(login.login());
      String encoded =
          Base64.getEncoder()
              .encodeToString((shown.user() + ":" + shown.password()).getBytes(UTF_8));
      found.add(login.withVariable(VARIABLE + registry + ":_auth", encoded).onlyUnder(url));
    }
  }

  /** Takes {@code user:password}. */
  static FoundCredential login(String source, String pair) {
    return FoundCredential.login(
        source, StringUtils.substringBefore(pair, ':'), StringUtils.substringAfter(pair, ':'));
  }

  /** Returns nothing for text that is not Base64. */
  static String decode(String text) {
    try {
      return new String(Base64.getMimeDecoder().decode(text), UTF_8);
    } catch (IllegalArgumentException malformed) {
      return "";
    }
  }

  @Override
  public List<Path> authorities() {
    List<String> names = new ArrayList<>(List.of(user.variable("NPM_CONFIG_CAFILE")));
    layers().values().forEach(settings -> names.add(settings.getOrDefault("cafile", "")));
    return user.files(names);
  }

  @Override
  public List<String> authorityVariables() {
    return user.variable("NPM_CONFIG_CAFILE").isEmpty() ? List.of() : List.of("NPM_CONFIG_CAFILE");
  }
}
