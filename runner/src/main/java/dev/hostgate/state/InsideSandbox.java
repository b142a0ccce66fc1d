package dev.hostgate.state;

import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Tells whether hostgate is itself being run by a sandboxed command. This only chooses the message:
 * what keeps such a command from changing anything is the fence.
 */
public final class InsideSandbox {
  private InsideSandbox() {}

  /** No variable has a say in it, so a command cannot talk hostgate into a change that is void. */
  public static boolean isInside() {
    return isSealed(HostgatePaths.fallbackRuntimeFolder());
  }

  /** Tells whether the folder is the user's own and yet cannot be written. */
  static boolean isSealed(Path folder) {
    try {
      return folder.toFile().isDirectory()
          && !Files.isWritable(folder)
          && PrivateFolder.isOwn(folder);
    } catch (IOException gone) {
      return false;
    }
  }
}
