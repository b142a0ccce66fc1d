package dev.hostgate.tool.tasks.cmake;

import com.google.common.base.Ascii;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command in CMake's language.
 *
 * @param name in lower case
 * @param place {@code file:line}
 */
record CmakeCommand(String name, List<Argument> arguments, String place) {
  /** An argument before its variables are replaced. A quoted one is not split as a list. */
  record Argument(String text, boolean quoted) {}

  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s++|#\\[(=*+)\\[.*?(?:]\\1]|\\z)|#[^\\n]*+|\\[(=*+)\\[(?<bracket>.*?)(?:]\\2]|\\z)|\"(?<quoted>(?:[^\"\\\\]++|\\\\.)*+)\""
              + "|(?<plain>[()]|(?:[^\\s()#\"\\\\]++|\\\\.)++)",
          Pattern.DOTALL);

  static List<CmakeCommand> parse(String text, String file, TaskBudget budget) {
    List<CmakeCommand> commands = new ArrayList<>();
    Matcher token = TOKEN.matcher(text);
    List<Argument> arguments = new ArrayList<>();
    int depth = 0;
    int line = 1;
    for (int at = 0; at < text.length(); at = token.end()) {
      budget.work();
      if (!token.region(at, text.length()).lookingAt()) {
        throw new UnreadableTaskFileException();
      }
      String plain = token.group("plain");
      String quoted =
          token.group("quoted") == null ? token.group("bracket") : token.group("quoted");
      if ("(".equals(plain) || ")".equals(plain)) {
        depth += plain.equals("(") ? 1 : -1;
      } else if (plain != null && depth == 0) {
        arguments = new ArrayList<>();
        commands.add(new CmakeCommand(Ascii.toLowerCase(plain), arguments, file + ":" + line));
      } else if (plain != null || quoted != null) {
        arguments.add(
            new Argument(
                plain == null ? quoted.replace("\\\n", "").replace("\\\"", "\"") : plain,
                plain == null));
      }
      for (int i = at; i < token.end(); i++) {
        line += text.charAt(i) == '\n' ? 1 : 0;
      }
    }
    return commands;
  }
}
