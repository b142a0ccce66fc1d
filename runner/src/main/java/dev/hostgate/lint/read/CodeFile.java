package dev.hostgate.lint.read;

import dev.hostgate.text.Snippet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Starts a script that is not for a shell, as a skill's reader would. */
final class CodeFile {
  private static final Map<String, String> INTERPRETERS =
      Map.of(
          "py", "python3", "js", "node", "mjs", "node", "cjs", "node", "ts", "tsx", "mts", "tsx",
          "rb", "ruby");

  private CodeFile() {}

  static Set<String> extensions() {
    return INTERPRETERS.keySet();
  }

  static void read(Document document) {
    String interpreter = INTERPRETERS.get(StringUtils.substringAfterLast(document.path(), '.'));
    if (interpreter != null) {
      String command = interpreter + " " + Shells.quote(Document.ROOT + "/" + document.path());
      document.add(Piece.isolated("", Snippet.at(command + " \"$@\"", 0)));
    }
  }
}
