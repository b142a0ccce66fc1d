package dev.hostgate.lint.read;

import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.value.Snippet;
import java.util.regex.Pattern;

/** Reads a shell script. Bash stops at a syntax error, but to zsh or ksh it may be none. */
final class ShellScriptReader {
  private static final int MAX_ERRORS = 100;

  /** How many characters of one file are parsed again to get past its errors. */
  private static final int MAX_PARSED = 8 << 20;

  private static final Pattern OTHER_SHEBANG = Pattern.compile("#![^\\n]*\\b(?:z|m?k)sh");

  private ShellScriptReader() {}

  static void read(AutomationFile automation) {
    automation.add(EmbeddedScript.isolated("", automation.whole()));
    String path = automation.path();
    if (path.endsWith(".zsh")
        || path.endsWith(".ksh")
        || OTHER_SHEBANG.matcher(automation.text()).lookingAt()) {
      readPastErrors(automation);
    }
  }

  /**
   * Adds the script once more, with a command that does nothing for each line that bash rejects.
   */
  private static void readPastErrors(AutomationFile automation) {
    String text = automation.text();
    for (int left = Math.min(MAX_ERRORS, MAX_PARSED / (text.length() + 1)); left > 0; left--) {
      SyntaxError error = Bash.parse(text).error();
      if (error == null) {
        break;
      }
      int start = text.lastIndexOf('\n', error.offset() - 1) + 1;
      int end = text.indexOf('\n', start) < 0 ? text.length() : text.indexOf('\n', start);
      String line = text.substring(start, end).strip();
      if (line.isEmpty() || line.equals(":")) {
        break;
      }
      automation.nonShellLines().add(automation.whole().slice(start, end).strip());
      text = text.substring(0, start) + ":" + " ".repeat(end - start - 1) + text.substring(end);
    }
    if (!text.equals(automation.text())) {
      automation.add(EmbeddedScript.isolated("", Snippet.of(text, 0, text.length())));
    }
  }
}
