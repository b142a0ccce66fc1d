package dev.hostgate.tool.database;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.HostPort;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.LenientOptions;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** The MongoDB shells and database tools. */
public final class Mongo implements ToolModel {
  private static final int DEFAULT_PORT = 27_017;
  private static final LenientOptions SHELL =
      new LenientOptions(ToolTables.options("database/mongo", "shell"));
  private static final LenientOptions TOOL =
      new LenientOptions(ToolTables.options("database/mongo", "tool"));

  @Override
  public void analyse(ToolCall call) {
    boolean shell = call.program().equals("mongosh") || call.program().equals("mongo");
    ParsedOptions options = (shell ? SHELL : TOOL).parse(call);
    if (options.has("--help", "--version", "--build-info")) {
      return;
    }
    List<PartialString> operands = new ArrayList<>(options.operands());
    boolean scripts = operands.removeIf(operand -> operand.endsWith(".js"));
    if (shell && (scripts || options.has("--eval", "--file"))) {
      call.opaque();
    }
    if (options.has("--config")) {
      call.unresolved("the file after --config may name the server");
    }
    if (options.has("--nodb")) {
      return;
    }
    operands.addAll(0, options.values("--uri"));
    for (PartialString operand : operands) {
      if (operand.startsWith("mongodb://") || operand.startsWith("mongodb+srv://")) {
        contactUri(call, operand);
        return;
      }
      if (operand.knownPrefix().isEmpty() && !operand.isEmpty() && !options.has("--host")) {
        call.unresolved(operand.explain("the connection string"));
        return;
      }
    }
    contact(
        call,
        options,
        servers(options, shell && !operands.isEmpty() ? operands.get(0) : PartialString.EMPTY));
  }

  /** A shell's operand is {@code host[:port][/database]}, or a bare database name. */
  private static PartialString servers(ParsedOptions options, PartialString address) {
    PartialString host = options.value("--host");
    if (host != null) {
      // The name of a replica set may come first.
      return host.startsWith("/") ? host : host.substring(host.indexOf('/') + 1).from("--host");
    }
    return CharMatcher.anyOf("/:.").matchesAnyOf(address.chars())
        ? address.split('/').get(0)
        : PartialString.of("127.0.0.1").from("the default");
  }

  private static void contact(ToolCall call, ParsedOptions options, PartialString servers) {
    Integer port = HostPort.portOr(options.value("--port"), DEFAULT_PORT);
    for (PartialString each : servers.split(',')) {
      HostPort server = HostPort.parse(each);
      if (!each.startsWith("/")) {
        call.contact(server.host(), server.portOr(port));
      }
    }
  }

  /** For {@code +srv}, DNS names the servers, which must be in the same domain. */
  private static void contactUri(ToolCall call, PartialString uri) {
    for (HostPort server : ServerList.ofUri(call, uri).servers()) {
      if (!server.host().endsWith(".sock")) {
        call.contact(
            server.host(), uri.startsWith("mongodb+srv") ? null : server.portOr(DEFAULT_PORT));
      }
    }
  }
}
