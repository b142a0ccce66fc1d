package dev.hostgate.network.tunnel;

import dev.hostgate.net.Endpoint;
import dev.hostgate.network.ConnectionRoute;
import dev.hostgate.network.ConnectionRouter;
import dev.hostgate.network.Connector;
import dev.hostgate.network.DatagramForwarder;
import dev.hostgate.network.RunSockets;
import dev.hostgate.network.resolver.FakeAddresses;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sandbox's only route: TCP and UDP are judged and carried, and anything else is refused. */
public final class Tunnel {
  /** This is below the kernel's range for client ports, and no common server uses it. */
  public static final int LISTENER_PORT = 31_128;

  private final TunDevice device;
  private final ConnectionRouter router;
  private final DatagramForwarder datagrams;
  private final FakeAddresses addresses;
  private final TcpRedirector tcp;

  /** Takes the descriptors of the device, and of the listeners on its addresses. */
  public Tunnel(
      int descriptor, List<Integer> listeners, Connector connector, FakeAddresses addresses) {
    RunSockets channels = connector.sockets();
    // Every byte of a download passes both loops, so each gets a processor.
    device = new TunDevice(descriptor, channels.transport().loopBeside(channels.loop()));
    router = connector.router();
    datagrams = connector.datagrams();
    this.addresses = addresses;
    tcp = new TcpRedirector(device, connector, addresses::destinationOf);
    for (int listener : listeners) {
      channels.accept(listener, tcp::accepted);
    }
    device.start(this::receive);
  }

  private void receive(Packet packet) {
    if (packet.protocol() == Packet.TCP) {
      tcp.receive(packet);
      return;
    }
    InetSocketAddress destination = packet.destination();
    if (destination.getAddress().isMulticastAddress()) {
      // These are the kernel's own announcements, or neighbour discovery on an otherwise empty
      // link.
      return;
    }
    if (packet.protocol() == Packet.UDP) {
      Endpoint target = addresses.destinationOf(destination);
      Sender sender = new Sender(device, packet.source(), destination, target, packet.quotation());
      datagrams.send(sender, packet.udpPayload());
    } else if (packet.isEchoRequest()) {
      refusePing(packet, new Endpoint(addresses.destinationOf(destination).host(), null));
    }
  }

  private void refusePing(Packet packet, Endpoint target) {
    ConnectionRoute.Blocked blocked = router.filter().check(target);
    if (blocked == null) {
      String why = "only TCP and UDP can be held to the lists";
      blocked =
          new ConnectionRoute.Blocked(
              router.filter().hostMatch(target), ConnectionRoute.Cause.UNSUPPORTED, why);
    }
    router.log().record(target, blocked);
    device.write(PacketBuilder.unreachable(packet, PacketBuilder.Unreachable.PROHIBITED));
  }

  /** Takes in what the command sent just before it ended. */
  public void drain() {
    device.loop().submit(() -> device.read(Short.MAX_VALUE)).awaitUninterruptibly();
  }

  public void close() {
    device.shut();
  }

  /**
   * A sender of datagrams, which is identified by its addresses. The quoted packet is only used for
   * a refusal.
   */
  private static final class Sender implements DatagramForwarder.Sender {
    private final TunDevice device;
    private final InetSocketAddress source;
    private final InetSocketAddress destination;
    private final Endpoint target;
    private final byte[] quotation;

    Sender(
        TunDevice device,
        InetSocketAddress source,
        InetSocketAddress destination,
        Endpoint target,
        byte[] quotation) {
      this.device = device;
      this.source = source;
      this.destination = destination;
      this.target = target;
      this.quotation = quotation;
    }

    @Override
    public Endpoint target() {
      return target;
    }

    @Override
    public void reply(byte[] payload) {
      write(PacketBuilder.datagram(destination, source, payload));
    }

    @Override
    public void refuse() {
      write(
          PacketBuilder.unreachable(
              destination, source, quotation, PacketBuilder.Unreachable.PORT));
    }

    private void write(@Nullable ByteBuffer packet) {
      if (packet != null) {
        device.loop().execute(() -> device.write(packet));
      }
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Sender sender
          && source.equals(sender.source)
          && destination.equals(sender.destination);
    }

    @Override
    public int hashCode() {
      return Objects.hash(source, destination);
    }
  }
}
