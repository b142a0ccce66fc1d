package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;

/** A program that contacts nothing and runs nothing, whatever its arguments. */
public final class OfflineTool implements ToolModel {
  @Override
  public void analyse(ToolCall call) {}

  @Override
  public boolean readsArguments() {
    return false;
  }
}
