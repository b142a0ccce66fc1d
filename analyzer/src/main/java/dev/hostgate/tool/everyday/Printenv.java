package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.value.PartialString;

/** printenv, for the variables that it is asked for. */
public final class Printenv implements ToolModel {
  @Override
  public void analyse(ToolCall call) {
    if (call.args().stream().allMatch(name -> name.isKnown() && !name.startsWith("-"))) {
      for (PartialString name : call.args()) {
        PartialString value = call.env(name.chars());
        call.print(value == null ? PartialString.EMPTY : value.plus("\n"));
      }
    }
  }
}
