package dev.hostgate.network.tunnel;

import dev.hostgate.net.Endpoint;
import dev.hostgate.network.CompanyProxy;
import dev.hostgate.network.ConnectRequest;
import dev.hostgate.network.Connector;
import dev.hostgate.network.Relay;
import io.netty.channel.Channel;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Uses the kernel's own TCP stack to serve the command's connections. The first packet of each is
 * held until the real connection succeeds or fails, so that {@code connect} reports the true
 * result. After a success, packets are reflected and readdressed to a listener in the sandbox,
 * whose socket the JVM holds:
 *
 * <pre>
 * command:a → destination:b   becomes   destination:n → command:LISTENER_PORT
 * </pre>
 *
 * The port n identifies the flow. All state belongs to the device's event loop.
 */
@SuppressWarnings(
    "FutureReturnValueIgnored") // Nothing depends on when a close or a timer completes.
final class TcpRedirector {
  private static final int MAX_OPEN_FLOWS = 4_000;

  /** The kernel goes on sending what a closed socket still holds, so its flow is kept a while. */
  private static final int MAX_CLOSED_FLOWS = 8_000;

  private static final int LAST_PORT = 65_535;
  private static final int HANDSHAKE_SECONDS = 10;

  private record Key(InetSocketAddress source, InetSocketAddress destination) {}

  private final TunDevice device;
  private final Connector connector;
  private final Function<InetSocketAddress, Endpoint> naming;
  private final Map<Key, Flow> byKey = new HashMap<>();

  /** Read by the listener's thread too. */
  private final Map<Integer, Flow> byPort = new ConcurrentHashMap<>();

  /** Least recently used first. */
  private final Set<Flow> closed = new LinkedHashSet<>();

  private int lastPort;

  TcpRedirector(
      TunDevice device, Connector connector, Function<InetSocketAddress, Endpoint> naming) {
    this.device = device;
    this.connector = connector;
    this.naming = naming;
  }

  void receive(Packet packet) {
    Key key = new Key(packet.source(), packet.destination());
    boolean fromListener = key.source().getPort() == Tunnel.LISTENER_PORT;
    Flow flow = fromListener ? byPort.get(key.destination().getPort()) : byKey.get(key);
    boolean opens = !fromListener && packet.hasFlag(Packet.SYN) && !packet.hasFlag(Packet.ACK);
    if (opens && (flow == null || flow.first.sequence() != packet.sequence())) {
      begin(key, packet);
    } else if (flow == null) {
      reset(packet);
    } else if (flow.dialled) {
      if (closed.remove(flow)) {
        closed.add(flow);
      }
      if (fromListener) {
        packet.reflect(flow.key.destination().getPort(), flow.key.source().getPort());
      } else {
        flow.noteFromClient(packet);
        packet.reflect(flow.port, Tunnel.LISTENER_PORT);
      }
      device.write(packet.bytes());
    }
  }

  private void reset(Packet packet) {
    if (!packet.hasFlag(Packet.RST)) {
      device.write(PacketBuilder.reset(packet));
    }
  }

  private void begin(Key key, Packet first) {
    if (byPort.size() - closed.size() >= MAX_OPEN_FLOWS) {
      connector
          .router()
          .log()
          .fault("refused a connection: " + MAX_OPEN_FLOWS + " were open at once");
      reset(first);
      return;
    }
    do {
      lastPort = lastPort % LAST_PORT + 1;
    } while (byPort.containsKey(lastPort));
    Flow flow = new Flow(key, lastPort, first.copy());
    byKey.put(key, flow);
    byPort.put(flow.port, flow);
    connector.connect(flow);
  }

  /** Takes a connection to the listener, on the loop of the channels. */
  void accepted(Channel client) {
    InetSocketAddress peer = (InetSocketAddress) client.remoteAddress();
    Flow flow = byPort.get(peer.getPort());
    // The command can connect to the listener too, but not from a destination's address.
    Relay far =
        flow != null && flow.key.destination().getAddress().equals(peer.getAddress())
            ? flow.far.getAndSet(null)
            : null;
    if (flow == null || far == null) {
      client.close();
      return;
    }
    Relay near = connector.sockets().client(client);
    flow.handshake.complete(null);
    client.closeFuture().addListener(ended -> device.loop().execute(flow::retire));
    // An accepted channel becomes active only after it has been initialised.
    client.eventLoop().execute(() -> near.join(far));
  }

  private final class Flow implements ConnectRequest {
    private final Key key;
    private final int port;
    private final Packet first;
    private final Endpoint target;

    /** The connection outside, from the dial's success until the listener takes it. */
    private final AtomicReference<@Nullable Relay> far = new AtomicReference<>();

    private final CompletableFuture<Void> handshake = new CompletableFuture<>();
    private boolean dialled;

    Flow(Key key, int port, Packet first) {
      this.key = key;
      this.port = port;
      this.first = first;
      target = naming.apply(key.destination());
    }

    @Override
    public Endpoint target() {
      return target;
    }

    @Override
    public Style style() {
      return Style.DIRECT;
    }

    @Override
    public void accept(Relay outside, @Nullable CompanyProxy proxy) {
      far.set(outside);
      connector.sockets().deliverBeforeClosing(handshake);
      Future<?> timer = device.loop().schedule(this::abandon, HANDSHAKE_SECONDS, TimeUnit.SECONDS);
      handshake.thenRun(() -> timer.cancel(false));
      device
          .loop()
          .execute(
              () -> {
                dialled = true;
                Packet again = first.copy();
                again.reflect(port, Tunnel.LISTENER_PORT);
                device.write(again.bytes());
              });
    }

    @Override
    public void reject(Rejection kind, String why) {
      ByteBuffer refusal =
          kind == Rejection.UNREACHABLE
              ? PacketBuilder.unreachable(first, PacketBuilder.Unreachable.HOST)
              : PacketBuilder.reset(first);
      device
          .loop()
          .execute(
              () -> {
                forget();
                device.write(refusal);
              });
    }

    /** Drops the flow. A client that gave up while waiting answers the listener with a reset. */
    void noteFromClient(Packet packet) {
      if (packet.hasFlag(Packet.RST) && !packet.hasFlag(Packet.ACK)) {
        abandon();
      }
    }

    private void abandon() {
      Relay unused = far.getAndSet(null);
      if (unused != null) {
        unused.channel().close();
        handshake.complete(null);
        retire();
      }
    }

    void retire() {
      closed.add(this);
      if (closed.size() > MAX_CLOSED_FLOWS) {
        closed.iterator().next().forget();
      }
    }

    private void forget() {
      closed.remove(this);
      byKey.remove(key, this);
      byPort.remove(port, this);
    }
  }
}
