package dev.hostgate.program.cloud;

import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.text.Text;

/**
 * Records what a copy from an object store writes, so that a later step does not trust the disk.
 */
public final class SavedFiles {
  private SavedFiles() {}

  /** The target is a file, or a folder in which the last part of {@code source} is written. */
  public static void write(Call call, Text target, Text source) {
    if (target.is("-") || target.startsWith("/dev/")) {
      return;
    }
    FileRef file = call.file(target);
    if (file.isDirectory() || target.endsWith("/")) {
      Text name = Arguments.last(source.split('/'));
      if (name.isEmpty()) {
        return;
      }
      file = file.resolve(name);
    }
    file.write(Text.unknown("what " + call.program() + " downloads"));
  }
}
