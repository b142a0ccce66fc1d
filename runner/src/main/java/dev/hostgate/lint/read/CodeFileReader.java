package dev.hostgate.lint.read;

import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.value.ShellQuoting;
import dev.hostgate.value.Snippet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Starts a script that is not for a shell, as a skill's reader would. */
final class CodeFileReader {
  private static final Map<String, String> INTERPRETERS =
      Map.of(
          "py", "python3", "js", "node", "mjs", "node", "cjs", "node", "ts", "tsx", "mts", "tsx",
          "rb", "ruby");

  private CodeFileReader() {}

  static Set<String> extensions() {
    return INTERPRETERS.keySet();
  }

  static void read(AutomationFile document) {
    String interpreter = INTERPRETERS.get(StringUtils.substringAfterLast(document.path(), '.'));
    if (interpreter != null) {
      String command =
          interpreter + " " + ShellQuoting.quote(AutomationFile.ROOT + "/" + document.path());
      document.add(EmbeddedScript.isolated("", Snippet.at(command + " \"$@\"", 0)));
    }
  }
}
