package dev.hostgate.redaction;

import org.jspecify.annotations.Nullable;

/**
 * How a file or folder that exists looks from inside the sandbox. The nearest mask above a path
 * decides for it.
 *
 * @param path has no symbolic link in it, except inside a hidden folder
 * @param reason the tool whose credentials it holds, or the setting that names it
 * @param redactedText the text of a {@link Kind#REDACTED}, and otherwise null
 */
public record FileMask(String path, Kind kind, String reason, @Nullable String redactedText) {
  /** What is seen. */
  public enum Kind {
    /** An empty file or folder. */
    HIDDEN,
    /** A file with only the harmless settings of the real one. */
    REDACTED,
    /** The real file or folder, although a folder above it is hidden. */
    SHOWN
  }
}
