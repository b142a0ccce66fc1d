package dev.hostgate.program.cloud;

import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Rewrite;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.text.Text;

/**
 * Records what a copy from an object store writes, so that a later step does not trust the disk.
 */
final class SavedFiles {
  private SavedFiles() {}

  /**
   * The target is a file, or a folder in which the last part of {@code source} is written. A {@code
   * recursive} copy may replace anything below it.
   */
  static void write(Call call, Text target, Text source, boolean recursive) {
    if (target.is("-") || target.startsWith("/dev/")) {
      return;
    }
    FileRef file = call.file(target);
    Text content = Text.unknown("what " + call.program() + " downloads");
    Text name = Arguments.last(source.split('/'));
    if (recursive) {
      file.rewrite(new Rewrite.Anything());
    } else if (!file.isDirectory() && !target.endsWith("/")) {
      file.write(content);
    } else if (name.isKnown() && !name.isEmpty()) {
      file.resolve(name).write(content);
    } else {
      file.rewrite(new Rewrite.Anything());
    }
  }
}
