package dev.hostgate.tool.support;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import org.jspecify.annotations.Nullable;

/** Records the files that a client writes, so that a later step does not trust the disk. */
public final class DownloadedFiles {
  private DownloadedFiles() {}

  /**
   * Writes unknown text to {@code name} in {@code folder}, which is null for the working folder.
   */
  public static void save(
      ToolCall call, @Nullable PartialString folder, @Nullable PartialString name) {
    if (name != null && !name.isEmpty() && !name.is("-") && !name.startsWith("/dev/")) {
      FileRef base = folder == null ? call.cwd() : call.file(folder);
      base.resolve(name).write(PartialString.unknown("what " + call.program() + " downloads"));
    }
  }
}
