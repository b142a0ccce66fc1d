package dev.hostgate.tool.remote;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentNode;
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
import org.jspecify.annotations.Nullable;

/** whois. What it asks about is not a destination; the server is. */
public final class Whois implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("remote/whois", "common");

  private final DocumentNode servers;

  /** The entry's {@code servers} gives the registry's server for some top-level domains. */
  public Whois(DocumentNode entry) {
    this.servers = entry.get("servers");
  }

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args =
        WordSplitter.SIMPLE.split(
            Objects.requireNonNullElse(call.env("WHOIS_OPTIONS"), PartialString.EMPTY));
    args.addAll(call.args());
    ParsedOptions options = OPTIONS.parse(call, args);
    if (call.args().isEmpty() || options.has("--help", "--version")) {
      return;
    }
    PartialString server = options.has("-h") ? options.value("-h") : call.firstEnv("WHOIS_SERVER");
    if (server == null && !options.has("-I") && !call.file("/etc/whois.conf").exists()) {
      server = registryOf(options.operands());
    }
    if (server == null) {
      call.unresolved("without -h, whois picks the server from a table of its own");
      return;
    }
    HostPort address = HostPort.parse(server);
    call.contact(
        address.host(), HostPort.portOr(options.value("-p"), address.portOr(Ports.parse("whois"))));
  }

  /** Longer names are left out, since some second-level domains have servers of their own. */
  private @Nullable PartialString registryOf(List<PartialString> query) {
    List<PartialString> labels =
        query.size() == 1 && query.get(0).isKnown() ? query.get(0).split('.') : List.of();
    String server =
        labels.size() == 2 ? servers.get(Ascii.toLowerCase(labels.get(1).chars())).text() : null;
    return server == null
        ? null
        : PartialString.of(server).from("the registry of ." + labels.get(1));
  }
}
