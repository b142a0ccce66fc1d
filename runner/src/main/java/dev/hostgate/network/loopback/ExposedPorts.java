package dev.hostgate.network.loopback;

import dev.hostgate.network.Destinations;
import dev.hostgate.network.Relay;
import dev.hostgate.network.RunSockets;
import dev.hostgate.protocol.Opening;
import dev.hostgate.protocol.SandboxProcess;
import io.netty.channel.Channel;
import io.netty.channel.epoll.EpollSocketChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Leads a port of the machine's 127.0.0.1 to a server of the command's on the same port. */
@SuppressWarnings("FutureReturnValueIgnored") // Each outcome is handled by a listener.
public record ExposedPorts(SandboxProcess sandbox, RunSockets channels) {
  private static final int RETRY_MILLIS = 200;
  private static final int RETRIES = 300;

  /** Throws with the cause if the port cannot be had. */
  public void expose(int port) throws IOException {
    List<InetAddress> inside = List.of(Destinations.LOOPBACK_4, Destinations.LOOPBACK_6);
    channels.listen(
        new InetSocketAddress(Destinations.LOOPBACK_4, port),
        visitor -> leadIn(new Relay(visitor), inside, port, RETRIES));
  }

  private void leadIn(Relay visitor, List<InetAddress> addresses, int port, int retries) {
    if (addresses.isEmpty()) {
      visitor.channel().close();
      return;
    }
    Opening connection =
        new Opening(Opening.Kind.CONNECTION, new InetSocketAddress(addresses.get(0), port));
    sandbox
        .open(List.of(connection))
        .thenAcceptAsync(
            results -> {
              String fault = results.get(0).fault();
              if (fault == null) {
                Channel server = new EpollSocketChannel(results.get(0).descriptor());
                Relay relay = channels.client(server);
                channels.register(server).addListener(registered -> visitor.join(relay));
              } else if (fault.contains("timed out") && retries > 0) {
                // The server's backlog is full, and a client would wait.
                Runnable again = () -> leadIn(visitor, addresses, port, retries - 1);
                channels.loop().schedule(again, RETRY_MILLIS, TimeUnit.MILLISECONDS);
              } else {
                leadIn(visitor, addresses.subList(1, addresses.size()), port, retries);
              }
            },
            channels.loop());
  }
}
