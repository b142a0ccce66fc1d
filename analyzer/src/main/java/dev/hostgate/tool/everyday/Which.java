package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.value.PartialString;

/** which: prints where PATH has each program. */
public final class Which implements ToolModel {
  @Override
  public void analyse(ToolCall call) {
    if (call.args().stream().allMatch(arg -> arg.isKnown() && !arg.startsWith("-"))) {
      call.args().forEach(name -> print(call, name));
    }
  }

  /** Prints a program's path; its bare name if it is missing, since the command may install it. */
  public static void print(ToolCall call, PartialString name) {
    FileRef found = name.contains("/") ? null : call.which(name.chars());
    call.print((found == null ? name : found.path()).plus("\n"));
  }
}
