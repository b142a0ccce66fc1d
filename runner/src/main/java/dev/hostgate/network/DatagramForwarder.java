package dev.hostgate.network;

import static java.util.Objects.requireNonNull;

import dev.hostgate.net.Endpoint;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.timeout.IdleStateHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Carries the command's UDP to the hosts that are allowed, and their replies back. */
@SuppressWarnings(
    "FutureReturnValueIgnored") // A datagram may be lost, and a close needs no waiting.
public final class DatagramForwarder {
  private static final int MAX_FLOWS = 1_024;
  private static final int MAX_WAITING_BYTES = 4 << 20;
  private static final int IDLE_SECONDS = 120;
  private static final int MAX_DATAGRAM_BYTES = 65_535;

  /**
   * One socket of the command, talking to one destination. Equal senders share one outgoing socket.
   */
  public interface Sender {
    Endpoint target();

    void reply(byte[] payload);

    /** Tells the socket that nothing listens there. */
    void refuse();
  }

  private final Connector connector;
  private final EventLoop loop;

  /** Least recently used first. */
  private final Map<Sender, Flow> flows = new LinkedHashMap<>(16, 0.75f, true);

  private final AtomicInteger waitingBytes = new AtomicInteger();

  DatagramForwarder(Connector connector) {
    this.connector = connector;
    loop = connector.sockets().loop();
  }

  /** Any thread may call this. */
  public void send(Sender sender, byte[] payload) {
    // The constant accounts for the memory that even an empty datagram takes.
    int cost = payload.length + 256;
    if (isQuic(sender.target(), payload)) {
      sender.refuse();
    } else if (waitingBytes.addAndGet(cost) > MAX_WAITING_BYTES) {
      waitingBytes.addAndGet(-cost);
    } else {
      CompletableFuture<Void> handled = new CompletableFuture<>();
      handled.thenRun(() -> waitingBytes.addAndGet(-cost));
      connector.sockets().deliverBeforeClosing(handled);
      loop.execute(() -> flowOf(sender).send(Unpooled.wrappedBuffer(payload), handled));
    }
  }

  /**
   * Recognises the start of a QUIC connection: a long header in a datagram of at least 1,200 bytes
   * (RFC 9000). QUIC is blocked, since its server name cannot be checked without decrypting it.
   * Clients fall back to TCP.
   */
  static boolean isQuic(Endpoint target, byte[] payload) {
    if (payload.length < 1_200 || (payload[0] & 0x80) == 0) {
      return false;
    }
    int version = ByteBuffer.wrap(payload).getInt(1);
    return version == 1 || version == 0x6b3343cf || Objects.equals(target.port(), 443);
  }

  private Flow flowOf(Sender sender) {
    Flow flow = flows.get(sender);
    if (flow == null) {
      if (flows.size() >= MAX_FLOWS) {
        flows.values().iterator().next().end();
      }
      Flow opened = new Flow(sender);
      flows.put(sender, opened);
      connector
          .router()
          .route(
              sender.target(),
              ConnectRequest.Style.DATAGRAM,
              route -> loop.execute(() -> opened.open(route)));
      return opened;
    }
    return flow;
  }

  private record Waiting(ByteBuf payload, CompletableFuture<Void> handled) {}

  private final class Flow extends SimpleChannelInboundHandler<DatagramPacket> {
    private final Sender sender;
    private final Queue<Waiting> waiting = new ArrayDeque<>();
    private @Nullable Channel far;

    Flow(Sender sender) {
      this.sender = sender;
    }

    void send(ByteBuf payload, CompletableFuture<Void> handled) {
      if (far == null) {
        waiting.add(new Waiting(payload, handled));
      } else {
        far.writeAndFlush(payload).addListener(sent -> handled.complete(null));
      }
    }

    void open(ConnectionRoute route) {
      if (!(route instanceof ConnectionRoute.Allowed allowed)) {
        sender.refuse();
        end();
        return;
      }
      List<InetAddress> address = allowed.addresses().subList(0, 1);
      ChannelFuture socket =
          new Bootstrap()
              .group(loop)
              .channel(EpollDatagramChannel.class)
              .option(
                  ChannelOption.RECVBUF_ALLOCATOR,
                  new FixedRecvByteBufAllocator(MAX_DATAGRAM_BYTES))
              .handler(this)
              .connect(
                  new InetSocketAddress(address.get(0), requireNonNull(sender.target().port())));
      connector.sockets().adopt(socket.channel());
      connector.watch(socket.channel(), sender.target(), address);
      socket.channel().closeFuture().addListener(closed -> end());
      socket.addListener(connected -> use(socket));
    }

    private void use(ChannelFuture socket) {
      far = socket.channel();
      far.pipeline().addFirst(new IdleStateHandler(0, 0, IDLE_SECONDS));
      if (!socket.isSuccess() || !equals(flows.get(sender))) {
        sender.refuse();
        end();
      }
      while (!waiting.isEmpty()) {
        Waiting next = waiting.remove();
        send(next.payload(), next.handled());
      }
    }

    void end() {
      flows.remove(sender, this);
      while (!waiting.isEmpty()) {
        waiting.remove().handled().complete(null);
      }
      if (far != null) {
        far.close();
      }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket reply) {
      sender.reply(ByteBufUtil.getBytes(reply.content()));
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object idle) {
      end();
    }

    /** The far end's refusal arrives as an error on the socket. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      sender.refuse();
    }
  }
}
