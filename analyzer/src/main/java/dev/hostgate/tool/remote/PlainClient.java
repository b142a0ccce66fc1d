package dev.hostgate.tool.remote;

import com.google.common.collect.Iterables;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.DownloadedFiles;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/**
 * A client whose destinations are its operands and the values of some options. The catalogue's
 * schema describes the keys of its entry.
 */
public final class PlainClient implements ToolModel {
  private final DocumentNode entry;
  private final OptionTable table;
  private final List<String> roles;

  public PlainClient(DocumentNode entry) {
    this.entry = entry;
    this.roles = entry.get("operands").texts();
    this.table = OptionTable.EMPTY.with(entry);
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = table.parse(call, call.args());
    PartialString first = Iterables.getFirst(options.operands(), PartialString.EMPTY);
    if (!given(options, "offline").isEmpty()
        || entry.get("offlineWords").texts().stream()
            .anyMatch(word -> PartialString.of(word).equals(first))) {
      return;
    }
    for (String option : given(options, "unresolved")) {
      call.unresolved("with " + option + ", the destinations are not on the command line");
    }
    if (!given(options, "opaque").isEmpty()) {
      call.opaque();
    }
    List<PartialString> urls = values(options, "url", "urls");
    List<PartialString> hosts = values(options, "host", "hosts");
    if (hosts.isEmpty() && urls.isEmpty()) {
      hosts =
          entry.get("host").texts().stream()
              .map(host -> PartialString.of(host).from("the default"))
              .toList();
    }
    PartialString written = Iterables.getLast(values(options, "port", "ports"), null);
    Integer port = HostPort.portOr(written, Ports.parse(entry.get("port").textOr("")));
    for (PartialString host : hosts) {
      HostPort address = HostPort.parse(host);
      call.contact(address.host(), address.portOr(port));
    }
    urls.forEach(url -> fetch(call, url));
    for (PartialString proxy : values(options, "proxy", "proxies")) {
      call.contact(Url.parse(proxy, "http"), "proxy");
    }
    values(options, "output", "outputs").forEach(file -> DownloadedFiles.save(call, null, file));
  }

  private void fetch(ToolCall call, PartialString text) {
    if (entry.get("localFiles").isTrue() && text.isKnown() && Url.schemeOf(text) == null) {
      boolean page = text.endsWith(".html") || text.endsWith(".htm") || text.is("-");
      if (call.file(text).exists() || (page && !text.contains("/"))) {
        return;
      }
    }
    Url url = Url.parse(text, entry.get("scheme").textOr("http"));
    String dialect = entry.get("proxyVariables").text();
    if (dialect == null) {
      call.contact(url);
    } else {
      ProxySelection.valueOf(dialect).fetch(call, url);
    }
  }

  private List<String> given(ParsedOptions options, String key) {
    return entry.get(key).texts().stream().filter(options::has).toList();
  }

  /** Returns the values of the options listed under {@code key}, and the operands in a role. */
  private List<PartialString> values(ParsedOptions options, String role, String key) {
    List<PartialString> values = new ArrayList<>();
    for (String option : entry.get(key).texts()) {
      options.values(option).forEach(value -> values.add(value.from(option)));
    }
    List<PartialString> operands = options.operands();
    for (int i = 0; i < operands.size() && !roles.isEmpty(); i++) {
      if (roles.get(Math.min(i, roles.size() - 1)).equals(role)) {
        values.add(operands.get(i));
      }
    }
    return values;
  }
}
