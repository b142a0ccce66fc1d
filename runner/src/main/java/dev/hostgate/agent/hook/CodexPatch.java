package dev.hostgate.agent.hook;

import com.google.common.base.Splitter;
import dev.hostgate.agent.AgentPrograms;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Supports Codex's {@code apply_patch <<EOF}. Codex normally recognises that in a command and
 * applies the patch without a shell. It does not recognise the rewritten command, so hostgate has
 * Codex's executable apply the patch in the sandbox.
 */
final class CodexPatch {
  /** The first line of the forms that Codex recognises. Group 1 is a delimiter without quotes. */
  private static final Pattern OPENING =
      Pattern.compile(
          "\\s*(?:cd[ \\t]+(?:[^\\s'\"]+|'[^']*'|\"[^\"]*\")[ \\t]*&&\\s*)?(?:"
              + String.join("|", AgentPrograms.OF_CODEX)
              + ")[ \\t]*<<-?[ \\t]*([\\w.-]+)[ \\t]*\\n");

  private CodexPatch() {}

  /** Quotes the heredoc's delimiter. Codex expands nothing in a patch, but bash otherwise would. */
  static String literal(String command) {
    Matcher opening = OPENING.matcher(command);
    if (!opening.lookingAt() || !command.stripTrailing().endsWith(opening.group(1))) {
      return command;
    }
    return command.substring(0, opening.start(1))
        + ("'" + opening.group(1) + "'")
        + command.substring(opening.end(1));
  }

  static boolean isIn(String command) {
    return AgentPrograms.OF_CODEX.stream().anyMatch(name -> AgentPrograms.mentions(command, name));
  }

  /**
   * Returns Codex's executable, or nothing. The hook has the PATH that Codex made, which the
   * command's login shell may lose.
   */
  static String executable(Map<String, String> environment) {
    for (String entry : Splitter.on(':').split(environment.getOrDefault("PATH", ""))) {
      File folder = new File(entry);
      // Codex makes no folder of links if its home is in the temporary folder.
      File program =
          new File(folder, folder.getName().equals("codex-path") ? "../bin/codex" : "apply_patch");
      try {
        if (folder.isAbsolute() && folder.getName().startsWith("codex-") && program.canExecute()) {
          return program.getCanonicalPath();
        }
      } catch (IOException gone) {
        // A later folder may have it.
      }
    }
    return "";
  }
}
