package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;

/** GNU screen: follows the command of a new window, and text typed into a session. */
public final class GnuScreen implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("wrappers/screen", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> command = options.operands();
    if (options.has("-r", "-x", "-R") && !options.has("-X")) {
      // The first operand names the session.
      options = OPTIONS.parse(ArgumentLists.after(1, command));
      command = options.operands();
    }
    if (command.isEmpty() || options.has("-v", "--help", "-ls", "-Q")) {
      return;
    }
    if (!options.has("-X")) {
      start(call, command);
      return;
    }
    List<PartialString> args = ArgumentLists.after(1, command);
    switch (command.get(0).chars()) {
      case "screen", "exec" -> start(call, OPTIONS.parse(args).operands());
      case "stuff" -> {
        PartialString typed = PartialString.join(" ", args);
        call.opaque();
        call.shell(typed.derive(typed.chars().replaceAll("\\\\[nr]|\\\\01[25]|\\^[MJ]|\r", "\n")))
            .via("screen -X stuff")
            .run();
      }
      case "eval", "source", "at", "backtick" -> call.opaque();
      default -> {}
    }
  }

  private static void start(ToolCall call, List<PartialString> command) {
    if (!command.isEmpty() && !command.get(0).startsWith("/dev/tty")) {
      call.launch(command).via("screen").run();
    }
  }
}
