package dev.hostgate.network.credentials.signing;

import com.google.common.base.Splitter;
import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import dev.hostgate.network.credentials.UserPrograms;
import dev.hostgate.policy.PolicyContext;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * The settings of git that are the user's or the system's, and that no sandboxed command can
 * change. git reads them in the working folder, so that {@code includeIf} counts.
 */
final class UserGitConfig {
  private static final String FILE = "file:";
  private static final int FIELDS = 3;

  private final Map<String, String> values = new HashMap<>();
  private final Path home;

  UserGitConfig(PolicyContext policyContext, KeyPrograms programs) throws UnusableKeyException {
    home = policyContext.hostgatePaths().home();
    ProcessBuilder list =
        programs
            .command(List.of("git", "config", "--list", "-z", "--show-scope", "--show-origin"))
            .directory(new File(policyContext.workspace().cwd()));
    UserPrograms.Result result = programs.run(list, KeyPrograms.SHORT_TIMEOUT);
    if (!result.succeeded()) {
      throw new UnusableKeyException("git cannot read its configuration: " + result.errorText());
    }
    List<String> fields = Splitter.on('\0').splitToList(result.out());
    for (int at = 0; at + FIELDS <= fields.size(); at += FIELDS) {
      String origin = fields.get(at + 1);
      if (List.of("system", "global").contains(fields.get(at))
          && origin.startsWith(FILE)
          && programs.isTrusted(Path.of(origin.substring(FILE.length())))) {
        String entry = fields.get(at + 2);
        values.put(
            StringUtils.substringBefore(entry, '\n').replace("gpg.openpgp.", "gpg."),
            StringUtils.substringAfter(entry, '\n'));
      }
    }
  }

  /** {@code key} is in lower case. */
  String get(String key, String otherwise) {
    return values.getOrDefault(key, otherwise);
  }

  /** The same for a setting that may be a path. */
  String path(String key, String otherwise) {
    String value = get(key, otherwise);
    return value.startsWith("~/") ? home + value.substring(1) : value;
  }

  Path home() {
    return home;
  }
}
