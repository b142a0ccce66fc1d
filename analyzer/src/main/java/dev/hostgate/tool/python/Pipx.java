package dev.hostgate.tool.python;

import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** pipx, which installs with pip. */
public final class Pipx implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("python/pipx", "common");
  private static final OptionTable LEADING = ToolTables.options("python/pipx", "leading");
  private static final Set<String> OFFLINE = ToolTables.names("python/pipx", "offline");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> words = LEADING.parse(call.args()).operands();
    String command = PythonSettingValues.subcommand(call, words);
    boolean launches = command.equals("run") || command.equals("runpip");
    ParsedOptions options = (launches ? LEADING : OPTIONS).parse(ArgumentLists.rest(words));
    List<PartialString> operands = options.operands();
    if (OFFLINE.contains(command) || options.has("--help")) {
      return;
    }
    options.reportDoubts(call);
    switch (command) {
      case "install" -> install(call, options, operands);
      case "inject" -> install(call, options, ArgumentLists.rest(operands));
      case "run" -> run(call, options);
      case "runpip" -> {
        List<PartialString> argv = PartialString.listOf("pip");
        argv.addAll(ArgumentLists.rest(operands));
        call.launch(argv).delegate();
      }
      default -> install(call, options, List.of());
    }
  }

  private static void run(ToolCall call, ParsedOptions options) {
    List<PartialString> argv = options.operands();
    if (argv.isEmpty()) {
      return;
    }
    PartialString app = argv.get(0);
    if (app.endsWith(".py") && !Url.isNetworkUrl(app)) {
      call.opaque();
      if (Pyproject.inScript(call, call.file(app)).exists()) {
        install(call, options, List.of(PartialString.of("--requirement=").plus(app)));
      }
    } else {
      install(call, options, List.of(Objects.requireNonNullElse(options.value("--spec"), app)));
      VirtualEnvironment.runTool(call, argv);
    }
  }

  private static void install(ToolCall call, ParsedOptions options, List<PartialString> packages) {
    // pipx keeps its own copy of pip up to date.
    List<PartialString> argv = PartialString.listOf("pip", "install", "pip");
    options.values("--pip-args").forEach(line -> argv.addAll(PythonSettingValues.arguments(line)));
    for (String option : List.of("--index-url", "--requirement")) {
      options.values(option).forEach(value -> argv.add(PartialString.of(option + "=").plus(value)));
    }
    argv.addAll(options.values("--preinstall"));
    argv.addAll(options.values("--with"));
    argv.addAll(packages);
    call.launch(argv).delegate();
    if (options.has("--fetch-missing-python")) {
      for (String server : List.of("api.github.com", "github.com")) {
        ProxySelection.PYTHON.fetch(call, PartialString.of(server), "--fetch-missing-python");
      }
    }
  }
}
