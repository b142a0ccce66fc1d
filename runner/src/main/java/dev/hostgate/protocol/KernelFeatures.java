package dev.hostgate.protocol;

import org.jspecify.annotations.Nullable;

/**
 * The kernel features that the caller's launcher can use.
 *
 * @param whyUnsupervised why it cannot make a command's writes for it, or null if it can
 * @param landlock the version of Landlock, or 0
 */
public record KernelFeatures(@Nullable String whyUnsupervised, int landlock) {
  /** Landlock's first version would forbid moving any file to another folder. */
  private static final int LANDLOCK_FOR_FILES = 2;

  private static final int LANDLOCK_FOR_SOCKETS = 9;

  public boolean supervisesFiles() {
    return whyUnsupervised == null;
  }

  public boolean shutsOutLaterFiles() {
    return landlock >= LANDLOCK_FOR_FILES;
  }

  public boolean shutsOutLaterSockets() {
    return landlock >= LANDLOCK_FOR_SOCKETS;
  }
}
