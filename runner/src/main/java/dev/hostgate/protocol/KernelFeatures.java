package dev.hostgate.protocol;

import org.jspecify.annotations.Nullable;

/**
 * What the kernel lets the caller's launcher do.
 *
 * @param whyUnsupervised what keeps it from making a command's writes, or null if it can
 * @param landlock the version of Landlock, or 0
 */
public record KernelFeatures(@Nullable String whyUnsupervised, int landlock) {
  /** Under the first version, no file could be moved to another folder. */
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
