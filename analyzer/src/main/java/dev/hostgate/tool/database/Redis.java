package dev.hostgate.tool.database;

import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;

/** redis-cli and redis-benchmark, and Valkey's copies of them. */
public final class Redis implements ToolModel {
  private static final int DEFAULT_PORT = 6379;
  private static final OptionTable CLI = ToolTables.options("database/redis", "cli");
  private static final OptionTable BENCHMARK = ToolTables.options("database/redis", "benchmark");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options =
        (call.program().endsWith("cli") ? CLI : BENCHMARK).parse(call, call.args());
    if (options.has("--help", "--version", "--intrinsic-latency", "-s")
        || call.args().equals(PartialString.listOf("-h"))) {
      return;
    }
    if (options.has("--cluster") && call.program().endsWith("cli")) {
      manageCluster(call, options.operands());
      return;
    }
    PartialString host = PartialString.of("127.0.0.1").from("the default");
    Integer port = DEFAULT_PORT;
    for (ParsedOptions.Item item : options.items()) {
      PartialString value = Objects.requireNonNullElse(item.value(), PartialString.EMPTY);
      if (item.name().equals("-h")) {
        host = value;
      } else if (item.name().equals("-p")) {
        port = Ports.parse(value.chars());
      } else if (item.name().equals("-u")) {
        HostPort server = ServerList.ofUri(call, value).servers().get(0);
        host = server.host().isEmpty() ? host : server.host();
        port = server.portOr(port);
      }
    }
    call.contact(host, port);
  }

  private static void manageCluster(ToolCall call, List<PartialString> operands) {
    for (PartialString operand : operands) {
      HostPort node = HostPort.parse(operand);
      if (!node.writtenPort().isEmpty()) {
        call.contact(node.host(), node.portOr(null), "--cluster");
      }
    }
    boolean creates =
        operands.contains(PartialString.of("create"))
            && operands.stream().allMatch(PartialString::isKnown);
    if (!creates && !operands.contains(PartialString.of("help"))) {
      call.unresolved("with --cluster, the first node names the others");
    }
  }
}
