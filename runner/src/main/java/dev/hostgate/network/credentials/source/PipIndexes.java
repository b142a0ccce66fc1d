package dev.hostgate.network.credentials.source;

import com.google.common.base.Ascii;
import dev.hostgate.net.Endpoint;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.value.PartialString;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.BiConsumer;

/** The logins in the URLs of the indexes that the user has set up for pip. */
final class PipIndexes implements CredentialSource {
  private static final List<String> KEYS = List.of("index-url", "extra-index-url", "find-links");

  private final UserFiles user;

  PipIndexes(UserFiles user) {
    this.user = user;
  }

  /**
   * Calls {@code each} with the source and value of every setting of a key, the strongest first.
   */
  private void forEach(List<String> keys, BiConsumer<String, String> each) {
    for (String key : keys) {
      String variable = "PIP_" + Ascii.toUpperCase(key).replace('-', '_');
      each.accept("$" + variable, user.variable(variable));
    }
    Path usual = user.configHome().resolve("pip/pip.conf");
    List<Path> files =
        List.of(
            user.pathIn("PIP_CONFIG_FILE", usual),
            user.home().resolve("Library/Application Support/pip/pip.conf"),
            usual,
            user.home().resolve(".pip/pip.conf"),
            Path.of("/etc/pip.conf"));
    for (Path file : new LinkedHashSet<>(files)) {
      IniFile ini = IniFile.parse(user.text(file));
      for (String section : ini.sectionNames()) {
        for (String key : keys) {
          each.accept(
              user.name(file), ini.section(section).getOrDefault(key, PartialString.EMPTY).chars());
        }
      }
    }
  }

  @Override
  public List<FoundCredential> find(Endpoint target) {
    List<FoundCredential> found = new ArrayList<>();
    forEach(KEYS, (source, urls) -> found.addAll(RegistryUrl.loginsIn(urls, source, target)));
    return found;
  }

  @Override
  public List<Path> authorities() {
    List<String> names = new ArrayList<>();
    forEach(List.of("cert"), (source, name) -> names.add(name));
    return user.files(names);
  }
}
