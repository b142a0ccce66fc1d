package dev.hostgate.network.credentials.source;

import dev.hostgate.net.Endpoint;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.value.PartialString;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The logins in .pypirc and in twine's variables. */
final class TwineRepositories implements CredentialSource {
  static final String PYPI = "https://upload.pypi.org/legacy/";

  /** The user's name that goes with an API token. */
  static final String TOKEN_USER = "__token__";

  private static final Map<String, String> BUILT_IN =
      Map.of("pypi", PYPI, "testpypi", "https://test.pypi.org/legacy/");

  private final UserFiles user;
  private final Path file;

  TwineRepositories(UserFiles user) {
    this.user = user;
    file = user.home().resolve(".pypirc");
  }

  @Override
  public List<FoundCredential> find(Endpoint target) {
    IniFile ini = IniFile.parse(user.text(file));
    List<FoundCredential> found = new ArrayList<>();
    // The variables belong to the repository that twine takes when a command names none.
    String chosen = user.variables().getOrDefault("TWINE_REPOSITORY", "pypi");
    String given = user.variable("TWINE_REPOSITORY_URL");
    String login = user.variable("TWINE_USERNAME");
    if (RegistryUrl.parse(given.isEmpty() ? urlOf(ini, chosen) : given).isOn(target)) {
      add(
          found,
          "$TWINE_PASSWORD",
          login.isEmpty() ? value(ini, chosen, "username") : login,
          user.variable("TWINE_PASSWORD"));
    }
    for (String name : ini.sectionNames()) {
      if (RegistryUrl.parse(urlOf(ini, name)).isOn(target)) {
        add(found, user.name(file), value(ini, name, "username"), value(ini, name, "password"));
      }
    }
    return found;
  }

  private static void add(
      List<FoundCredential> found, String source, String login, String password) {
    if (!password.isEmpty()) {
      found.add(
          FoundCredential.login(source, login.isEmpty() ? TOKEN_USER : login, password)
              .withLoginIn("TWINE"));
    }
  }

  private static String urlOf(IniFile ini, String name) {
    String own = value(ini, name, "repository");
    return own.isEmpty() ? BUILT_IN.getOrDefault(name, name) : own;
  }

  private static String value(IniFile ini, String section, String key) {
    return ini.section(section).getOrDefault(key, PartialString.EMPTY).chars();
  }

  @Override
  public List<Path> authorities() {
    IniFile ini = IniFile.parse(user.text(file));
    List<String> names = new ArrayList<>(List.of(user.variable("TWINE_CERT")));
    ini.sectionNames().forEach(name -> names.add(value(ini, name, "ca-cert")));
    return user.files(names);
  }

  @Override
  public List<String> authorityVariables() {
    return List.of("TWINE_CERT");
  }
}
