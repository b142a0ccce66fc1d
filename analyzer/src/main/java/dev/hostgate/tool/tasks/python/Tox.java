package dev.hostgate.tool.tasks.python;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.tasks.TaskRunner;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The command line of tox, and its choice of environments. */
public final class Tox extends TaskRunner {
  private static final OptionTable OPTIONS = ToolTables.options("tasks/tox", "common");
  private static final Set<String> INSPECTING = ToolTables.names("tasks/tox", "inspecting");

  @Override
  protected void follow(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("--help")) {
      return;
    }
    call.opaque();
    TaskBudget budget = new TaskBudget(call);
    PartialString named =
        SettingTexts.first(options.value("--conf"), call.firstEnv("TOX_CONFIG_FILE"));
    FileRef place = named == null ? call.cwd() : call.file(named);
    ToxConfig config =
        place.isFile() ? new ToxConfig(place, budget) : ToxConfig.nearest(place, budget);
    List<PartialString> arguments = Objects.requireNonNullElse(options.afterDashes(), List.of());
    String subcommand =
        options.operands().size() > arguments.size() ? options.operands().get(0).chars() : "";
    List<PartialString> plugins =
        PartialString.listOf(core(config, "requires").toArray(String[]::new));
    plugins.removeIf(
        each -> each.isEmpty() || each.chars().matches("(tox|virtualenv)\\s*+([<>=~].*)?"));
    new ToxEnvironment(call, budget, config, ".tox", arguments).install(plugins);
    if (INSPECTING.contains(subcommand) || options.has("-l")) {
      return;
    }
    boolean withPackage =
        !options.has("--skip-pkg-install")
            && List.of("skipsdist", "no_package").stream()
                .flatMap(key -> core(config, key).stream())
                .noneMatch("true"::equalsIgnoreCase);
    for (String name : chosen(call, options, config)) {
      ToxEnvironment environment = new ToxEnvironment(call, budget, config, name, arguments);
      if (!options.has("--skip-env-install")) {
        environment.install(withPackage);
      }
      if (subcommand.equals("exec") || subcommand.equals("e")) {
        environment.launch(arguments, call.cwd()).run();
      } else if (!options.has("--notest")
          && !subcommand.equals("devenv")
          && !subcommand.equals("d")) {
        environment.runCommands();
      }
    }
  }

  private static List<String> core(ToxConfig config, String key) {
    return Objects.requireNonNullElse(config.lines("tox", key, ""), List.of());
  }

  private static Set<String> chosen(ToolCall call, ParsedOptions options, ToxConfig config) {
    List<String> standard = config.expand(String.join(",", core(config, "env_list")));
    Set<String> all = new LinkedHashSet<>(standard);
    all.addAll(config.named());
    if (options.has("-m", "-f")) {
      all.removeIf(
          name ->
              !hasLabel(config, name, options.values("-m"))
                  && !hasFactors(name, options.values("-f")));
      return all;
    }
    PartialString asked =
        options.has("-e") ? PartialString.join(",", options.values("-e")) : call.firstEnv("TOXENV");
    if (asked == null) {
      return new LinkedHashSet<>(standard.isEmpty() ? List.of("py") : standard);
    }
    return asked.is("ALL") ? all : new LinkedHashSet<>(config.expand(asked.chars()));
  }

  private static boolean hasFactors(String name, List<PartialString> wanted) {
    List<String> factors = List.of(StringUtils.split(name, '-'));
    return wanted.stream().anyMatch(each -> ToxConfig.holds(each.chars(), factors));
  }

  private static boolean hasLabel(ToxConfig config, String name, List<PartialString> wanted) {
    List<String> labels = new ArrayList<>();
    for (String section : List.of("testenv", "testenv:" + name)) {
      labels.addAll(
          config.expand(
              String.join(
                  ",",
                  Objects.requireNonNullElse(config.lines(section, "labels", name), List.of()))));
    }
    for (String line : core(config, "labels")) {
      if (config.expand(StringUtils.substringAfter(line, '=')).contains(name)) {
        labels.add(StringUtils.substringBefore(line, '=').strip());
      }
    }
    return wanted.stream().anyMatch(label -> labels.contains(label.chars()));
  }
}
