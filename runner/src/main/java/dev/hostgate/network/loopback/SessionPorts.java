package dev.hostgate.network.loopback;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.net.InetAddresses;
import dev.hostgate.Verdict;
import dev.hostgate.jobs.RunRecord;
import dev.hostgate.jobs.SessionRuns;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.ConnectionFilter;
import dev.hostgate.network.Connector;
import dev.hostgate.network.Destinations;
import dev.hostgate.network.Relay;
import dev.hostgate.network.RunSockets;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.protocol.SocketToOpen;
import dev.hostgate.state.LinuxProcess;
import io.netty.channel.Channel;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the servers of the session's other commands reachable on this sandbox's loopback. Only
 * ports on which their own programs listen are forwarded, never those that hostgate has opened in
 * their sandboxes.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on when a close completes.
public final class SessionPorts {
  private record Target(RunRecord run, RunRecord.Server server) {}

  private record Forward(Channel channel, int descriptor) {}

  private final SandboxProcess sandbox;
  private final long init;
  private final SessionRuns runs;
  private final ConnectionFilter filter;
  private final Supplier<@Nullable Connector> connector;
  private final ListeningPorts own;
  private final Set<Integer> everForwarded = new HashSet<>();
  private final Map<InetSocketAddress, Forward> forwards = new HashMap<>();

  /** {@code connector} is as for {@link MachinePorts}. */
  public SessionPorts(
      SandboxProcess sandbox,
      long init,
      SessionRuns runs,
      ConnectionFilter filter,
      Supplier<@Nullable Connector> connector) {
    this.sandbox = sandbox;
    this.init = init;
    this.runs = runs;
    this.filter = filter;
    this.connector = connector;
    own = new ListeningPorts(Long.toString(init), true);
  }

  /**
   * Tells whether a server still listens. Its first descriptor may have been closed or passed on.
   */
  public static boolean isListening(long init, RunRecord.Server server) {
    if (LinuxProcess.leadsTo(server.holder(), server.identity())) {
      return true;
    }
    LinuxProcess first = LinuxProcess.of(init);
    return server.isTcp()
        ? new ListeningPorts(Long.toString(init), true).hasSocket(server.identity())
        : first != null && first.seesUnixSocket(server.identity());
  }

  private @Nullable Target targetOf(int port) {
    for (RunRecord run : runs.all()) {
      for (RunRecord.Server server : run.servers()) {
        if (server.isTcp()
            && server.port() == port
            && run.init().pid() != init
            && isReachable(run, server)) {
          return new Target(run, server);
        }
      }
    }
    return null;
  }

  private boolean isReachable(RunRecord run, RunRecord.Server server) {
    return filter.hostMatch(new Endpoint("localhost", server.port())).status()
            != Verdict.Status.DENIED
        && LinuxProcess.leadsTo(run.network(), run.networkIdentity())
        && isListening(run.init().pid(), server);
  }

  /**
   * Runs {@code resume} once a connection can go ahead, or {@code otherwise} if it is for no such
   * server.
   */
  public void prepare(InetSocketAddress address, Runnable resume, Runnable otherwise) {
    int port = address.getPort();
    if (targetOf(port) == null) {
      withdraw(port, otherwise);
    } else if (!isForwarded(port) && own.hasNow(port)) {
      resume.run();
    } else {
      forward(List.of(address)).thenRun(resume);
    }
  }

  /** Frees a forwarded port whose server has gone, so that the command can bind it. */
  public void beforeBinding(int port, Runnable resume) {
    if (isForwarded(port) && targetOf(port) == null) {
      withdraw(port, resume);
    } else {
      resume.run();
    }
  }

  /** Opens ports before the command starts, so that it finds them taken and lsof lists them. */
  public boolean openAhead(RunRecord run, List<RunRecord.Server> servers) throws IOException {
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (RunRecord.Server server : Iterables.limit(servers, SandboxProcess.MAX_SHARED_SOCKETS)) {
      if (isReachable(run, server)) {
        addresses.add(new InetSocketAddress(addressOf(server), server.port()));
      }
    }
    return Boolean.TRUE.equals(sandbox.await(forward(addresses)));
  }

  /**
   * Returns the address to connect to. On the machine's network, the other family's address may
   * belong to a server of the user's.
   */
  private static InetAddress addressOf(RunRecord.Server server) {
    InetAddress bound = InetAddresses.forString(server.host());
    InetAddress loopback =
        bound instanceof Inet6Address ? Destinations.LOOPBACK_6 : Destinations.LOOPBACK_4;
    return bound.isAnyLocalAddress() ? loopback : bound;
  }

  public synchronized boolean hasForwarded(int port) {
    return everForwarded.contains(port);
  }

  private synchronized boolean isForwarded(int port) {
    return forwards.keySet().stream().anyMatch(address -> address.getPort() == port);
  }

  /** Gives whether the launcher was asked to open anything. */
  private synchronized CompletableFuture<Boolean> forward(List<InetSocketAddress> addresses) {
    List<SocketToOpen> sockets =
        addresses.stream()
            .filter(address -> !forwards.containsKey(address))
            .map(address -> new SocketToOpen(SocketToOpen.Kind.LISTENER, address))
            .toList();
    Connector activeConnector = sockets.isEmpty() ? null : connector.get();
    if (activeConnector == null) {
      return CompletableFuture.completedFuture(false);
    }
    return sandbox
        .open(sockets)
        .thenApply(
            results -> {
              for (int at = 0; at < results.size(); at++) {
                if (results.get(at).fault() == null) {
                  serve(sockets.get(at).address(), results.get(at).descriptor(), activeConnector);
                }
              }
              // The launcher keeps only the sockets that the sandbox's init has opened.
              return sockets.stream().noneMatch(SocketToOpen::needsPrivileges);
            });
  }

  private synchronized void serve(
      InetSocketAddress address, int descriptor, Connector activeConnector) {
    RunSockets channels = activeConnector.sockets();
    Channel listener =
        channels.accept(
            descriptor,
            client -> {
              Relay relay = channels.client(client);
              activeConnector
                  .router()
                  .execute(() -> forwardClient(relay, address.getPort(), channels));
            });
    everForwarded.add(address.getPort());
    forwards.put(address, new Forward(listener, descriptor));
  }

  private void forwardClient(Relay client, int port, RunSockets channels) {
    Target target = targetOf(port);
    if (target == null) {
      channels.loop().execute(() -> Relay.abort(client.channel()));
    } else {
      new LoopbackDialler(sandbox, channels, target.run().network().toString())
          .dial(client, List.of(addressOf(target.server())), port, Relay::new);
    }
  }

  private synchronized void withdraw(int port, Runnable then) {
    for (InetSocketAddress address : List.copyOf(forwards.keySet())) {
      if (address.getPort() == port) {
        Forward forward = requireNonNull(forwards.remove(address));
        try {
          // A process proxy may hold the socket too.
          new io.netty.channel.unix.Socket(forward.descriptor()).shutdown();
        } catch (IOException e) {
          // The port becomes free once that proxy has ended.
        }
        forward.channel().close();
      }
    }
    then.run();
  }
}
