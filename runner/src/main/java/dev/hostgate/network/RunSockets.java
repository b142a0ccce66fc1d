package dev.hostgate.network;

import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** All the sockets of one run, which are handled on one thread and closed together. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on when a close completes.
public final class RunSockets {
  /** Each channel holds at most one buffer, so this also bounds the memory. */
  private static final int MAX_CHANNELS = 8_192;

  private static final Duration DELIVERY_STEP = Duration.ofMillis(250);

  private final NettyTransport transport;
  private final EventLoop loop;
  private final ChannelGroup all;
  private final Set<CompletableFuture<?>> undelivered =
      Collections.synchronizedSet(Sets.newIdentityHashSet());
  private final Set<Relay> sending = ConcurrentHashMap.newKeySet();
  private final AtomicLong reads = new AtomicLong();

  public RunSockets(NettyTransport transport) {
    this.transport = transport;
    loop = transport.loops().next();
    all = new DefaultChannelGroup(loop, true);
  }

  public NettyTransport transport() {
    return transport;
  }

  public EventLoop loop() {
    return loop;
  }

  /** Listens on an address of the machine, and waits until it does. */
  public Channel listen(InetSocketAddress address, Consumer<Channel> accepted) throws IOException {
    ChannelFuture bound =
        server(accepted).channel(transport.serverChannel()).bind(address).awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new IOException(cause(bound), bound.cause());
    }
    adopt(bound.channel());
    return bound.channel();
  }

  /** Accepts on a socket that the launcher has opened in the sandbox. */
  public Channel accept(int listener, Consumer<Channel> accepted) {
    ChannelFactory<ServerChannel> given = () -> new EpollServerSocketChannel(listener);
    Channel channel = server(accepted).channelFactory(given).register().channel();
    adopt(channel);
    return channel;
  }

  /** Starts to use another socket that the launcher has opened. */
  public ChannelFuture register(Channel channel) {
    ChannelFuture registered = loop.register(channel);
    adopt(channel);
    return registered;
  }

  private ServerBootstrap server(Consumer<Channel> accepted) {
    return new ServerBootstrap()
        .group(loop)
        .childHandler(
            new ChannelInitializer<>() {
              @Override
              protected void initChannel(Channel channel) {
                if (all.size() < MAX_CHANNELS) {
                  all.add(channel);
                  accepted.accept(channel);
                } else {
                  channel.close();
                }
              }
            });
  }

  /** Has a channel closed with the others. */
  void adopt(Channel channel) {
    all.add(channel);
  }

  /** Takes over a client in the sandbox, whose last bytes must be passed on after it has exited. */
  public Relay client(Channel channel) {
    Relay relay = new Relay(channel, reads::incrementAndGet);
    sending.add(relay);
    relay.delivered().thenRun(() -> sending.remove(relay));
    deliverBeforeClosing(relay.delivered());
    return relay;
  }

  @SuppressWarnings("CollectionUndefinedEquality") // The set goes by identity.
  public void deliverBeforeClosing(CompletableFuture<?> delivery) {
    undelivered.add(delivery);
    delivery.whenComplete((result, fault) -> undelivered.remove(delivery));
  }

  /**
   * Waits until everything that the command has sent is forwarded, and tells whether it was. It
   * gives up when no byte has moved within the timeout, or when {@code interrupted} says so.
   */
  public boolean awaitDelivery(Duration timeout, BooleanSupplier interrupted) {
    long seen = -1;
    long due = 0;
    while (!awaitDeliveryBriefly()) {
      if (reads.get() != seen) {
        seen = reads.get();
        due = System.nanoTime() + timeout.toNanos();
      }
      if (System.nanoTime() - due > 0 || interrupted.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  private boolean awaitDeliveryBriefly() {
    long due = System.nanoTime() + DELIVERY_STEP.toNanos();
    try {
      do {
        for (CompletableFuture<?> delivery : List.copyOf(undelivered)) {
          Uninterruptibles.getUninterruptibly(
              delivery, due - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
        awaitPoll();
      } while (!undelivered.isEmpty());
      return true;
    } catch (TimeoutException | ExecutionException e) {
      return false;
    }
  }

  /**
   * Waits for the event loop to poll once, since a socket may have input that it has not seen yet.
   * The loop polls before a task that it scheduled itself, but not before one from another thread.
   */
  private void awaitPoll() {
    Promise<Boolean> polled = loop.newPromise();
    loop.execute(() -> loop.schedule(() -> polled.setSuccess(true), 0, TimeUnit.NANOSECONDS));
    polled.awaitUninterruptibly();
  }

  /**
   * Closes all sockets. A host that has not received all of its data gets an error instead of a
   * normal end.
   */
  public void close() {
    loop.submit(() -> List.copyOf(sending).forEach(Relay::abortPeer)).awaitUninterruptibly();
    all.close().awaitUninterruptibly();
  }

  /** Returns why an operation failed, without the name of the system call. */
  static String cause(Future<?> failed) {
    return String.valueOf(failed.cause().getMessage())
        .replaceFirst("^\\w+\\(\\.\\.\\) failed[^:]*: ", "");
  }
}
