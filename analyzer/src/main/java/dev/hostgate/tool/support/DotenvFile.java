package dev.hostgate.tool.support;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Reads {@code .env} files. */
public final class DotenvFile {
  private DotenvFile() {}

  /** Reads the text of a {@code .env} file. The last assignment to a name wins. */
  public static Map<String, PartialString> assignments(
      ToolCall call, FileRef file, PartialString text) {
    Map<String, PartialString> values = new LinkedHashMap<>();
    List<PartialString> lines = text.lines();
    for (int i = 0; i < lines.size(); i++) {
      call.step();
      String line =
          lines.get(i).chars().replace("\uFEFF", "").strip().replaceFirst("^export\\s+", "");
      int equals = line.indexOf('=');
      if (equals > 0 && !line.startsWith("#")) {
        PartialString value = value(line.substring(equals + 1).strip(), file.at(i + 1));
        values.put(line.substring(0, equals).strip(), value.from(file.at(i + 1)));
      }
    }
    return values;
  }

  private static PartialString value(String written, String origin) {
    boolean quoted = written.startsWith("\"") || written.startsWith("'");
    int end = quoted ? written.indexOf(written.charAt(0), 1) : (written + " #").indexOf(" #");
    // The tools differ in what they expand, and dotenvx decrypts.
    if (end < 0
        || StringUtils.containsAny(written, '$', '\\', '`')
        || written.contains("encrypted:")) {
      return PartialString.unknown("the value in " + origin);
    }
    return PartialString.of(written.substring(quoted ? 1 : 0, end).strip());
  }
}
