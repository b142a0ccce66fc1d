package dev.hostgate.tool.tasks.just;

import com.google.common.base.CharMatcher;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables, folder and environment of one module in one run of just. */
final class JustScope {
  final ToolCall call;
  final JustModule module;
  final @Nullable JustScope parent;
  final ParsedOptions options;
  final TaskBudget budget;

  private final Map<String, PartialString> values = new HashMap<>();
  private final Map<String, PartialString> dotenv = new LinkedHashMap<>();

  /** Stays empty while the module's variables are evaluated, as it does for just's backticks. */
  private final Map<String, PartialString> exports = new LinkedHashMap<>();

  private FileRef folder;

  JustScope(
      ToolCall call,
      JustModule module,
      @Nullable JustScope parent,
      ParsedOptions options,
      TaskBudget budget,
      FileRef folder) {
    this.call = call;
    this.module = module;
    this.parent = parent;
    this.options = options;
    this.budget = budget;
    this.folder = folder;
  }

  /** Loads {@code .env} and evaluates every variable, which runs the backticks in them. */
  void start(Map<String, PartialString> overrides) {
    values.putAll(overrides);
    PartialString moved = setting("working-directory");
    folder = moved == null ? folder : folder.resolve(moved);
    if (parent != null) {
      dotenv.putAll(parent.dotenv);
      exports.putAll(parent.exports);
    }
    if (!options.has("--no-dotenv") && call.firstEnv("JUST_NO_DOTENV") == null) {
      loadDotenv();
    }
    Map<String, PartialString> own = new LinkedHashMap<>();
    for (String name : module.variables.keySet()) {
      boolean exported = module.isOn("export") || module.exported.contains(name);
      if (exported) {
        own.put(name, variable(name));
      } else if (!module.isOn("lazy")) {
        variable(name);
      }
    }
    exports.putAll(own);
  }

  private void loadDotenv() {
    PartialString path =
        options.has("--dotenv-path") ? options.value("--dotenv-path") : setting("dotenv-path");
    PartialString name =
        options.has("--dotenv-filename")
            ? options.value("--dotenv-filename")
            : setting("dotenv-filename");
    boolean overrides = module.isOn("dotenv-override");
    if (path == null
        && name == null
        && !overrides
        && !module.isOn("dotenv-load")
        && !module.isOn("dotenv-required")) {
      return;
    }
    FileRef file = path == null ? null : folder.resolve(path);
    if (file == null || !file.isFile()) {
      file = folder.findUpward(name == null ? ".env" : name.chars());
    }
    if (file != null) {
      TaskFiles.readVariables(call, file)
          .forEach(
              (key, value) -> {
                if (overrides || call.env(key) == null) {
                  dotenv.put(key, value);
                }
              });
    }
  }

  FileRef folder() {
    return folder;
  }

  JustScope root() {
    return parent == null ? this : parent.root();
  }

  @Nullable PartialString environment(String name) {
    return dotenv.containsKey(name) ? dotenv.get(name) : call.env(name);
  }

  PartialString variable(String name) {
    PartialString value = values.get(name);
    JustExpression expression = module.variables.get(name);
    if (value == null && expression != null) {
      value = new JustEvaluator(this, Map.of(), Map.of()).evaluate(expression);
      values.put(name, value);
    }
    // The constants are colours and the like.
    if (value == null
        && !CharMatcher.inRange('A', 'Z').or(CharMatcher.is('_')).matchesAllOf(name)) {
      throw new UnreadableTaskFileException();
    }
    return value == null ? PartialString.unknown(Hole.WORD, "the constant " + name) : value;
  }

  private @Nullable PartialString setting(String name) {
    List<PartialString> value = settings(name, List.of());
    return value.isEmpty() ? null : value.get(0);
  }

  List<PartialString> settings(String name, List<PartialString> fallback) {
    List<JustExpression> written = module.settings.get(name);
    return written == null
        ? fallback
        : new JustEvaluator(this, Map.of(), Map.of()).evaluate(written);
  }

  /** Returns the arguments that run a line in the module's shell. */
  List<PartialString> shell(PartialString command) {
    List<PartialString> argv =
        new ArrayList<>(settings("shell", PartialString.listOf("sh", "-cu")));
    if (options.has("--shell", "--shell-arg")) {
      argv = PartialString.listOf("sh");
      argv.set(0, options.has("--shell") ? options.values("--shell").get(0) : argv.get(0));
      argv.addAll(
          options.has("--shell-arg") ? options.values("--shell-arg") : PartialString.listOf("-cu"));
    }
    argv.add(command);
    return argv;
  }

  ChildLaunch launch(List<PartialString> argv, Map<String, PartialString> more) {
    budget.command();
    ChildLaunch launch = call.launch(argv).in(folder);
    module.unexported.forEach(launch::unset);
    for (Map<String, PartialString> variables : List.of(dotenv, exports, more)) {
      budget.text(variables.size());
      variables.forEach(launch::env);
    }
    return launch;
  }
}
