package dev.hostgate.program.tasks;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.data.MalformedDataException;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.wrappers.Dotenv;
import dev.hostgate.text.Text;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds and reads task files. A fault is an {@link UnreadableException}, and never unresolved. */
public final class TaskFiles {
  /** A file with more characters is not read. */
  public static final int MAX_LENGTH = 512 << 10;

  private TaskFiles() {}

  /** Returns a file's whole text, with Unix line ends. */
  public static String read(@Nullable FileRef file) {
    Text text = file == null ? null : file.read();
    if (text == null || !isReadable(text)) {
      throw new UnreadableException();
    }
    return normalise(text.chars());
  }

  public static Data read(@Nullable FileRef file, Format format) {
    try {
      return format.parse(read(file), String.valueOf(file));
    } catch (MalformedDataException malformed) {
      throw new UnreadableException();
    }
  }

  public static boolean isReadable(Text text) {
    return text.isKnown() && text.length() <= MAX_LENGTH;
  }

  /** Removes a byte order mark, and the carriage returns that end lines. */
  public static String normalise(String text) {
    return StringUtils.removeStart(text, '\uFEFF').replace("\r\n", "\n");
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
  public static Map<String, Text> readVariables(Call call, FileRef file) {
    Text text = file.read();
    if (text != null && !isReadable(text)) {
      throw new UnreadableException();
    }
    return text == null ? Map.of() : Dotenv.assignments(call, file, text);
  }

  public static FileRef folderOf(FileRef file) {
    FileRef folder = file.parent();
    if (folder == null) {
      throw new UnreadableException();
    }
    return folder;
  }
}
