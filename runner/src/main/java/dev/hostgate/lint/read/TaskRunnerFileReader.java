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
  static boolean isOne(String name) {
    return CALLS.containsKey(name)
        || (name.contains("just") && JUSTFILE.matcher(name).matches())
        || (name.startsWith("taskfile") && TASKFILE.matcher(name).matches());
  }

  static void read(AutomationFile document) throws MalformedDocumentException {
    String written = StringUtils.substringAfterLast("/" + document.path(), '/');
    String name = Ascii.toLowerCase(written);
    if (TASKFILE.matcher(name).matches()) {
      for (DocumentNode top : YamlReader.all(document.text(), "")) {
        top.get("tasks")
            .entries()
            .forEach(
                (task, body) -> {
                  document.block(body.keyStart(), body.end());
                  start(
                      document,
                      "task -t " + ShellQuoting.quote(written) + " " + ShellQuoting.quote(task),
                      body.keyStart());
                });
      }
    } else if (JUSTFILE.matcher(name).matches()) {
      recipes(document, "just -f " + ShellQuoting.quote(written) + " ");
    } else if (!name.equals("cmakelists.txt") || !isSubproject(document)) {
      start(document, CALLS.getOrDefault(name, ""), 0);
    }
  }

  /** A parameter without a default gets a hole. */
  private static void recipes(AutomationFile document, String just) {
    String text =
        LONG_VALUE.matcher(document.text()).replaceAll(value -> " ".repeat(value.group().length()));
    for (Matcher recipe = RECIPE.matcher(text); recipe.find(); ) {
      StringBuilder call = new StringBuilder(just + recipe.group(1));
      for (String parameter :
          Splitter.on(' ').omitEmptyStrings().split(recipe.group(2).replaceAll(VALUE, ""))) {
        call.append(
            parameter.contains("=") || parameter.startsWith("*") ? "" : " " + ShellTexts.HOLE);
      }
      start(document, call.toString(), recipe.start());
    }
  }

  private static boolean isSubproject(AutomationFile document) {
    String above = StringUtils.substringBeforeLast(document.folder(), "/") + "/CMakeLists.txt";
    return document.workspace().kind(above) == Workspace.Kind.FILE;
  }

  private static void start(AutomationFile document, String call, int offset) {
    document.add(
        EmbeddedScript.isolated(ShellTexts.cd(document.folder()), Snippet.at(call, offset)));
  }
}
