package dev.hostgate.tool.support.task;

import dev.hostgate.document.DecodedText;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.DotenvFile;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds and reads task files. A fault is an {@link UnreadableTaskFileException}, and never
 * unresolved.
 */
public final class TaskFiles {
  /** A file with more characters is not read. */
  public static final int MAX_LENGTH = 512 << 10;

  private TaskFiles() {}

  /** Returns a file's whole text, with Unix line ends. */
  public static String read(@Nullable FileRef file) {
    PartialString text = file == null ? null : file.read();
    if (text == null || !isReadable(text)) {
      throw new UnreadableTaskFileException();
    }
    return normalise(text.chars());
  }

  public static DocumentNode read(@Nullable FileRef file, DocumentFormat format) {
    try {
      return format.parse(read(file), String.valueOf(file));
    } catch (MalformedDocumentException malformed) {
      throw new UnreadableTaskFileException();
    }
  }

  public static boolean isReadable(PartialString text) {
    return text.isKnown() && text.length() <= MAX_LENGTH;
  }

  /** Removes a byte order mark, and the carriage returns that end lines. */
  public static String normalise(String text) {
    return DecodedText.withoutMark(text).replace("\r\n", "\n");
  }

  /** Returns the first of these files that a folder has. */
  public static @Nullable FileRef first(FileRef folder, List<String> names) {
    return names.stream().map(folder::resolve).filter(FileRef::isFile).findFirst().orElse(null);
  }

  /** Like {@link #first}, in the nearest folder that has one of them. */
  public static @Nullable FileRef nearest(FileRef start, List<String> names) {
    for (FileRef folder : start.upward()) {
      FileRef file = first(folder, names);
      if (file != null) {
        return file;
      }
    }
    return null;
  }

  /** Returns the variables of a {@code .env} file; none if it is missing. */
  public static Map<String, PartialString> readVariables(ToolCall call, FileRef file) {
    PartialString text = file.read();
    if (text != null && !isReadable(text)) {
      throw new UnreadableTaskFileException();
    }
    return text == null ? Map.of() : DotenvFile.assignments(call, file, text);
  }

  public static FileRef folderOf(FileRef file) {
    FileRef folder = file.parent();
    if (folder == null) {
      throw new UnreadableTaskFileException();
    }
    return folder;
  }
}
