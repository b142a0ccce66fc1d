package dev.hostgate.tool.http;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The settings of one run of wget: the system's wgetrc, the user's, then the command line. */
final class WgetSettings {
  private static final int MAX_LIST = 16_384;
  private static final PartialString ON = PartialString.of("on");
  private static final PartialString OFF = PartialString.of("off");
  private static final CharMatcher IGNORED = CharMatcher.anyOf("-_");

  private final ToolCall call;
  private final Map<String, PartialString> values = new HashMap<>();

  WgetSettings(ToolCall call, ParsedOptions options) {
    this.call = call;
    PartialString config = options.value("--config");
    if (config != null) {
      InputFiles.requiredConfig(call, call.file(config)).forEach(this::execute);
    } else if (!options.has("--no-config")) {
      InputFiles.config(call, call.fileFromEnv("SYSTEM_WGETRC", call.file("/etc/wgetrc")))
          .forEach(this::execute);
      InputFiles.config(call, call.fileFromEnv("WGETRC", call.home().resolve(".wgetrc")))
          .forEach(this::execute);
    }
    for (ParsedOptions.Item item : options.items()) {
      PartialString value = Objects.requireNonNullElse(item.value(), item.negated() ? OFF : ON);
      switch (item.name()) {
        case ParsedOptions.OPERAND -> {}
        case "--execute" -> execute(value.from("--execute"));
        case "--proxy", "-Y" -> values.put("useproxy", value);
        case "--input-file" -> values.put("input", value);
        case "--directory-prefix" -> values.put("dirprefix", value);
        default -> values.put(IGNORED.removeFrom(item.name()), value);
      }
    }
  }

  /** Returns a setting by its name in lower case, without dashes and underscores. */
  @Nullable PartialString get(String name) {
    return values.get(name);
  }

  /** Tells whether a switch that is off by default may be on. */
  boolean isOn(String name) {
    return values.containsKey(name) && !isOff(name);
  }

  /** Tells whether a switch is surely turned off. */
  boolean isOff(String name) {
    String value = Ascii.toLowerCase(values.getOrDefault(name, ON).chars());
    return value.equals("off") || value.equals("no") || value.equals("0");
  }

  boolean recurses() {
    return isOn("recursive") || isOn("mirror") || isOn("pagerequisites");
  }

  private void execute(PartialString command) {
    int equals = command.indexOf('=');
    PartialString key = equals < 0 ? command : command.substring(0, equals).strip();
    if (!key.isKnown()) {
      call.unresolved(key.explain("the command after --execute"));
    } else if (equals <= 0 || !CharMatcher.ascii().matchesAllOf(key.chars())) {
      InputFiles.reportMalformed(call, command);
    } else {
      String name = Ascii.toLowerCase(IGNORED.removeFrom(key.chars()));
      PartialString value = command.substring(equals + 1).strip();
      PartialString earlier = values.get(name);
      if (name.equals("noproxy") && earlier != null && !value.isEmpty()) {
        // Leaving exemptions out can only add a proxy to the report.
        value = earlier.length() > MAX_LIST ? earlier : earlier.plus(",").plus(value);
      } else if (value.startsWith("~/")) {
        value = call.fileWithTilde(value).path();
      }
      values.put(name, value);
    }
  }
}
