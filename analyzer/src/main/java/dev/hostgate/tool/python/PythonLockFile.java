package dev.hostgate.tool.python;

import com.google.common.base.Splitter;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The addresses in uv.lock, pylock.toml, poetry.lock and pdm.lock. They are scanned rather than
 * parsed, as a lock file is often megabytes of TOML.
 */
final class PythonLockFile {
  private static final Pattern ADDRESS =
      Pattern.compile("\\b(url|git|type)[\"']?\\s*+=\\s*+[\"']++([^\"'\\n]*+)");

  private PythonLockFile() {}

  static void read(ToolCall call, FileRef file, RequirementResolver resolver) {
    String text = Objects.requireNonNullElse(file.readConfig(), "");
    boolean repository = false;
    String lastServer = "\n";
    int number = 0;
    for (String line : Splitter.on('\n').split(text)) {
      number++;
      repository &= !line.startsWith("[");
      Matcher found = ADDRESS.matcher(line);
      boolean candidate = line.contains("=") && !line.stripLeading().startsWith("#");
      while (candidate && found.find()) {
        String value = found.group(2);
        if (found.group(1).equals("type")) {
          repository = value.equals("git");
        } else if (value.contains("\\")) {
          call.unresolved("an address in " + file.at(number) + " is written with escapes");
        } else if (repository || found.group(1).equals("git")) {
          resolver.git(PartialString.of(value).from("locked in " + file.at(number)));
          resolver.needBuildTools();
          repository = false;
        } else if (!value.startsWith(lastServer)) {
          resolver.fetch(PartialString.of(value).from("locked in " + file.at(number)));
          int path = StringUtils.ordinalIndexOf(value, "/", 3);
          lastServer = path < 0 ? "\n" : value.substring(0, path + 1);
        }
      }
    }
  }
}
