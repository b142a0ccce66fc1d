package dev.hostgate.shell.execution;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.value.PartialString;

/**
 * Decides how far the workspace's files are believed and followed. By default they are those of the
 * machine on which the command is about to run.
 */
public interface FileHandler {
  FileHandler DEFAULT = new FileHandler() {};

  /** Answers {@link ToolCall#knowsMachine} for the tool models. */
  default boolean knowsMachine() {
    return true;
  }

  /** Returns the file that {@code source name} reads; bash would open {@code found}. */
  default FileRef sourced(ShellCall call, PartialString name, FileRef found) {
    return found;
  }

  /** Returns the file to read in place of a script that is missing. */
  default FileRef insteadOfMissing(ShellCall call, FileRef missing) {
    return missing;
  }

  /**
   * Tells whether a tool's configuration at this path is read. If not, the file counts as absent.
   */
  default boolean readsConfig(PartialString path) {
    return true;
  }

  /**
   * Tells whether a change to many files below a folder, as by an unpacked archive, is recorded.
   */
  default boolean recordsTreeChange(PartialString folder, TreeChange change) {
    return true;
  }

  /** Tells whether a write to an unknown name counts as a change to each file that it may hit. */
  default boolean recordsUnnamedWrites() {
    return true;
  }

  /** Tells whether a command's success may prove its writes: see {@link CertainWrites}. */
  default boolean confirmsWrites() {
    return true;
  }

  /** Returns how many names a folder may have for a glob to be matched against them. */
  default int largestGlobbedFolder() {
    return Integer.MAX_VALUE;
  }
}
