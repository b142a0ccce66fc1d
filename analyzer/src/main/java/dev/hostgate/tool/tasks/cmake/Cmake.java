package dev.hostgate.tool.tasks.cmake;

import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.tasks.TaskRunner;
import dev.hostgate.tool.tasks.cmake.CmakeScripts.Phase;
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The command line of CMake. Its code can do much that is not followed, so it stays opaque. */
public final class Cmake extends TaskRunner {
  private static final OptionTable OPTIONS = ToolTables.options("tasks/cmake", "common");
  private static final Pattern CACHE_ENTRY = Pattern.compile("(?m)^([\\w.+-]++)(?::\\w++)?=(.*)$");
  private static final String CACHE = "CMakeCache.txt";
  private static final String SOURCE = "CMAKE_HOME_DIRECTORY";

  private static final Set<String> PROGRAMS = ToolTables.names("tasks/cmake", "programs");
  private static final Set<String> HARMLESS = ToolTables.names("tasks/cmake", "harmless");

  @Override
  protected void follow(ToolCall call) {
    if (ArgumentLists.first(call.args()).is("-E")) {
      runTool(call, ArgumentLists.rest(call.args()));
      return;
    }
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("--help") || call.args().equals(PartialString.listOf("-version"))) {
      return;
    }
    call.opaque();
    Map<String, String> given = entries(PartialString.join("\n", options.values("-D")));
    PartialString script = options.value("-P");
    PartialString built = options.value("--build");
    if (script != null) {
      scripts(call, Phase.CONFIGURE, given).run(call.file(script), call.cwd(), true);
    } else if (built != null) {
      Map<String, String> cache = entries(call.file(built).resolve(CACHE).read());
      if (cache.containsKey(SOURCE)
          && !options.values("--target").equals(PartialString.listOf("clean"))) {
        runProject(call, Phase.BUILD, cache);
      }
    } else if (!options.has("--install")) {
      configure(call, options, given);
    }
  }

  private static void runTool(ToolCall call, List<PartialString> argv) {
    String tool = ArgumentLists.first(argv).chars();
    if (tool.equals("chdir") && argv.size() > 1) {
      call.launch(argv.subList(2, argv.size())).in(call.file(argv.get(1))).exec();
    } else if (PROGRAMS.contains(tool)) {
      call.launch(argv).exec();
    } else if (!HARMLESS.contains(tool)) {
      call.opaque();
    }
  }

  private static void configure(ToolCall call, ParsedOptions options, Map<String, String> given) {
    FileRef place =
        call.file(
            Objects.requireNonNullElse(
                options.value("-S"), ArgumentLists.last(options.operands())));
    PartialString named = options.value("-B");
    FileRef cacheFile =
        (named != null ? call.file(named) : place.resolve(CACHE).isFile() ? place : call.cwd())
            .resolve(CACHE);
    Map<String, String> cache = entries(options.has("--fresh") ? null : cacheFile.read());
    cache.putIfAbsent(SOURCE, place.path().chars());
    options.values("--preset").forEach(preset -> cache.putAll(presetVariables(place, preset)));
    cache.putAll(given);
    runProject(call, Phase.CONFIGURE, cache);
    if (!options.has("--preset")) {
      // A later --build finds the source folder and the options here.
      StringBuilder text = new StringBuilder();
      cache.forEach((name, value) -> text.append(name).append('=').append(value).append('\n'));
      cacheFile.write(PartialString.of(text.toString()));
    }
  }

  private static Map<String, String> presetVariables(FileRef folder, PartialString preset) {
    Map<String, String> variables = new LinkedHashMap<>();
    List<DocumentNode> presets =
        TaskFiles.read(folder.resolve("CMakePresets.json"), DocumentFormat.JSON)
            .get("configurePresets")
            .items();
    Set<String> wanted = new HashSet<>(Set.of(preset.chars()));
    // A preset is nearly always written after those that it inherits from.
    for (DocumentNode each : Lists.reverse(presets)) {
      if (wanted.contains(each.get("name").textOr(""))) {
        wanted.addAll(each.get("inherits").texts());
        each.get("cacheVariables")
            .entries()
            .forEach(
                (name, value) ->
                    variables.putIfAbsent(name, value.textOr(value.get("value").textOr(""))));
      }
    }
    return variables;
  }

  private static void runProject(ToolCall call, Phase phase, Map<String, String> cache) {
    FileRef source = call.file(cache.getOrDefault(SOURCE, ""));
    CmakeScripts scripts = scripts(call, phase, cache);
    scripts.variables.set("CMAKE_SOURCE_DIR", source.path().chars(), true);
    scripts.run(source.resolve("CMakeLists.txt"), source, true);
  }

  private static CmakeScripts scripts(ToolCall call, Phase phase, Map<String, String> cache) {
    CmakeScripts scripts = new CmakeScripts(call, phase);
    scripts.variables.set("CMAKE_COMMAND", "cmake", true);
    scripts.variables.set("GIT_EXECUTABLE", "git", true);
    cache.forEach((name, value) -> scripts.variables.set(name, value, true));
    return scripts;
  }

  private static Map<String, String> entries(@Nullable PartialString lines) {
    Map<String, String> entries = new LinkedHashMap<>();
    for (Matcher entry = CACHE_ENTRY.matcher(lines == null ? "" : lines.chars()); entry.find(); ) {
      entries.put(entry.group(1), entry.group(2));
    }
    return entries;
  }
}
