package dev.hostgate.tool.cloud;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.value.PartialString;

/**
 * Records what a copy from an object store writes, so that a later step does not trust the disk.
 */
final class ObjectStoreDownloads {
  private ObjectStoreDownloads() {}

  /**
   * The target is a file, or a folder in which the last part of {@code source} is written. A {@code
   * recursive} copy may replace anything below it.
   */
  static void write(ToolCall call, PartialString target, PartialString source, boolean recursive) {
    if (target.is("-") || target.startsWith("/dev/")) {
      return;
    }
    FileRef file = call.file(target);
    PartialString content = PartialString.unknown("what " + call.program() + " downloads");
    PartialString name = ArgumentLists.last(source.split('/'));
    if (recursive) {
      file.rewrite(new TreeChange.Anything());
    } else if (!file.isDirectory() && !target.endsWith("/")) {
      file.write(content);
    } else if (name.isKnown() && !name.isEmpty()) {
      file.resolve(name).write(content);
    } else {
      file.rewrite(new TreeChange.Anything());
    }
  }
}
