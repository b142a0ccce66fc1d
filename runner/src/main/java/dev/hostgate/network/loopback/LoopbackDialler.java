package dev.hostgate.network.loopback;

import dev.hostgate.network.Relay;
import dev.hostgate.network.RunSockets;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.protocol.SocketToOpen;
import io.netty.channel.Channel;
import io.netty.channel.epoll.EpollSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Joins a client to a server on a sandbox's loopback.
 *
 * @param namespace as in {@link SandboxProcess#openIn}
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each outcome is handled by a listener.
record LoopbackDialler(SandboxProcess sandbox, RunSockets channels, String namespace) {
  private static final int RETRY_MILLIS = 200;
  private static final int RETRIES = 300;

  /** Tries the addresses in turn. {@code relay} takes over the connection to the server. */
  void dial(Relay client, List<InetAddress> addresses, int port, Function<Channel, Relay> relay) {
    dial(client, addresses, port, relay, RETRIES);
  }

  private void dial(
      Relay client,
      List<InetAddress> addresses,
      int port,
      Function<Channel, Relay> relay,
      int retries) {
    if (addresses.isEmpty()) {
      Relay.abort(client.channel());
      return;
    }
    SocketToOpen connection =
        new SocketToOpen(
            SocketToOpen.Kind.CONNECTION, new InetSocketAddress(addresses.get(0), port));
    sandbox
        .openIn(namespace, List.of(connection))
        .thenAcceptAsync(
            results -> {
              String fault = results.get(0).fault();
              if (fault == null) {
                Channel server = new EpollSocketChannel(results.get(0).descriptor());
                Relay far = relay.apply(server);
                channels.register(server).addListener(registered -> client.join(far));
              } else if (results.get(0).timedOut() && retries > 0) {
                // The server's backlog is full, and a client would wait.
                Runnable again = () -> dial(client, addresses, port, relay, retries - 1);
                channels.loop().schedule(again, RETRY_MILLIS, TimeUnit.MILLISECONDS);
              } else {
                dial(client, addresses.subList(1, addresses.size()), port, relay, retries);
              }
            },
            channels.loop());
  }
}
