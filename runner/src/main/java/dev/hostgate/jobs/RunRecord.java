package dev.hostgate.jobs;

import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.state.LinuxProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What the other commands of a session know about one that is running.
 *
 * @param id the number after which the process ids in its sandbox start
 * @param command its text, shortened and with credentials masked
 * @param started the start time, in seconds since 1970
 * @param launcher the process that stops the run when it is terminated
 * @param network the path in /proc of the launcher's descriptor for the sandbox's network namespace
 * @param networkIdentity the target of that link
 * @param job whether the command itself has ended
 * @param proxies the ids, in its sandbox, of the proxies for other runs' processes
 */
public record RunRecord(
    int id,
    String command,
    long started,
    LinuxProcess init,
    long launcher,
    Path network,
    String networkIdentity,
    boolean job,
    Set<Integer> proxies,
    List<Server> servers) {

  /**
   * A socket on which one of the run's processes listens.
   *
   * @param host empty for a Unix socket
   * @param file the path of a Unix socket, or empty
   * @param fileKey the device and inode of that file
   * @param holder the path in /proc of that process's descriptor
   * @param identity the target of that link
   */
  public record Server(
      String host, int port, String file, String fileKey, Path holder, String identity) {
    public boolean isTcp() {
      return !host.isEmpty();
    }
  }

  public SortedSet<Integer> ports() {
    SortedSet<Integer> ports = new TreeSet<>();
    servers.stream().filter(Server::isTcp).forEach(server -> ports.add(server.port()));
    return ports;
  }

  /** Returns the run's own processes, without the proxies. */
  public List<LinuxProcess> processes() {
    return init.descendants().stream()
        .filter(process -> !proxies.contains(process.numberInSandbox()))
        .toList();
  }

  JsonBuilder json() {
    List<JsonBuilder> listening = new ArrayList<>();
    for (Server server : servers) {
      listening.add(
          new JsonBuilder()
              .with("host", server.host())
              .with("port", server.port())
              .with("file", server.file())
              .with("fileKey", server.fileKey())
              .with("holder", server.holder())
              .with("identity", server.identity()));
    }
    return JsonBuilder.versioned()
        .with("id", id)
        .with("command", command)
        .with("started", started)
        .with("init", init.pid())
        .with("initStart", init.start())
        .with("launcher", launcher)
        .with("network", network)
        .with("networkIdentity", networkIdentity)
        .with("job", job)
        .with("standIns", proxies.stream().map(String::valueOf).toList())
        .with("servers", listening);
  }

  static RunRecord parse(DocumentNode root) {
    List<Server> servers = new ArrayList<>();
    for (DocumentNode item : root.itemsOf("servers")) {
      servers.add(
          new Server(
              item.textOf("host"),
              Integer.parseInt(item.textOf("port")),
              item.textOf("file"),
              item.textOf("fileKey"),
              Path.of(item.textOf("holder")),
              item.textOf("identity")));
    }
    return new RunRecord(
        Integer.parseInt(root.textOf("id")),
        root.textOf("command"),
        Long.parseLong(root.textOf("started")),
        new LinuxProcess(Long.parseLong(root.textOf("init")), root.textOf("initStart")),
        Long.parseLong(root.textOf("launcher")),
        Path.of(root.textOf("network")),
        root.textOf("networkIdentity"),
        root.textOf("job").equals("true"),
        Set.copyOf(Lists.transform(root.textsOf("standIns"), Integer::valueOf)),
        servers);
  }
}
