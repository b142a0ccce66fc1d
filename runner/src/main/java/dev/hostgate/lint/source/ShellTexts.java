package dev.hostgate.lint.source;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.grammar.Bash;
import dev.hostgate.tool.catalog.ToolCatalog;
import dev.hostgate.value.Hole;
import dev.hostgate.value.ShellQuoting;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the readers need to know of shell text, and to write of it. */
public final class ShellTexts {
  /** Stands for a value that the file leaves open. */
  public static final String HOLE = String.valueOf(Hole.WORD.mark());

  private static final Set<String> NAMES =
      Set.of("sh", "bash", "dash", "ash", "ksh", "mksh", "zsh");
  private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*+");
  private static final Pattern FIRST_WORD =
      Pattern.compile("\\s*+(?:[A-Z_][A-Z\\d_]*+=|\\./\\w|([a-z][\\w.+-]*+)(?:\\s|$))");
  private static final Set<String> BUILTINS =
      Set.of("cd", "echo", "eval", "exec", "export", "for", "if", "set", "source", "while");

  private ShellTexts() {}

  /** Tells whether a command line, such as a shebang's, starts a shell that reads like bash. */
  public static boolean startsShell(String commandLine) {
    for (String word :
        Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(commandLine)) {
      String name = word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
      if (NAMES.contains(name.replace(".exe", ""))) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether a line of doubtful language starts as a command does. */
  public static boolean looksLikeCommand(String line) {
    Matcher first = FIRST_WORD.matcher(line);
    if (!first.lookingAt()) {
      return false;
    }
    String word = first.group(1);
    return word == null || BUILTINS.contains(word) || ToolCatalog.find(word) != null;
  }

  public static boolean startsWithProgram(String line) {
    Matcher first = FIRST_WORD.matcher(line);
    return first.lookingAt() && first.group(1) != null && ToolCatalog.find(first.group(1)) != null;
  }

  public static boolean parses(String code) {
    return Bash.parse(code).error() == null;
  }

  public static String cd(String folder) {
    return "cd " + ShellQuoting.quote(folder) + "\n";
  }

  public static String exports(Map<String, String> variables) {
    StringBuilder text = new StringBuilder();
    variables.forEach(
        (name, value) -> {
          if (VARIABLE.matcher(name).matches()) {
            text.append("export ")
                .append(name)
                .append('=')
                .append(ShellQuoting.quote(value))
                .append('\n');
          }
        });
    return text.toString();
  }
}
