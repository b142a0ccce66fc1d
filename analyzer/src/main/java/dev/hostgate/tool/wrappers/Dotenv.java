package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.DotenvFile;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The programs that load {@code .env} files: dotenv (of npm, Python and Ruby), dotenvx and env-cmd.
 * They disagree on whether a file overrides the environment, so both are followed.
 */
public final class Dotenv implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("wrappers/dotenv", "common");
  private static final Set<String> EDITING = ToolTables.names("wrappers/dotenv", "editing");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = new ArrayList<>(call.args());
    ParsedOptions options = OPTIONS.parse(args);
    String first = options.operands().isEmpty() ? "" : options.operands().get(0).chars();
    if (first.equals("run")) {
      args.remove(args.size() - options.operands().size());
      options = OPTIONS.parse(args);
    }
    List<PartialString> command = WrappedCommand.find(call, OPTIONS, options, 0);
    if (command.isEmpty() || EDITING.contains(first) || options.has("-h", "--version", "-p")) {
      return;
    }
    EnvironmentChanges variables = new EnvironmentChanges();
    List<PartialString> lists =
        options.has("-f") ? options.values("-f") : PartialString.listOf(".env");
    boolean overrides = call.either();
    for (PartialString list : lists) {
      list.split(',').forEach(name -> load(call, call.file(name), overrides, variables));
    }
    if (options.has("-c")) {
      variables.assignUnknown("the files that dotenv -c picks");
    }
    options.values("-v").forEach(variables::assign);
    variables.applyTo(call.launch(command)).exec();
  }

  private static void load(
      ToolCall call, FileRef file, boolean overrides, EnvironmentChanges variables) {
    PartialString text = file.read();
    if (text == null) {
      return;
    }
    if (!text.isKnown() || file.name().endsWith(".json") || file.name().endsWith("js")) {
      variables.assignUnknown(file.toString());
      return;
    }
    DotenvFile.assignments(call, file, text)
        .forEach(
            (name, value) -> {
              if (overrides || (variables.get(name) == null && call.env(name) == null)) {
                variables.set(name, value);
              }
            });
  }
}
