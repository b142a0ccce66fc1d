package dev.hostgate.network.resolver;

import com.google.common.base.Ascii;
import dev.hostgate.network.ConnectionRouter;
import dev.hostgate.network.Connector;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.protocol.SocketToOpen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts the DNS resolver of one run's sandbox when it is first needed. */
public final class RunResolver {
  private final ConnectionRouter router;
  private final FakeAddresses addresses;
  private final Supplier<@Nullable Connector> connector;
  private @Nullable CompletableFuture<?> started;

  /** {@code connector} loads Netty on first use, and gives null if that cannot take descriptors. */
  public RunResolver(
      ConnectionRouter router, FakeAddresses addresses, Supplier<@Nullable Connector> connector) {
    this.router = router;
    this.addresses = addresses;
    this.connector = connector;
  }

  /** Returns the UDP and the TCP socket that the resolver needs in the sandbox. */
  public static List<SocketToOpen> sockets() {
    return List.of(
        new SocketToOpen(SocketToOpen.Kind.DATAGRAM_SOCKET, ResolverFiles.ADDRESS),
        new SocketToOpen(SocketToOpen.Kind.LISTENER, ResolverFiles.ADDRESS));
  }

  /** Opens the sockets and serves them, unless that has been done. */
  public synchronized CompletableFuture<?> start(SandboxProcess process) {
    if (started == null) {
      Connector activeConnector = connector.get();
      started =
          activeConnector == null
              ? CompletableFuture.completedFuture(null)
              : process.open(sockets()).thenAccept(results -> serve(results, activeConnector));
    }
    return started;
  }

  /** Serves the {@link #sockets} once they have been opened. */
  public synchronized void serve(List<SocketToOpen.Result> sockets, Connector activeConnector) {
    started = CompletableFuture.completedFuture(null);
    SandboxResolver answers =
        new SandboxResolver(router, addresses, SandboxResolver.NameServers.SYSTEM, ownName());
    ResolverSockets server = new ResolverSockets(answers, router);
    if (sockets.get(0).fault() == null) {
      server.serveDatagrams(sockets.get(0).descriptor(), activeConnector.sockets());
    }
    if (sockets.get(1).fault() == null) {
      server.serveStreams(sockets.get(1).descriptor(), activeConnector.sockets());
    }
  }

  private static String ownName() {
    try {
      return Ascii.toLowerCase(Files.readAllLines(Path.of("/proc/sys/kernel/hostname")).get(0));
    } catch (IOException unknown) {
      return "localhost";
    }
  }
}
