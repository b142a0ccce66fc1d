package dev.hostgate.tool.remote;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.IrregularArguments;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** socat: options, then two addresses of the form {@code TYPE:parameter:…,option,…}. */
public final class Socat implements ToolModel {
  private static final Set<String> OPTIONS_WITH_VALUE =
      ToolTables.names("remote/socat", "optionsWithValue");
  private static final Pattern PRINTS = Pattern.compile("-V|-[h?]{1,3}|--help|--version");
  private static final Pattern CONNECTS =
      Pattern.compile(
          "(TCP|UDP|UDPLITE|SCTP|DCCP|INET|DGRAM|DATAGRAM)[46]?(-(CONNECT|SEND|SENDTO|DATAGRAM|DGRAM))?"
              + "|(OPENSSL|SSL)(-CONNECT)?|(OPENSSL-)?DTLS(-(C|CLIENT|CONNECT))?");
  private static final Pattern RAW_IP = Pattern.compile("IP[46]?(-(SEND|SENDTO|DATAGRAM|DGRAM))?");
  private static final Pattern LOCAL =
      Pattern.compile(
          "-?|\\d+|STD(IO|IN|OUT|ERR)|FD|FILE|G?OPEN|CREATE?|PIPE|FIFO|ECHO|PTY|READLINE|TUN|LOCAL"
              + "|TEXT|STALL|SOCKETPAIR|(UNIX|ABSTRACT|VSOCK|POSIXMQ|ACCEPT)[-A-Z]*"
              + "|[-A-Z0-9]{1,20}-(L|LISTEN|SERVER|RECV|RECVFROM)");

  @Override
  public void analyse(ToolCall call) {
    IrregularArguments.reportSplitting(call);
    Deque<PartialString> args = new ArrayDeque<>(call.args());
    List<PartialString> addresses = new ArrayList<>();
    while (!args.isEmpty()) {
      PartialString arg = args.pop();

      if (PRINTS.matcher(arg.chars()).matches()) {
        return;
      } else if (OPTIONS_WITH_VALUE.contains(arg.chars()) && !args.isEmpty()) {
        args.pop();
      } else if (!arg.startsWith("-") || arg.contains("!!")) {
        addresses.add(arg);
      }
    }
    for (PartialString pair : addresses) {
      // One address to read from, and one to write to.
      Splitter.on("!!").split(pair.chars()).forEach(address -> open(call, pair.derive(address)));
    }
  }

  private static void open(ToolCall call, PartialString address) {
    List<PartialString> parts = splitOptions(address);
    List<PartialString> fields = HostPort.fields(parts.get(0));
    String type = Ascii.toUpperCase(fields.get(0).chars());
    PartialString parameters = PartialString.join(":", fields.subList(1, fields.size()));
    PartialString input = PartialString.unknown("what socat relays");
    if (type.contains("/") || LOCAL.matcher(type).matches()) {
      return;
    } else if (type.equals("EXEC")) {
      call.launch(WordSplitter.SIMPLE.split(parameters)).stdin(input).via("EXEC").run();
    } else if (type.equals("SYSTEM") || type.equals("SHELL")) {
      call.shell(parameters).stdin(input).via(type).run();
    } else if (CONNECTS.matcher(type).matches()) {
      contact(call, fields, 1);
    } else if (RAW_IP.matcher(type).matches() && fields.size() > 1) {
      call.contact(fields.get(1), null);
    } else if (type.startsWith("SOCKS") || type.startsWith("PROXY")) {
      openThroughProxy(call, type, fields, parts);
    } else {
      call.unresolved(
          address.isKnown()
              ? "an address is of a type that hostgate cannot read"
              : address.explain("an address"));
    }
  }

  private static void openThroughProxy(
      ToolCall call, String type, List<PartialString> fields, List<PartialString> parts) {
    if (fields.size() < 2) {
      return;
    }
    Integer port = type.startsWith("SOCKS") ? 1080 : 8080;
    for (PartialString option : parts.subList(1, parts.size())) {
      String name = Ascii.toLowerCase(StringUtils.substringBefore(option.chars(), '='));
      if (name.equals("socksport") || name.equals("proxyport") || Hole.indexIn(name) >= 0) {
        port = Ports.parse(StringUtils.substringAfter(option.chars(), '='));
      }
    }
    // SOCKS5 may have the proxy's port as a parameter.
    boolean ownPort = fields.size() > 4;
    call.contact(fields.get(1), ownPort ? Ports.parse(fields.get(2).chars()) : port, "proxy");
    contact(call, fields, ownPort ? 3 : 2);
  }

  private static void contact(ToolCall call, List<PartialString> fields, int at) {
    if (at < fields.size()) {
      PartialString port = at + 1 < fields.size() ? fields.get(at + 1) : null;
      call.contact(fields.get(at), HostPort.portOr(port, null));
    }
  }

  /** Splits at commas outside quotes, and removes one level of quotes and backslashes. */
  private static List<PartialString> splitOptions(PartialString address) {
    List<PartialString> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    char quote = 0;
    boolean escaped = false;
    for (int i = 0; i < address.length(); i++) {
      char c = address.chars().charAt(i);
      if (escaped) {
        part.append(c == 'n' ? '\n' : c);
        escaped = false;
      } else if (c == '\\') {
        escaped = true;
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (c == ',' && quote == 0) {
        parts.add(address.derive(part.toString()));
        part.setLength(0);
      } else {
        part.append(c);
      }
    }
    parts.add(address.derive(part.toString()));
    return parts;
  }
}
