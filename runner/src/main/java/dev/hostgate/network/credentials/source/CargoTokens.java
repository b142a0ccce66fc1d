package dev.hostgate.network.credentials.source;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Endpoint;
import dev.hostgate.registry.Registry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** cargo's tokens, each for the host that the user's own configuration gives its registry. */
final class CargoTokens implements CredentialSource {
  private static final String SPARSE = "sparse+";
  private static final Pattern VARIABLE = Pattern.compile("CARGO_REGISTRIES_(\\w+)_TOKEN");

  private record Setting(String source, String value) {
    @Override
    public String toString() {
      return source;
    }
  }

  private final UserFiles user;
  private final Path home;
  private @Nullable Map<Path, DocumentNode> files;

  CargoTokens(UserFiles user) {
    this.user = user;
    home = user.pathIn("CARGO_HOME", user.home().resolve(".cargo"));
  }

  /** Returns the files, the strongest first. */
  private Map<Path, DocumentNode> files() {
    if (files == null) {
      files = new LinkedHashMap<>();
      for (String name : List.of("credentials", "config")) {
        // Where both are there, cargo takes the one without an ending.
        Path file = home.resolve(Files.exists(home.resolve(name)) ? name : name + ".toml");
        files.put(file, user.data(file, DocumentFormat.TOML));
      }
    }
    return files;
  }

  private static String variableOf(String... key) {
    return "CARGO_" + Ascii.toUpperCase(String.join("_", key)).replace('-', '_');
  }

  private Setting get(String... key) {
    String variable = variableOf(key);
    if (user.variable(variable).isEmpty()) {
      for (Map.Entry<Path, DocumentNode> file : files().entrySet()) {
        String value = file.getValue().get(key).text();
        if (value != null) {
          return new Setting(user.name(file.getKey()), value.strip());
        }
      }
    }
    return new Setting("$" + variable, user.variable(variable));
  }

  private Set<String> registries() {
    Map<String, String> byVariable = new TreeMap<>();
    for (DocumentNode file : files().values()) {
      file.get("registries")
          .entries()
          .keySet()
          .forEach(name -> byVariable.put(variableOf(name), name));
    }
    for (String variable : user.variables().keySet()) {
      Matcher name = VARIABLE.matcher(variable);
      if (name.matches()) {
        byVariable.putIfAbsent(variableOf(name.group(1)), Ascii.toLowerCase(name.group(1)));
      }
    }
    return new TreeSet<>(byVariable.values());
  }

  @Override
  public List<FoundCredential> find(Endpoint target) {
    List<FoundCredential> found = new ArrayList<>();
    add(found, target, Registry.CRATES_API.index(), "registry", "token");
    for (String name : registries()) {
      String index = get("registries", name, "index").value();
      // The host of an index in git is a forge, which the token is not meant for.
      if (index.startsWith(SPARSE)) {
        add(found, target, index.substring(SPARSE.length()), "registries", name, "token");
      }
    }
    return found;
  }

  private void add(List<FoundCredential> found, Endpoint target, String index, String... key) {
    RegistryUrl url = RegistryUrl.parse(index);
    Setting token = get(key);
    if (url.isOn(target) && !token.value().isEmpty()) {
      found.addAll(
          FoundCredential.token(token.source(), "", token.value())
              .withPlaceholderIn(variableOf(key))
              .preferredUnder(url));
    }
  }

  @Override
  public List<String> unbound() {
    return registries().stream()
        .filter(name -> !get("registries", name, "token").value().isEmpty())
        .filter(name -> !get("registries", name, "index").value().startsWith(SPARSE))
        .map(
            name ->
                "%s has no sparse index for the registry %s"
                    .formatted(user.name(home.resolve("config.toml")), name))
        .toList();
  }

  @Override
  public List<Path> authorities() {
    String name = get("http", "cainfo").value();
    // A relative path starts at the folder above that of the file.
    return user.files(name.isEmpty() ? List.of() : List.of(home.resolveSibling(name).toString()));
  }
}
