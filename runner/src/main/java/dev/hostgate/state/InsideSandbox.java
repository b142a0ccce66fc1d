package dev.hostgate.state;

import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Tells whether hostgate is itself being run by a sandboxed command. This only selects the message:
 * the sandbox is what keeps such a command from changing anything.
 */
public final class InsideSandbox {
  private InsideSandbox() {}

  /**
   * No variable affects the answer, so a command cannot trick hostgate into reporting a change that
   * has no effect.
   */
  public static boolean isInside() {
    return isOwnButReadOnly(HostgatePaths.fallbackRuntimeFolder());
  }

  /** Tells whether the folder is the user's own and yet cannot be written. */
  static boolean isOwnButReadOnly(Path folder) {
    try {
      return folder.toFile().isDirectory()
          && !Files.isWritable(folder)
          && PrivateFolder.isOwn(folder);
    } catch (IOException gone) {
      return false;
    }
  }
}
