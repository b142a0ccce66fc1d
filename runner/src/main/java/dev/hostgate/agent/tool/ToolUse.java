package dev.hostgate.agent.tool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a call of a tool does. Paths and URLs are as the model wrote them. */
sealed interface ToolUse {
  /** Returns the files and folders that it names. */
  default List<String> paths() {
    return List.of();
  }

  /** A use of one file or folder. */
  sealed interface OfPath extends ToolUse {
    String path();

    @Override
    default List<String> paths() {
      return List.of(path());
    }
  }

  /** Reads a file, or the names in a folder. */
  record Read(String path) implements OfPath {}

  /** Finds the names below a folder that match a glob. */
  record Find(String path, String pattern) implements OfPath {}

  /** Reads the files at or below the paths. */
  record Search(List<String> paths, SearchFilter filter) implements ToolUse {}

  /** Writes a file. {@code edits} tells whether the file must exist. */
  record Write(String path, NewText text, boolean edits) implements OfPath {}

  /** Removes a file, or a link itself. */
  record Remove(String path) implements OfPath {}

  /** May write, move or remove a file or a folder. */
  record Change(String path) implements OfPath {}

  /** Contacts the host of a URL. */
  record Fetch(String url) implements ToolUse {}

  /** Passes on a URL, which something may or may not fetch. */
  record Mention(String url) implements ToolUse {}

  /** Passes on code or a host's name, in which any word may be a host. */
  record Code(String text) implements ToolUse {}

  /** Runs a command outside the sandbox. {@code certain} is false where that is a guess. */
  record Run(boolean certain) implements ToolUse {}

  /** Works out what a file will hold. */
  interface NewText {
    NewText UNKNOWN = before -> null;

    /** Returns null if that cannot be known for sure. A missing file is empty. */
    @Nullable String from(String before);
  }
}
