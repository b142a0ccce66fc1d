package dev.hostgate.tool.python;

import com.google.common.base.Splitter;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The model of uv and uvx, which picks the subcommand and leaves network use to {@link UvCommand}.
 */
public final class Uv implements ToolModel {
  private static final OptionTable LEADING = ToolTables.options("python/uv", "leading");
  private static final Set<String> GROUPS = ToolTables.names("python/uv", "groups");
  private static final Set<String> OFFLINE = ToolTables.names("python/uv", "offline");
  private static final Set<String> LISTINGS = ToolTables.names("python/uv", "listings");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = new ArrayList<>(call.args());
    String command = call.program().equals("uvx") ? "tool run" : takeCommand(call, args);
    if (GROUPS.contains(command)) {
      command = (command + " " + takeCommand(call, args)).strip();
    }
    if (OFFLINE.contains(command)) {
      return;
    }
    ParsedOptions options =
        ToolTables.optionsFor("python/uv", Splitter.on(' ').splitToList(command)).parse(args);
    if (options.has("--help", "-V") || (LISTINGS.contains(command) && !options.has("--outdated"))) {
      return;
    }
    PartialString directory =
        PythonSettingValues.option(call, options, "--directory", "UV_WORKING_DIR");
    if (directory != null && !directory.is(".")) {
      rerunIn(call, directory);
      return;
    }
    options.reportDoubts(call);
    new UvCommand(call, options).run(command);
  }

  /** Runs the command again in {@code directory}, without the option that named it. */
  private static void rerunIn(ToolCall call, PartialString directory) {
    List<PartialString> argv = new ArrayList<>(call.args());
    for (int i = 0; i < argv.size(); i++) {
      if (argv.get(i).startsWith("--directory")) {
        argv.subList(i, Math.min(argv.size(), i + (argv.get(i).contains("=") ? 1 : 2))).clear();
        break;
      }
    }
    argv.add(0, PartialString.of(call.program()));
    call.launch(argv).in(call.file(directory)).unset("UV_WORKING_DIR").exec();
  }

  /** Removes the first operand from {@code args}, and returns it. */
  private static String takeCommand(ToolCall call, List<PartialString> args) {
    List<PartialString> operands = LEADING.parse(args).operands();
    if (!operands.isEmpty()) {
      args.remove(args.size() - operands.size());
    }
    return PythonSettingValues.subcommand(call, operands);
  }
}
