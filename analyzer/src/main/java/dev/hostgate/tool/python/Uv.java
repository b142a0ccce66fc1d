package dev.hostgate.tool.python;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** uv and uvx. */
public final class Uv implements ToolModel {
  private static final Set<String> GROUPS =
      Set.of("pip", "tool", "python", "self", "auth", "workspace");
  private static final Set<String> OFFLINE =
      Set.of(
          "",
          "auth",
          "auth dir",
          "auth helper",
          "auth logout",
          "auth token",
          "cache",
          "clean",
          "generate-shell-completion",
          "help",
          "init",
          "pip",
          "pip check",
          "pip freeze",
          "pip show",
          "pip uninstall",
          "python",
          "python dir",
          "python find",
          "python uninstall",
          "python update-shell",
          "self",
          "self version",
          "tool",
          "tool dir",
          "tool uninstall",
          "tool update-shell",
          "tool ensurepath",
          "workspace",
          "workspace dir",
          "workspace list");
  private static final Set<String> LISTINGS =
      Set.of("pip list", "pip ls", "pip tree", "tool list", "tool ls");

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
    ParsedOptions options = UvSyntax.of(command).parse(args);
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
    List<PartialString> operands = UvSyntax.LEADING.parse(args).operands();
    if (!operands.isEmpty()) {
      args.remove(args.size() - operands.size());
    }
    return PythonSettingValues.subcommand(call, operands);
  }
}
