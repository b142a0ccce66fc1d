package dev.hostgate.tool.everyday;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An editor or calculator that takes commands, some of which escape to the shell. The catalogue's
 * schema describes the keys of its entry.
 */
public final class ShellEscapeTool implements ToolModel {
  private final DocumentNode entry;
  private final OptionTable table;
  private final List<String> sources;
  private final Pattern escape;
  private final Pattern code;

  public ShellEscapeTool(DocumentNode entry) {
    this.entry = entry;
    this.table = OptionTable.of("--help --version").with(entry);
    this.sources = entry.get("sources").texts();
    this.escape = Pattern.compile(entry.get("escape").textOr("(?!)"));
    this.code = Pattern.compile(entry.get("code").textOr("(?!)"));
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = table.parse(call.args());
    if (options.has("--help", "--version")) {
      return;
    }
    if (options.has(entry.get("opaque").texts().toArray(String[]::new))) {
      call.opaque();
    }
    List<PartialString> scripts = new ArrayList<>();
    entry.get("commands").texts().forEach(name -> scripts.addAll(options.values(name)));
    List<PartialString> files = new ArrayList<>();
    for (PartialString operand : options.operands()) {
      if (sources.contains("plus") && operand.startsWith("+")) {
        scripts.add(operand.substring(1));
      } else {
        (sources.contains("operands") && !files.isEmpty() ? scripts : files).add(operand);
      }
    }
    if (sources.contains("stdin")
        && (!sources.contains("operands") || options.operands().size() < 2)) {
      scripts.add(Objects.requireNonNullElse(call.stdin().read(), PartialString.EMPTY));
    }
    scripts.forEach(script -> follow(call, script));
    for (PartialString file : files) {
      if (entry.get("fetches").isTrue() && Url.isNetworkUrl(file)) {
        call.contact(Url.parse(file, "https"), "a URL argument");
      } else if (entry.get("edits").isTrue() && !scripts.isEmpty()) {
        call.file(file).write(PartialString.unknown("what " + call.program() + " writes"));
      }
    }
  }

  private void follow(ToolCall call, PartialString script) {
    for (PartialString line : script.lines()) {
      Matcher start = escape.matcher(line.chars());
      if (start.lookingAt()) {
        PartialString command = line.substring(start.end());
        call.shell(command)
            .stdin(PartialString.unknown("the output of " + call.program()))
            .via("a shell escape")
            .run();
      } else if (line.knownPrefix().isEmpty()
          ? !line.isEmpty()
          : code.matcher(line.chars()).find()) {
        call.opaque();
      }
    }
  }
}
