package dev.hostgate.tool.remote;

import com.google.common.base.Ascii;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.List;
import java.util.Objects;

/** {@code nc} in its OpenBSD, traditional and BusyBox forms, and Nmap's {@code ncat}. */
public final class Netcat implements ToolModel {
  private static final int MAX_PORTS = 256;
  private static final int NCAT_PORT = 31_337;
  private static final OptionTable NC = ToolTables.options("remote/netcat", "nc");
  private static final OptionTable NCAT = ToolTables.options("remote/netcat", "ncat");

  @Override
  public void analyse(ToolCall call) {
    boolean ncat = call.program().equals("ncat");
    ParsedOptions options = (ncat ? NCAT : NC).parse(call, call.args());
    if (options.has("-h", "--version")) {
      return;
    }
    runForPeer(call, options);
    List<PartialString> operands = options.operands();
    if (options.has("-l", "--broker", "--chat")) {
      if (options.has("-X")) {
        call.unresolved("as a proxy server, it connects wherever its clients ask");
      }
      return;
    }
    if (operands.isEmpty() || options.has("-U", "--vsock")) {
      return;
    }
    PartialString host = operands.get(0);
    List<PartialString> ports = operands.subList(1, operands.size());
    if (ports.isEmpty() && !host.contains(":")) {
      call.contact(host, ncat ? Integer.valueOf(NCAT_PORT) : null);
    } else if (ports.isEmpty()) {
      HostPort address = HostPort.parse(host);
      call.contact(address.host(), address.portOr(null));
    }
    ports.forEach(range -> contactRange(call, host, range));
    PartialString proxy = options.value("--proxy");
    if (proxy != null) {
      PartialString type =
          Objects.requireNonNullElse(options.value("-X"), PartialString.of(ncat ? "http" : "5"));
      boolean http = type.is("http") || Ascii.equalsIgnoreCase(type.chars(), "connect");
      HostPort address = HostPort.parse(proxy);
      call.contact(address.host(), address.portOr(http ? 3128 : 1080), "proxy");
    }
  }

  private static void runForPeer(ToolCall call, ParsedOptions options) {
    PartialString input = PartialString.unknown("what the peer sends");
    for (PartialString script : options.values("-c")) {
      call.shell(script).stdin(input).via("-c").run();
    }
    for (PartialString command : options.values("-e")) {
      call.launch(WordSplitter.SIMPLE.split(command)).stdin(input).via("-e").run();
    }
    if (options.has("--lua-exec")) {
      call.opaque();
    }
  }

  /** A long range is reported once, with no port. */
  private static void contactRange(ToolCall call, PartialString host, PartialString range) {
    List<PartialString> ends = range.split('-');
    Integer first = Ports.parse(ends.get(0).chars());
    Integer last = Ports.parse(ends.get(ends.size() - 1).chars());
    if (ends.size() != 2 || first == null || last == null || Math.abs(last - first) >= MAX_PORTS) {
      call.contact(host, Ports.parse(range.chars()));
      return;
    }
    for (int port = Math.min(first, last); port <= Math.max(first, last); port++) {
      call.contact(host, port);
    }
  }
}
