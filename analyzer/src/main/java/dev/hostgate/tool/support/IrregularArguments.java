package dev.hostgate.tool.support;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;

/** For a client whose command line is too irregular for an option table. */
public final class IrregularArguments {
  private IrregularArguments() {}

  /** Reports each argument that may turn out to be several, since one could be a destination. */
  public static void reportSplitting(ToolCall call) {
    for (PartialString arg : call.args()) {
      if (arg.maySplit()) {
        call.unresolved(arg.source() + " is not quoted, and may be any number of arguments");
      }
    }
  }
}
