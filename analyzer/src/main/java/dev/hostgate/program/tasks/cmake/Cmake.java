package dev.hostgate.program.tasks.cmake;

import com.google.common.collect.Lists;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.tasks.TaskFiles;
import dev.hostgate.program.tasks.TaskRunner;
import dev.hostgate.program.tasks.cmake.CmakeScripts.Phase;
import dev.hostgate.text.Text;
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
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -h|--help|--version -S= -B= -D= -P= -C= -G= -T= -A= -U= -W= --build= --install= --preset=
          --toolchain= --install-prefix= --log-level= -t|--target= --config= -j|--parallel=? --fresh
          """);
  private static final Pattern CACHE_ENTRY = Pattern.compile("(?m)^([\\w.+-]++)(?::\\w++)?=(.*)$");
  private static final String CACHE = "CMakeCache.txt";
  private static final String SOURCE = "CMAKE_HOME_DIRECTORY";

  /** The tools of {@code cmake -E} that do what the program of their name does. */
  private static final Set<String> PROGRAMS =
      Arguments.names("cat echo env rm sleep tar time touch");

  private static final Set<String> HARMLESS =
      Arguments.names(
          "capabilities compare_files echo_append environment false make_directory md5sum sha256sum true");

  @Override
  protected void follow(Call call) {
    if (Arguments.first(call.args()).is("-E")) {
      runTool(call, Arguments.rest(call.args()));
      return;
    }
    Options options = OPTIONS.parse(call.args());
    if (options.has("--help") || call.args().equals(Text.listOf("-version"))) {
      return;
    }
    call.opaque();
    Map<String, String> given = entries(Text.join("\n", options.values("-D")));
    Text script = options.value("-P");
    Text built = options.value("--build");
    if (script != null) {
      scripts(call, Phase.CONFIGURE, given).run(call.file(script), call.cwd(), true);
    } else if (built != null) {
      Map<String, String> cache = entries(call.file(built).resolve(CACHE).read());
      if (cache.containsKey(SOURCE) && !options.values("--target").equals(Text.listOf("clean"))) {
        runProject(call, Phase.BUILD, cache);
      }
    } else if (!options.has("--install")) {
      configure(call, options, given);
    }
  }

  private static void runTool(Call call, List<Text> argv) {
    String tool = Arguments.first(argv).chars();
    if (tool.equals("chdir") && argv.size() > 1) {
      call.launch(argv.subList(2, argv.size())).in(call.file(argv.get(1))).exec();
    } else if (PROGRAMS.contains(tool)) {
      call.launch(argv).exec();
    } else if (!HARMLESS.contains(tool)) {
      call.opaque();
    }
  }

  private static void configure(Call call, Options options, Map<String, String> given) {
    FileRef place =
        call.file(
            Objects.requireNonNullElse(options.value("-S"), Arguments.last(options.operands())));
    Text named = options.value("-B");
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
      cacheFile.write(Text.of(text.toString()));
    }
  }

  private static Map<String, String> presetVariables(FileRef folder, Text preset) {
    Map<String, String> variables = new LinkedHashMap<>();
    List<Data> presets =
        TaskFiles.read(folder.resolve("CMakePresets.json"), Format.JSON)
            .get("configurePresets")
            .items();
    Set<String> wanted = new HashSet<>(Set.of(preset.chars()));
    // A preset is nearly always written after those that it inherits from.
    for (Data each : Lists.reverse(presets)) {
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

  private static void runProject(Call call, Phase phase, Map<String, String> cache) {
    FileRef source = call.file(cache.getOrDefault(SOURCE, ""));
    CmakeScripts scripts = scripts(call, phase, cache);
    scripts.variables.set("CMAKE_SOURCE_DIR", source.path().chars(), true);
    scripts.run(source.resolve("CMakeLists.txt"), source, true);
  }

  private static CmakeScripts scripts(Call call, Phase phase, Map<String, String> cache) {
    CmakeScripts scripts = new CmakeScripts(call, phase);
    scripts.variables.set("CMAKE_COMMAND", "cmake", true);
    scripts.variables.set("GIT_EXECUTABLE", "git", true);
    cache.forEach((name, value) -> scripts.variables.set(name, value, true));
    return scripts;
  }

  private static Map<String, String> entries(@Nullable Text lines) {
    Map<String, String> entries = new LinkedHashMap<>();
    for (Matcher entry = CACHE_ENTRY.matcher(lines == null ? "" : lines.chars()); entry.find(); ) {
      entries.put(entry.group(1), entry.group(2));
    }
    return entries;
  }
}
