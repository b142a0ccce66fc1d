package dev.hostgate.tool.remote;

import dev.hostgate.net.HostNames;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.DownloadedFiles;
import dev.hostgate.tool.support.InteractiveCommands;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.List;

/** The BSD ftp client (tnftp), and the simpler ones of inetutils and netkit. */
public final class Ftp implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("remote/ftp", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call, call.args());
    if (options.has("--help")) {
      return;
    }
    List<PartialString> operands = options.has("-u") ? options.values("-u") : options.operands();
    if (!operands.isEmpty() && operands.get(0).contains(":") && !isAddress(operands.get(0))) {
      operands.forEach(operand -> fetch(call, options, operand));
      DownloadedFiles.save(call, null, options.value("-o"));
      return;
    }
    open(call, options, operands);
    for (PartialString line :
        operands.isEmpty()
            ? InteractiveCommands.decidingCommands(call)
            : InteractiveCommands.commands(call, call.stdin())) {
      InteractiveCommands.runShellEscape(call, line);
      List<PartialString> words = WordSplitter.SIMPLE.split(line);
      if (InteractiveCommands.isOpen(words)) {
        open(call, options, words.subList(1, words.size()));
      }
    }
  }

  private static boolean isAddress(PartialString operand) {
    return HostNames.normalise(operand.chars()) != null;
  }

  /** Fetches a URL or {@code [user@]host:path}. */
  private static void fetch(ToolCall call, ParsedOptions options, PartialString operand) {
    if (Url.schemeOf(operand) == null) {
      open(call, options, HostPort.fields(operand).subList(0, 1));
    } else {
      ProxySelection.WGET.fetch(call, Url.parse(operand, "ftp"));
    }
  }

  private static void open(ToolCall call, ParsedOptions options, List<PartialString> words) {
    if (!words.isEmpty()) {
      PartialString host = words.get(0).substring(words.get(0).chars().lastIndexOf('@') + 1);
      PartialString port = words.size() > 1 ? words.get(1) : options.value("-P");
      call.contact(host, HostPort.portOr(port, Ports.ofScheme("ftp")));
    }
  }
}
