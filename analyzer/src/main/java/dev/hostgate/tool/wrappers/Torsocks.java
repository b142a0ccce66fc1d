package dev.hostgate.tool.wrappers;

import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** torsocks: runs a command through Tor's SOCKS port. */
public final class Torsocks implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("wrappers/torsocks", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> command = WrappedCommand.find(call, OPTIONS, options, 0);
    if (command.isEmpty() || options.has("-h", "--version")) {
      return;
    }
    PartialString address =
        setting(call, options, "--address", "TORSOCKS_TOR_ADDRESS", "TorAddress");
    PartialString port = setting(call, options, "--port", "TORSOCKS_TOR_PORT", "TorPort");
    call.contact(
        address == null ? PartialString.of("127.0.0.1") : address,
        Ports.parse(port == null ? "9050" : port.chars()),
        "Tor's SOCKS port");
    call.launch(command).exec();
  }

  private static @Nullable PartialString setting(
      ToolCall call, ParsedOptions options, String option, String variable, String key) {
    PartialString value = options.has(option) ? options.value(option) : call.firstEnv(variable);
    if (value != null) {
      return value;
    }
    FileRef file = call.fileFromEnv("TORSOCKS_CONF_FILE", call.file("/etc/tor/torsocks.conf"));
    List<PartialString> lines =
        PartialString.of(Objects.requireNonNullElse(file.readConfig(), "")).lines();
    for (int i = 0; i < lines.size(); i++) {
      String[] words = StringUtils.split(lines.get(i).chars());
      if (words.length > 1 && words[0].equals(key)) {
        value = PartialString.of(words[1]).from(key + " in " + file.at(i + 1));
      }
    }
    return value;
  }
}
