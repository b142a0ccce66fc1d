package dev.hostgate.lint.read;

import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.value.ShellQuoting;
import dev.hostgate.value.Snippet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Starts a script that is not for a shell, as an agent that follows a skill would. */
final class CodeFileReader {
  private static final Map<String, String> INTERPRETERS =
      Map.of(
          "py", "python3", "js", "node", "mjs", "node", "cjs", "node", "ts", "tsx", "mts", "tsx",
          "rb", "ruby");

  private CodeFileReader() {}

  static Set<String> extensions() {
    return INTERPRETERS.keySet();
  }

  static void read(AutomationFile automation) {
    String interpreter = INTERPRETERS.get(StringUtils.substringAfterLast(automation.path(), '.'));
    if (interpreter != null) {
      String command =
          interpreter + " " + ShellQuoting.quote(AutomationFile.ROOT + "/" + automation.path());
      automation.add(EmbeddedScript.isolated("", Snippet.at(command + " \"$@\"", 0)));
    }
  }
}
