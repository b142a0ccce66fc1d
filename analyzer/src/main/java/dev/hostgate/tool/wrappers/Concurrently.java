package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** concurrently: runs each operand as a shell command. */
public final class Concurrently implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("wrappers/concurrently", "common");

  private static final Pattern SHORTCUT = Pattern.compile("(npm|yarn|pnpm|bun|node|deno):(?=\\S)");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(?:[@*]|[1-9]\\d*+)}");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("-h", "-v")) {
      return;
    }
    // A * picks scripts of the package, and variables can stand for any option.
    call.opaque();
    List<PartialString> scripts = new ArrayList<>(options.operands());
    scripts.addAll(options.values("--teardown"));
    for (PartialString written : scripts) {
      PartialString script = withoutShortcut(unquoted(written));
      if (options.has("-P")) {
        PartialString words =
            PartialString.unknown(Hole.WORDS, "an argument that concurrently passes through");
        script = words.derive(PLACEHOLDER.matcher(script.chars()).replaceAll(words.chars()));
      }
      call.shell(script).run();
    }
  }

  /** A pair of quotes around a whole command is left over from Windows' shell, and dropped. */
  private static PartialString unquoted(PartialString script) {
    for (String quote : List.of("\"", "'")) {
      if (script.length() > 2 && script.startsWith(quote) && script.endsWith(quote)) {
        return script.substring(1, script.length() - 1);
      }
    }
    return script;
  }

  private static PartialString withoutShortcut(PartialString script) {
    Matcher shortcut = SHORTCUT.matcher(script.chars());
    if (!shortcut.lookingAt()) {
      return script;
    }
    String tool = shortcut.group(1);
    String verb = tool.equals("node") ? " --run " : tool.equals("deno") ? " task " : " run ";
    return PartialString.of(tool + verb).plus(script.substring(shortcut.end()));
  }
}
