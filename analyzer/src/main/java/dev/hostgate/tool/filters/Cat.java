package dev.hostgate.tool.filters;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.PartialString;

/** cat: prints its files. */
public final class Cat implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("filters/cat", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.isDoubtful()) {
      return;
    }
    if (options.operands().isEmpty()) {
      call.print(call.stdin());
    }
    for (PartialString operand : options.operands()) {
      call.print(PathNames.input(call, operand));
    }
  }
}
