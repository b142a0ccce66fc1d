package dev.hostgate.tool.http;

import dev.hostgate.net.HostPort;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** websocat, which joins two addresses of the form {@code overlay:…:kind:argument}. */
public final class Websocat implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("http/websocat", "common");
  private static final Pattern OVERLAYS =
      Pattern.compile(
          "(?:(?:autoreconnect|broadcast|reuse(?:-raw|-broadcast)?|log|line2msg|msg2line|jsonrpc"
              + "|ws-c|ws-connect|ws-u|ws-upgrade|ssl|tls|foreachmsg|timestamp):)*+");
  private static final Pattern LOCAL =
      Pattern.compile(
          "-$|(?:l-\\w++|\\w++-l|\\w++-listen|listen|stdio|mirror|literal(?:reply)?|clogged|unix"
              + "|abstract|(?:read|write|append)file|open-async|open-fd):");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call, call.args());
    if (options.has("-h", "-V", "-s")) {
      return;
    }
    options.values("--socks5").forEach(proxy -> call.contact(Url.parse(proxy, "socks5"), "proxy"));
    for (PartialString operand : options.operands()) {
      Matcher overlays = OVERLAYS.matcher(operand.chars());
      connect(call, operand.substring(overlays.lookingAt() ? overlays.end() : 0));
    }
  }

  private static void connect(ToolCall call, PartialString address) {
    PartialString argument = address.substring(address.indexOf(':') + 1);
    switch (StringUtils.substringBefore(address.chars(), ':')) {
      case "ws", "wss" -> call.contact(Url.parse(address, "ws"));
      case "tcp", "tcp-connect", "tcp-c", "udp", "udp-connect", "udp-c" -> {
        HostPort peer = HostPort.parse(argument);
        call.contact(peer.host(), peer.portOr(null));
      }
      case "cmd", "sh-c" ->
          call.shell(argument).stdin(PartialString.unknown("what websocat receives")).run();
      default -> {
        if (!LOCAL.matcher(address.chars()).lookingAt()) {
          call.unresolved(
              address.isKnown()
                  ? "an address is of a kind that hostgate does not know"
                  : address.explain("an address"));
        }
      }
    }
  }
}
