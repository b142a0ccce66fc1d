package dev.hostgate.tool.support;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.Deque;

/** The configuration files that are open at once, so that a cycle of includes ends. */
public final class IncludeStack {
  private static final int MAX_DEPTH = 16;

  private final ToolCall call;
  private final Deque<PartialString> open = new ArrayDeque<>();

  public IncludeStack(ToolCall call) {
    this.call = call;
  }

  /** Runs {@code reading} with the file open, or reports the cycle as unresolved. */
  public void enter(FileRef file, Runnable reading) {
    if (open.contains(file.path()) || open.size() > MAX_DEPTH) {
      call.unresolved(file + " includes itself, or is nested too deeply");
      return;
    }
    open.push(file.path());
    reading.run();
    open.pop();
  }

  public boolean isInFile() {
    return !open.isEmpty();
  }
}
