package dev.hostgate.tool.remote;

import com.google.common.base.Ascii;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.IrregularArguments;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** openssl, of which a few subcommands use the network. */
public final class Openssl implements ToolModel {
  private static final int DEFAULT_PORT = 4433;

  private static final Set<String> WITH_VALUE = ToolTables.names("remote/openssl", "withValue");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    if (args.isEmpty()) {
      return;
    }
    PartialString subcommand = args.get(0);
    Map<String, PartialString> options = options(args.subList(1, args.size()));
    if (!subcommand.isKnown()) {
      call.unresolved(subcommand.explain("the subcommand"));
    } else if (options.containsKey("help")) {
      return;
    }
    switch (subcommand.chars()) {
      case "s_client", "s_time" -> connect(call, options);
      case "ocsp", "cmp" -> query(call, options);
      case "x509", "crl" -> {
        PartialString input = options.getOrDefault("in", PartialString.EMPTY);
        if (Url.isNetworkUrl(input)) {
          fetch(call, options, input.from("-in"));
        }
      }
      default -> {}
    }
    if (options.containsKey("crl_download")) {
      call.unresolved("with -crl_download, a certificate names the server of its revocation list");
    }
    PartialString output = options.get("out");
    if (output != null && output.isKnown() && !output.is("-")) {
      call.file(output).write(PartialString.unknown("the output of openssl"));
    }
  }

  /** Maps each name to its last value, and the empty name to the operand. */
  private static Map<String, PartialString> options(List<PartialString> args) {
    Map<String, PartialString> options = new HashMap<>();
    Deque<PartialString> rest = new ArrayDeque<>(args);
    while (!rest.isEmpty()) {
      PartialString arg = rest.pop();
      String name = StringUtils.stripStart(StringUtils.substringBefore(arg.chars(), '='), "-");
      if (!arg.startsWith("-") || Hole.indexIn(name) >= 0) {
        options.put("", arg);
      } else if (arg.contains("=")) {
        options.put(name, arg.substring(arg.indexOf('=') + 1));
      } else {
        options.put(
            name, WITH_VALUE.contains(name) && !rest.isEmpty() ? rest.pop() : PartialString.EMPTY);
      }
    }
    return options;
  }

  private static void connect(ToolCall call, Map<String, PartialString> options) {
    IrregularArguments.reportSplitting(call);
    if (options.containsKey("unix")) {
      return;
    }
    PartialString host = options.getOrDefault("host", PartialString.of("localhost"));
    Integer port = HostPort.portOr(options.get("port"), DEFAULT_PORT);
    HostPort server =
        HostPort.parse(options.getOrDefault("connect", options.getOrDefault("", host)));
    call.contact(server.host().isEmpty() ? host : server.host(), server.portOr(port));
    PartialString proxy = options.get("proxy");
    if (proxy != null) {
      HostPort address = HostPort.parse(proxy);
      call.contact(address.host(), address.portOr(port), "-proxy");
    }
  }

  private static void query(ToolCall call, Map<String, PartialString> options) {
    IrregularArguments.reportSplitting(call);
    if (options.containsKey("config")) {
      call.unresolved("the file after -config may name the server");
    }
    for (String name : List.of("url", "host", "server")) {
      PartialString server = options.get(name);
      if (server != null) {
        fetch(call, options, server.from("-" + name));
      }
    }
  }

  /** OpenSSL exempts only the hosts that no_proxy names in full. */
  private static void fetch(
      ToolCall call, Map<String, PartialString> options, PartialString server) {
    Url url = Url.parse(server, options.containsKey("tls_used") ? "https" : "http");
    call.contact(url);
    String variable = url.scheme() + "_proxy";
    PartialString proxy =
        options.getOrDefault("proxy", call.firstEnv(variable, Ascii.toUpperCase(variable)));
    PartialString exempt = options.getOrDefault("no_proxy", call.firstEnv("no_proxy", "NO_PROXY"));
    if (proxy != null && (exempt == null || !exempt.split(',').contains(url.host()))) {
      call.contact(Url.parse(proxy, "http"), "proxy");
    }
  }
}
