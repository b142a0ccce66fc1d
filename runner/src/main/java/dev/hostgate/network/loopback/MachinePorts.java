package dev.hostgate.network.loopback;

import static java.util.Objects.requireNonNull;

import com.google.common.net.InetAddresses;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.CompanyProxy;
import dev.hostgate.network.ConnectRequest;
import dev.hostgate.network.ConnectionRoute;
import dev.hostgate.network.ConnectionRouter;
import dev.hostgate.network.Connector;
import dev.hostgate.network.DatagramForwarder;
import dev.hostgate.network.Destinations;
import dev.hostgate.network.Relay;
import dev.hostgate.network.RunSockets;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.protocol.SocketAttempt;
import dev.hostgate.protocol.SocketToOpen;
import dev.hostgate.tool.support.OptionTable.Style;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Forwards a port of the sandbox's loopback to the machine's, when the command connects to it and
 * an entry allows that. The command's own servers take precedence, and a port on which the machine
 * has no server stays closed.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on when a close completes.
public final class MachinePorts {
  /** A listener that is unused for this long gives its port back to the command. */
  private static final int LINGER_MILLIS = 1_000;

  private static final int MAX_DATAGRAM_BYTES = 65_535;

  private record Port(InetSocketAddress address, boolean stream) {}

  private record Forward(Channel socket, AtomicLong usedAt) {}

  private final SandboxProcess sandbox;
  private final ConnectionRouter router;
  private final Supplier<@Nullable Connector> connector;
  private final Set<Integer> exposed;
  private final Map<Boolean, ListeningPorts> machine;
  private final Map<Boolean, ListeningPorts> own;
  private final Map<Port, Forward> forwards = new HashMap<>();

  /**
   * Starts with no forwarded port.
   *
   * @param connector loads Netty on first use, and gives null if that cannot take over descriptors
   * @param exposed the ports that are forwarded in the other direction
   */
  public MachinePorts(
      SandboxProcess sandbox,
      long init,
      ConnectionRouter router,
      Supplier<@Nullable Connector> connector,
      Set<Integer> exposed) {
    this.sandbox = sandbox;
    this.router = router;
    this.connector = connector;
    this.exposed = exposed;
    machine = tablesOf("self");
    own = tablesOf(Long.toString(init));
  }

  private static Map<Boolean, ListeningPorts> tablesOf(String process) {
    return Map.of(
        true, new ListeningPorts(process, true), false, new ListeningPorts(process, false));
  }

  /** Runs {@code resume} once the attempt can go ahead, whether it will succeed or not. */
  public void prepare(SocketAttempt attempt, InetSocketAddress address, Runnable resume) {
    Port port = new Port(address, attempt.stream());
    int number = address.getPort();
    if (exposed.contains(number) || !requireNonNull(machine.get(port.stream())).has(number)) {
      withdraw(port, resume);
    } else if (!isForwarded(number, port.stream()) && isOwn(port)) {
      resume.run();
    } else {
      Endpoint target = targetOf(address);
      router.log().attribute(target, attempt.program());
      router.route(
          target,
          ConnectRequest.Style.DIRECT,
          route -> {
            if (route instanceof ConnectionRoute.Allowed) {
              forward(port, true).thenRun(resume);
            } else {
              withdraw(port, resume);
            }
          });
    }
  }

  /**
   * Tells whether the command has its own server there. A cached "no" is checked again, since the
   * server may just have started.
   */
  private boolean isOwn(Port port) {
    ListeningPorts table = requireNonNull(own.get(port.stream()));
    return table.has(port.address().getPort()) || table.hasNow(port.address().getPort());
  }

  /** Where attempts are not reported, this opens a predicted port for the whole run. */
  public CompletableFuture<?> forwardAhead(int number) {
    InetSocketAddress address = new InetSocketAddress(Destinations.LOOPBACK_4, number);
    boolean wanted =
        !exposed.contains(number)
            && router.filter().check(targetOf(address)) == null
            && requireNonNull(machine.get(true)).has(number);
    return wanted
        ? forward(new Port(address, true), false)
        : CompletableFuture.completedFuture(null);
  }

  private static Endpoint targetOf(InetSocketAddress address) {
    InetAddress host = address.getAddress();
    boolean usual = host.equals(Destinations.LOOPBACK_4) || host.equals(Destinations.LOOPBACK_6);
    return new Endpoint(usual ? "localhost" : InetAddresses.toAddrString(host), address.getPort());
  }

  private synchronized boolean isForwarded(int number, boolean stream) {
    return forwards.keySet().stream()
        .anyMatch(port -> port.address().getPort() == number && port.stream() == stream);
  }

  private synchronized CompletableFuture<?> forward(Port port, boolean expires) {
    Forward known = forwards.get(port);
    Connector activeConnector = connector.get();
    if (known != null) {
      known.usedAt().set(System.nanoTime());
    }
    if (known != null || activeConnector == null) {
      return CompletableFuture.completedFuture(null);
    }
    SocketToOpen.Kind kind =
        port.stream() ? SocketToOpen.Kind.LISTENER : SocketToOpen.Kind.DATAGRAM_SOCKET;
    // It fails if the command, or an attempt beside this one, has taken the port meanwhile.
    return sandbox
        .open(List.of(new SocketToOpen(kind, port.address())))
        .thenAccept(
            results -> {
              if (results.get(0).fault() == null) {
                serve(port, results.get(0).descriptor(), activeConnector, expires);
              }
            });
  }

  private synchronized void serve(
      Port port, int descriptor, Connector activeConnector, boolean expires) {
    Endpoint target = targetOf(port.address());
    RunSockets channels = activeConnector.sockets();
    Channel socket =
        port.stream()
            ? channels.accept(
                descriptor,
                client -> activeConnector.connect(new Forwarded(target, channels.client(client))))
            : serveDatagrams(descriptor, target, activeConnector);
    Forward forward = new Forward(socket, new AtomicLong(System.nanoTime()));
    forwards.put(port, forward);
    // A connected UDP socket is not reported again when it sends.
    if (expires && port.stream()) {
      expireLater(port, forward, channels.loop());
    }
  }

  private static Channel serveDatagrams(
      int descriptor, Endpoint target, Connector activeConnector) {
    Channel socket = new EpollDatagramChannel(descriptor);
    socket.config().setRecvByteBufAllocator(new FixedRecvByteBufAllocator(MAX_DATAGRAM_BYTES));
    socket
        .pipeline()
        .addLast(
            new SimpleChannelInboundHandler<DatagramPacket>() {
              @Override
              protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
                Sender sender = new Sender(target, socket, datagram.sender());
                activeConnector.datagrams().send(sender, ByteBufUtil.getBytes(datagram.content()));
              }
            });
    activeConnector.sockets().register(socket);
    return socket;
  }

  private void expireLater(Port port, Forward forward, EventLoop loop) {
    loop.schedule(() -> expire(port, forward, loop), LINGER_MILLIS, TimeUnit.MILLISECONDS);
  }

  private synchronized void expire(Port port, Forward forward, EventLoop loop) {
    if (System.nanoTime() - forward.usedAt().get() < TimeUnit.MILLISECONDS.toNanos(LINGER_MILLIS)) {
      expireLater(port, forward, loop);
    } else if (forwards.remove(port, forward)) {
      forward.socket().close();
    }
  }

  private synchronized void withdraw(Port port, Runnable then) {
    Forward forward = forwards.remove(port);
    if (forward == null) {
      then.run();
    } else {
      forward.socket().close().addListener(closed -> then.run());
    }
  }

  private record Forwarded(Endpoint target, Relay client) implements ConnectRequest {
    @Override
    public Style style() {
      return Style.DIRECT;
    }

    @Override
    public void accept(Relay far, @Nullable CompanyProxy proxy) {
      client.join(far);
    }

    @Override
    public void reject(Rejection kind, String why) {
      Relay.abort(client.channel());
    }
  }

  private record Sender(Endpoint target, Channel socket, InetSocketAddress client)
      implements DatagramForwarder.Sender {
    @Override
    public void reply(byte[] payload) {
      if (socket.isWritable()) {
        socket.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(payload), client));
      }
    }

    /** Only the kernel can send an ICMP error on loopback. */
    @Override
    public void refuse() {}
  }
}
