package dev.hostgate.tool.database;

import dev.hostgate.net.HostPort;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.List;

/**
 * The servers of a database URI, which may have several: {@code scheme://user@a:1,b:2/name}.
 *
 * @param rest the path and query
 */
record ServerList(List<HostPort> servers, PartialString rest) {
  /** Parses, and reports it if a hole before the path leaves the servers in doubt. */
  static ServerList ofUri(ToolCall call, PartialString uri) {
    Url url = Url.parse(uri, "");
    String doubt = url.doubt();
    if (doubt != null) {
      call.unresolved(doubt);
    }
    PartialString list =
        url.writtenPort().isEmpty() ? url.host() : url.host().plus(":").plus(url.writtenPort());
    return new ServerList(list.split(',').stream().map(HostPort::parse).toList(), url.rest());
  }
}
