package dev.hostgate.redaction;

import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The locations where tools keep credentials, as files.json lists them. */
final class KnownCredentialFiles {
  private static final Map<String, String> XDG_DEFAULTS =
      Map.of(
          "XDG_CONFIG_HOME", "/.config",
          "XDG_DATA_HOME", "/.local/share",
          "XDG_CACHE_HOME", "/.cache");

  static final List<CredentialLocation> ALL = load();

  /**
   * One file or folder with credentials.
   *
   * @param variable where the path starts; null for the home folder
   * @param list whether the variable holds several paths
   * @param suffix empty, or the rest of the path from its slash
   * @param redaction null if there is no redacted copy
   */
  record CredentialLocation(
      String tool,
      @Nullable String variable,
      boolean list,
      String suffix,
      @Nullable RedactionRule redaction) {}

  private KnownCredentialFiles() {}

  private static List<CredentialLocation> load() {
    List<CredentialLocation> locations = new ArrayList<>();
    for (DocumentNode entry :
        JsonReader.resource(KnownCredentialFiles.class, "files.json").items()) {
      String tool = entry.textOf("of");
      String format = entry.get("format").text();
      List<String> keep = new ArrayList<>();
      for (DocumentNode keys : entry.get("keep").items()) {
        keep.addAll(Splitter.on(' ').splitToList(keys.textOr("")));
      }
      RedactionRule redaction = format == null ? null : new RedactionRule(format, keep);
      for (DocumentNode item : entry.get("paths").items()) {
        String path = item.textOr("");
        String start = StringUtils.substringBefore(path, '/');
        String suffix = path.substring(start.length());
        String variable = start.equals("~") ? null : StringUtils.strip(start, "$:");
        if (variable != null && XDG_DEFAULTS.containsKey(variable)) {
          locations.add(
              new CredentialLocation(
                  tool, null, false, XDG_DEFAULTS.get(variable) + suffix, redaction));
        }
        locations.add(
            new CredentialLocation(tool, variable, start.endsWith(":"), suffix, redaction));
      }
    }
    return List.copyOf(locations);
  }
}
