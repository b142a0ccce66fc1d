package dev.hostgate.tool.support;

import com.google.common.base.Splitter;
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the files that a diff changes. */
public final class DiffHeaders {
  private static final List<String> HEADERS =
      List.of("+++ ", "--- ", "*** ", "rename to ", "rename from ", "copy to ", "diff --git ");

  private DiffHeaders() {}

  /** Returns their names without folders, or null if they cannot all be known. */
  public static @Nullable Set<String> fileNames(@Nullable PartialString diff) {
    if (diff == null || !diff.isKnown()) {
      return null;
    }
    Set<String> names = new HashSet<>();
    for (String line : Splitter.on('\n').split(diff.chars())) {
      for (String header : HEADERS) {
        if (line.startsWith(header)) {
          String path = StringUtils.substringBefore(line.substring(header.length()), '\t').strip();
          if (path.endsWith("\"")) {
            return null;
          }
          String name = path.substring(path.lastIndexOf('/') + 1);
          names.add(name);
          // A time may follow the name after a blank.
          names.add(StringUtils.substringBefore(name, ' '));
        }
      }
    }
    return names.isEmpty() ? null : names;
  }
}
