package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;

/**
 * gzip and similar compressors. Unpacking writes the file that is named without the last suffix.
 */
public final class Compressor implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("everyday/gzip", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    PartialString output = PartialString.unknown("the output of " + call.program());
    if (options.has("-o")) {
      options.values("-o").forEach(path -> call.file(path).write(output));
    } else if (!options.has("-c") && (options.has("-d") || call.program().contains("un"))) {
      for (PartialString packed : options.operands()) {
        int dot = packed.chars().lastIndexOf('.');
        if (dot > 0) {
          call.file(packed.substring(0, dot)).write(output);
        }
      }
    }
  }
}
