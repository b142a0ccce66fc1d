package dev.hostgate.tool.database;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hostgate.document.IniReader;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.HostPort;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** libpq's parameters: a connection string beats the options, a service, and then variables. */
final class PostgresConnection {
  private static final int DEFAULT_PORT = 5432;
  private static final List<String> OPENINGS =
      List.of(
          "postgresql://",
          "postgres://",
          "hostaddr=",
          "port=",
          "service=",
          "user=",
          "dbname=",
          "password=",
          "sslmode=");

  private final ToolCall call;
  private final Map<String, PartialString> parameters = new HashMap<>();

  PostgresConnection(ToolCall call) {
    this.call = call;
  }

  /** Tells whether a database name is, or could turn out to be, a URI or {@code key=value} list. */
  static boolean mayBeConnectionString(PartialString name) {
    if (name.contains("=") || isUri(name)) {
      return true;
    }
    return !name.isKnown()
        && name.indexOf(Hole.NUMBER.mark()) != name.knownPrefix().length()
        && OPENINGS.stream().anyMatch(opening -> opening.startsWith(name.knownPrefix()));
  }

  private static boolean isUri(PartialString name) {
    return name.startsWith("postgresql://") || name.startsWith("postgres://");
  }

  void set(String key, PartialString value) {
    parameters.put(key, value);
  }

  void setDatabase(@Nullable PartialString name) {
    if (name == null || !mayBeConnectionString(name)) {
      return;
    }
    if (isUri(name)) {
      readUri(name);
    } else {
      readPairs(name);
    }
  }

  private void readUri(PartialString uri) {
    ServerList servers = ServerList.ofUri(call, uri);
    List<PartialString> hosts =
        Lists.transform(servers.servers(), server -> decoded(server.host()));
    PartialString host = PartialString.join(",", hosts);
    PartialString port =
        PartialString.join(",", Lists.transform(servers.servers(), HostPort::writtenPort));
    if (!host.isEmpty()) {
      set("host", host);
    }
    if (!port.isEmpty()) {
      set("port", port);
    }
    int query = servers.rest().indexOf('?');
    if (query >= 0) {
      for (PartialString pair : servers.rest().substring(query + 1).split('&')) {
        readPair(decoded(pair));
      }
    }
  }

  private static PartialString decoded(PartialString text) {
    return text.derive(HostNames.percentDecoded(text.chars()));
  }

  private void readPairs(PartialString text) {
    // Blanks may stand around the equals sign.
    String tight = String.join("=", Splitter.on('=').trimResults().split(text.chars()));
    WordSplitter.SIMPLE.split(text.derive(tight)).forEach(this::readPair);
  }

  private void readPair(PartialString pair) {
    int equals = pair.knownPrefix().indexOf('=');
    if (equals > 0) {
      set(pair.chars().substring(0, equals), pair.substring(equals + 1).asOneWord());
    } else if (!pair.isKnown()) {
      call.unresolved(pair.explain("the connection string"));
    }
  }

  void report() {
    PartialString service = get("service", "PGSERVICE");
    if (!service.isKnown()) {
      call.unresolved(service.explain("the service"));
    } else if (!service.isEmpty()) {
      FileRef own = call.fileFromEnv("PGSERVICEFILE", call.home().resolve(".pg_service.conf"));
      if (!readService(own, service)) {
        FileRef folder = call.fileFromEnv("PGSYSCONFDIR", call.file("/etc/postgresql-common"));
        readService(folder.resolve("pg_service.conf"), service);
      }
    }
    List<PartialString> hosts = get("host", "PGHOST").split(',');
    List<PartialString> addresses = get("hostaddr", "PGHOSTADDR").split(',');
    List<PartialString> ports = get("port", "PGPORT").split(',');
    for (int i = 0; i < Math.max(hosts.size(), addresses.size()); i++) {
      call.step();
      PartialString host = item(addresses, i).isEmpty() ? item(hosts, i) : item(addresses, i);
      // Without a host, or with a path for one, libpq uses a Unix socket.
      if (!host.isEmpty() && !host.startsWith("/") && !host.startsWith("@")) {
        call.contact(host, HostPort.portOr(item(ports, ports.size() == 1 ? 0 : i), DEFAULT_PORT));
      }
    }
  }

  private static PartialString item(List<PartialString> items, int index) {
    return index < items.size() ? items.get(index).strip() : PartialString.EMPTY;
  }

  private PartialString get(String key, String variable) {
    PartialString value = parameters.containsKey(key) ? parameters.get(key) : call.env(variable);
    return Objects.requireNonNullElse(value, PartialString.EMPTY);
  }

  /** Fills in what is not yet given, and tells whether the file has the service. */
  @CanIgnoreReturnValue
  private boolean readService(FileRef file, PartialString service) {
    boolean inside = false;
    for (IniReader.Line entry : InputFiles.ini(call, file, IniReader.PLAIN)) {
      PartialString line = InputFiles.located(file, entry);
      if (entry.kind() == IniReader.Kind.HEADER) {
        if (inside) {
          break;
        }
        inside = service.chars().equals(entry.section());
      } else if (inside && entry.delimiter() <= 0) {
        InputFiles.reportMalformed(call, line);
      } else if (inside) {
        parameters.putIfAbsent(entry.key(), line.derive(entry.value()));
      }
    }
    return inside;
  }
}
