package dev.hostgate.tool.everyday;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.List;

/**
 * An offline program with a few options that matter. The catalogue's schema describes the keys of
 * its entry.
 */
public final class OfflineToolWithOptions implements ToolModel {
  private final DocumentNode entry;
  private final OptionTable table;

  public OfflineToolWithOptions(DocumentNode entry) {
    this.entry = entry;
    this.table = OptionTable.of("--help --version").with(entry);
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = table.parse(call.args());
    if (options.has("--help", "--version")) {
      return;
    }
    PartialString output = PartialString.unknown("the output of " + call.program());
    for (String name : entry.get("runs").texts()) {
      values(options, name).forEach(script -> call.shell(script).stdin(output).via(name).run());
    }
    if (has(options, "opaque")) {
      call.opaque();
    }
    for (String name : has(options, "noFetch") ? List.<String>of() : entry.get("fetches").texts()) {
      for (PartialString value : values(options, name)) {
        if (Url.isNetworkUrl(value)) {
          ProxySelection.CURL.fetch(call, value, "a URL argument");
        } else if (!value.isEmpty() && value.knownPrefix().isEmpty()) {
          // Most likely a file's name, but it may be a URL.
          call.opaque();
        }
      }
    }
    for (String name : entry.get("writes").texts()) {
      values(options, name).forEach(path -> call.file(path).write(output));
    }
    for (String name : entry.get("makes").texts()) {
      values(options, name).forEach(path -> call.file(path).makeDirectory());
    }
  }

  private boolean has(ParsedOptions options, String role) {
    return options.has(entry.get(role).texts().toArray(String[]::new));
  }

  private static List<PartialString> values(ParsedOptions options, String name) {
    return name.equals("operands") ? options.operands() : options.values(name);
  }
}
