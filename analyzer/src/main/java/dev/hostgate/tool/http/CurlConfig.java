package dev.hostgate.tool.http;

import com.google.common.base.CharMatcher;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where curl finds its rc file, and how it reads a line of that or a {@code --config} file. */
final class CurlConfig {
  private static final CharMatcher BLANK = CharMatcher.whitespace();
  private static final CharMatcher SEPARATOR = BLANK.or(CharMatcher.anyOf("=:"));

  private CurlConfig() {}

  static @Nullable FileRef findDefault(ToolCall call) {
    PartialString curlHome = call.firstEnv("CURL_HOME");
    PartialString xdg = call.firstEnv("XDG_CONFIG_HOME");
    List<FileRef> places = new ArrayList<>();
    if (curlHome != null) {
      places.add(call.file(curlHome).resolve(".curlrc"));
    }
    if (xdg != null) {
      // The name lost its dot in curl 8.10.
      places.add(call.file(xdg).resolve(call.either() ? ".curlrc" : "curlrc"));
    }
    places.add(call.home().resolve(".curlrc"));
    if (xdg == null) {
      if (curlHome != null) {
        places.add(call.file(curlHome).resolve(".config/curlrc"));
      }
      places.add(call.home().resolve(".config/curlrc"));
    }
    if (!call.home().path().equals(call.accountHome().path())) {
      places.add(call.accountHome().resolve(".curlrc"));
    }
    return places.stream().filter(FileRef::isFile).findFirst().orElse(null);
  }

  /** Parses one option and its value. Only a name without dashes may be followed by = or :. */
  static ParsedOptions parse(PartialString line) {
    if (line.startsWith("/") || line.startsWith("*")) {
      return CurlOptions.TABLE.parse(List.of());
    }
    boolean dashed = line.startsWith("-");
    CharMatcher separator = dashed ? BLANK : SEPARATOR;
    int end = separator.indexIn(line.chars() + " ");
    PartialString name = line.derive((dashed ? "" : "--") + line.chars().substring(0, end));
    String rest = separator.trimLeadingFrom(line.chars().substring(end));
    if (rest.isEmpty()) {
      return CurlOptions.TABLE.parse(List.of(name));
    }
    PartialString value =
        line.derive(
            rest.startsWith("\"") ? unquote(rest) : rest.substring(0, BLANK.indexIn(rest + " ")));
    ParsedOptions options = CurlOptions.TABLE.parse(List.of(name, value));
    // What follows an option that takes no value is not a URL.
    return options.operands().isEmpty() ? options : CurlOptions.TABLE.parse(List.of(name));
  }

  private static String unquote(String quoted) {
    StringBuilder value = new StringBuilder();
    int at = 1;
    while (at < quoted.length() && quoted.charAt(at) != '"') {
      char c = quoted.charAt(at++);
      if (c == '\\' && at < quoted.length()) {
        c = quoted.charAt(at++);
        int control = "tnrv".indexOf(c);
        c = control < 0 ? c : "\t\n\r\013".charAt(control);
      }
      value.append(c);
    }
    return value.toString();
  }
}
