package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;

/** tee and sponge: copy standard input to files. */
public final class Tee implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("everyday/tee", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    FileRef input = call.stdin();
    for (PartialString operand : options.operands()) {
      if (options.has("-a")) {
        call.file(operand).appendFrom(input);
      } else {
        call.file(operand).copyFrom(input);
      }
    }
    if (!options.isDoubtful()) {
      if (call.program().equals("tee") || options.operands().isEmpty()) {
        call.print(input);
      } else {
        call.print(PartialString.EMPTY);
      }
    }
  }
}
