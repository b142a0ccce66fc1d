package dev.hostgate.lint.read;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.document.YamlReader;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.ShellQuoting;
import dev.hostgate.value.Snippet;
import dev.hostgate.workspace.Workspace;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Starts every task in a task runner's file, and leaves the file itself to the runner's model. */
final class TaskRunnerFileReader {
  private static final Pattern JUSTFILE = Pattern.compile("\\.?justfile|.*\\.just");
  private static final Pattern TASKFILE = Pattern.compile("taskfile(?:\\.dist)?\\.ya?ml");

  /** The files for which one call covers all that they hold. */
  private static final Map<String, String> CALLS =
      Map.of(
          "tox.ini", "tox -e ALL",
          "tox.toml", "tox -e ALL",
          "noxfile.py", "nox -k any",
          ".pre-commit-config.yaml", "pre-commit install-hooks; pre-commit run",
          "cmakelists.txt", "cmake -S . -B /tmp/build; cmake --build /tmp/build",
          "go.mod", "go generate ./...");

  private static final String VALUE = "'[^'\\n]*+'|\"[^\"\\n]*+\"|`[^`\\n]*+`|\\([^\\n]*?\\)";

  /** A recipe's name and parameters. */
  private static final Pattern RECIPE =
      Pattern.compile("(?m)^@?([A-Za-z_][\\w-]*+)((?:" + VALUE + "|[^:\\n#])*+):(?!=)");

  /** A variable's value of several lines, which may look like recipes. */
  private static final Pattern LONG_VALUE =
      Pattern.compile("(?ms)^\\w[^:\\n]*+:= *+('{3}|\"{3}|`{3}).*?\\1");

  private TaskRunnerFileReader() {}

  /** {@code name} is in lower case. */
  static boolean isTaskFile(String name) {
    return CALLS.containsKey(name)
        || (name.contains("just") && JUSTFILE.matcher(name).matches())
        || (name.startsWith("taskfile") && TASKFILE.matcher(name).matches());
  }

  static void read(AutomationFile automation) throws MalformedDocumentException {
    String written = StringUtils.substringAfterLast("/" + automation.path(), '/');
    String name = Ascii.toLowerCase(written);
    if (TASKFILE.matcher(name).matches()) {
      for (DocumentNode top : YamlReader.all(automation.text(), "")) {
        top.get("tasks")
            .entries()
            .forEach(
                (task, body) -> {
                  automation.addBlock(body.keyStart(), body.end());
                  start(
                      automation,
                      "task -t " + ShellQuoting.quote(written) + " " + ShellQuoting.quote(task),
                      body.keyStart());
                });
      }
    } else if (JUSTFILE.matcher(name).matches()) {
      recipes(automation, "just -f " + ShellQuoting.quote(written) + " ");
    } else if (!name.equals("cmakelists.txt") || !isSubproject(automation)) {
      start(automation, CALLS.getOrDefault(name, ""), 0);
    }
  }

  /** A parameter without a default gets a hole. */
  private static void recipes(AutomationFile automation, String just) {
    String text =
        LONG_VALUE
            .matcher(automation.text())
            .replaceAll(value -> " ".repeat(value.group().length()));
    for (Matcher recipe = RECIPE.matcher(text); recipe.find(); ) {
      StringBuilder call = new StringBuilder(just + recipe.group(1));
      for (String parameter :
          Splitter.on(' ').omitEmptyStrings().split(recipe.group(2).replaceAll(VALUE, ""))) {
        call.append(
            parameter.contains("=") || parameter.startsWith("*") ? "" : " " + ShellTexts.HOLE);
      }
      start(automation, call.toString(), recipe.start());
    }
  }

  private static boolean isSubproject(AutomationFile automation) {
    String above = StringUtils.substringBeforeLast(automation.folder(), "/") + "/CMakeLists.txt";
    return automation.workspace().kind(above) == Workspace.Kind.FILE;
  }

  private static void start(AutomationFile automation, String call, int offset) {
    automation.add(
        EmbeddedScript.isolated(ShellTexts.cd(automation.folder()), Snippet.at(call, offset)));
  }
}
