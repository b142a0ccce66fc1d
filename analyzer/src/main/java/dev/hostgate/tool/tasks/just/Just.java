package dev.hostgate.tool.tasks.just;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.tool.tasks.TaskRunner;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The command line of just, and its search for a justfile. */
public final class Just extends TaskRunner {
  private static final List<String> NAMES =
      List.of("justfile", "Justfile", "JUSTFILE", ".justfile", ".Justfile");
  private static final Pattern OVERRIDE = Pattern.compile("[A-Za-z_][\\w-]*+=.*", Pattern.DOTALL);

  private static final OptionTable OPTIONS = ToolTables.options("tasks/just", "common");

  @Override
  protected void follow(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("--help")) {
      return;
    }
    if (options.isDoubtful() || call.firstEnv("JUST_DOTENV_PATH", "JUST_DOTENV_FILENAME") != null) {
      call.opaque();
    }
    List<PartialString> words = new ArrayList<>(options.operands());
    Map<String, PartialString> overrides = overrides(options, words);
    FileRef start = call.cwd();
    int slash = options.has("-c") ? -1 : ArgumentLists.first(words).chars().lastIndexOf('/');
    if (slash >= 0 || ArgumentLists.first(words).is("..") || ArgumentLists.first(words).is(".")) {
      PartialString first = words.remove(0);
      int end = slash < 0 ? first.length() : slash + 1;
      start = call.file(first.substring(0, end));
      words.addAll(0, ArgumentLists.words(first.substring(end)));
    }
    TaskBudget budget = new TaskBudget(call);
    PartialString named = SettingTexts.first(options.value("-f"), call.firstEnv("JUST_JUSTFILE"));
    JustModule module =
        named == null
            ? search(call, budget, start, words)
            : JustfileReader.read(call, budget, named.is("-") ? call.stdin() : call.file(named));
    PartialString folder =
        SettingTexts.first(options.value("-d"), call.firstEnv("JUST_WORKING_DIRECTORY"));
    FileRef home = named != null && named.is("-") ? call.cwd() : module.folder();
    JustScope scope =
        new JustScope(
            call, module, null, options, budget, folder == null ? home : call.file(folder));
    scope.start(overrides);
    JustRun run = new JustRun(scope);
    if (options.has("-c")) {
      scope.launch(words, Map.of()).run();
    } else if (!options.has("--evaluate")) {
      run.run(words);
    }
  }

  /** Takes the assignments from the start of {@code words}. */
  private static Map<String, PartialString> overrides(
      ParsedOptions options, List<PartialString> words) {
    Map<String, PartialString> overrides = new HashMap<>();
    List<PartialString> pairs = options.values("--set");
    for (int i = 0; i + 1 < pairs.size(); i += 2) {
      if (!OVERRIDE.matcher(pairs.get(i).chars() + "=").matches()) {
        throw new UnreadableTaskFileException();
      }
      overrides.put(pairs.get(i).chars(), pairs.get(i + 1));
    }
    while (OVERRIDE.matcher(ArgumentLists.first(words).chars()).matches()) {
      PartialString word = words.remove(0);
      overrides.put(
          word.chars().substring(0, word.indexOf('=')), word.substring(word.indexOf('=') + 1));
    }
    return overrides;
  }

  /** With {@code set fallback}, a recipe that one justfile lacks is sought in the next one up. */
  private static JustModule search(
      ToolCall call, TaskBudget budget, FileRef start, List<PartialString> words) {
    String name = StringUtils.substringBefore(ArgumentLists.first(words).chars(), "::");
    for (FileRef folder : start.upward()) {
      FileRef file = TaskFiles.first(folder, NAMES);
      JustModule module = file == null ? null : JustfileReader.read(call, budget, file);
      if (module != null
          && (!module.isOn("fallback")
              || name.isEmpty()
              || module.recipes.containsKey(name)
              || module.aliases.containsKey(name)
              || module.modules.containsKey(name))) {
        return module;
      }
    }
    throw new UnreadableTaskFileException();
  }
}
