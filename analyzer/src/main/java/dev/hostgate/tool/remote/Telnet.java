package dev.hostgate.tool.remote;

import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.InteractiveCommands;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.List;

/** telnet: a host and port as operands, or in {@code open} commands on standard input. */
public final class Telnet implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("remote/telnet", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call, call.args());
    if (options.has("--help", "--version")) {
      return;
    }
    if (!options.operands().isEmpty()) {
      open(call, options.operands());
      return;
    }
    for (PartialString line : InteractiveCommands.decidingCommands(call)) {
      InteractiveCommands.runShellEscape(call, line);
      List<PartialString> words = WordSplitter.SIMPLE.split(line);
      if (InteractiveCommands.isOpen(words)) {
        open(call, OPTIONS.parse(words.subList(1, words.size())).operands());
      }
    }
  }

  private static void open(ToolCall call, List<PartialString> operands) {
    if (!operands.isEmpty()) {
      PartialString port = operands.size() > 1 ? operands.get(1) : null;
      call.contact(operands.get(0), HostPort.portOr(port, Ports.ofScheme("telnet")));
    }
  }
}
