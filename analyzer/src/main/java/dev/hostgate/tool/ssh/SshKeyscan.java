package dev.hostgate.tool.ssh;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** ssh-keyscan, which reads no ssh_config. */
public final class SshKeyscan implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("ssh/ssh", "keyscan");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call, call.args());
    List<PartialString> lists = new ArrayList<>(options.operands());
    for (PartialString path : options.values("-f")) {
      lists.addAll(InputFiles.list(call, InputFiles.named(call, path)));
    }
    Integer port = HostPort.portOr(options.value("-p"), Ports.ofScheme("ssh"));
    for (PartialString list : lists) {
      // After the addresses, a line may give the names to print for them.
      PartialString entry = list.strip();
      PartialString addresses =
          entry.substring(0, CharMatcher.anyOf("# \t").indexIn(entry.chars() + " "));
      addresses.split(',').forEach(host -> call.contact(host, port));
    }
  }
}
