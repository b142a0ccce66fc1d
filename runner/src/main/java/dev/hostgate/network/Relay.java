package dev.hostgate.network;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.Future;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Passes what one channel reads on to another of the same event loop. It reads only as fast as the
 * other is written, so a stalled peer holds one buffer and no more.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
public final class Relay extends ChannelInboundHandlerAdapter {
  private static final int HALF_OPEN_SECONDS = 600;
  private static final int PARTING_SECONDS = 2;

  private final Channel own;
  private final Runnable onRead;
  private final Queue<Object> early = new ArrayDeque<>();
  private final CompletableFuture<Void> delivered = new CompletableFuture<>();
  private @Nullable Relay other;
  private @Nullable ChannelHandler interceptor;
  private boolean broken;
  private boolean ended;
  private boolean endPassed;
  private boolean dismissed;

  /** Stops the channel reading, and keeps what it has read already, until {@link #join}. */
  public Relay(Channel own) {
    this(own, () -> {});
  }

  Relay(Channel own, Runnable onRead) {
    this.own = own;
    this.onRead = onRead;
    // A peer that has stopped reading may have said why, so a failed write leaves the input open.
    own.config().setAutoClose(false);
    own.config().setAutoRead(false).setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
    // Reading stops as soon as one buffer cannot be written whole.
    own.config().setWriteBufferWaterMark(new WriteBufferWaterMark(1, 1));
    own.config().setRecvByteBufAllocator(ReadBuffers.sharedWith(own));
    own.closeFuture().addListener(closed -> completeDelivery());
    own.pipeline().addLast(this);
  }

  public Channel channel() {
    return own;
  }

  /** Completes when all that this channel will read has been passed on, or cannot be. */
  CompletableFuture<Void> delivered() {
    return delivered;
  }

  private void completeDelivery() {
    if (other == null) {
      delivered.complete(null);
    } else {
      other.delivered.complete(null);
    }
  }

  /**
   * Resets a connection, so that both peers see an error and neither takes it for the end of the
   * data.
   */
  public static void abort(Channel channel) {
    Relay relay = channel.pipeline().get(Relay.class);
    if (relay != null && channel.isOpen()) {
      relay.broken = true;
      channel.config().setOption(ChannelOption.SO_LINGER, 0);
    }
    // TLS would send its own sign of a proper end.
    ChannelHandlerContext tls = channel.pipeline().context(SslHandler.class);
    (tls == null ? channel : tls).close();
  }

  /** Has a handler see all that the client sends, from its first byte, once that is joined. */
  void interceptWith(ChannelHandler handler) {
    interceptor = handler;
  }

  /** Puts handlers between a channel and its relay, which then passes on what they decode. */
  public static void addDecoders(Channel channel, ChannelHandler... handlers) {
    String relay = channel.pipeline().context(Relay.class).name();
    for (ChannelHandler handler : handlers) {
      channel.pipeline().addBefore(relay, null, handler);
    }
  }

  /** Does the same below the check of requested names, which then reads what is inside TLS. */
  public static void addEncryption(Channel channel, ChannelHandler... handlers) {
    ChannelPipeline pipeline = channel.pipeline();
    String above =
        Objects.requireNonNullElse(
                pipeline.context(RequestedNameCheck.class), pipeline.context(Relay.class))
            .name();
    for (ChannelHandler handler : handlers) {
      pipeline.addBefore(above, null, handler);
    }
  }

  void abortPeer() {
    if (other != null) {
      abort(other.own);
    }
  }

  public void join(Relay far) {
    other = far;
    far.other = this;
    if (far.interceptor != null
        && own.isActive()
        && early.stream().allMatch(ByteBuf.class::isInstance)) {
      addDecoders(own, far.interceptor);
      while (!early.isEmpty()) {
        own.pipeline().fireChannelRead(early.remove());
      }
    }
    start(far);
    far.start(this);
  }

  /** Sends a last message. Closing with input unread could make the client lose it. */
  public void sendAndClose(Object message) {
    dismissed = true;
    delivered.complete(null);
    dropEarly();
    own.writeAndFlush(message).addListener(sent -> shutOutput(own));
    own.config().setAutoRead(true);
    own.eventLoop().schedule(() -> own.close(), ended ? 0 : PARTING_SECONDS, TimeUnit.SECONDS);
  }

  private void start(Relay far) {
    while (!early.isEmpty()) {
      far.own.write(early.remove()).addListener(far::noteFailure);
    }
    far.own.flush();
    if (!own.isActive()) {
      passClose(far);
    } else if (ended) {
      passEnd(far);
    } else {
      own.config().setAutoRead(far.own.isWritable());
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    onRead.run();
    if (dismissed) {
      ReferenceCountUtil.release(message);
    } else if (other == null) {
      early.add(message instanceof ByteBuf bytes ? onHeap(bytes) : message);
    } else {
      other.own.writeAndFlush(message).addListener(other::noteFailure);
      own.config().setAutoRead(other.own.isWritable());
    }
  }

  /** Takes the outcome of a write to this channel. */
  private void noteFailure(Future<?> written) {
    if (!written.isSuccess()) {
      broken = true;
      if (ended) {
        own.close();
      }
    }
  }

  /**
   * Copies a buffer to the heap, where it needs no release if the relay is never joined, and
   * outlives a closed channel.
   */
  private static ByteBuf onHeap(ByteBuf bytes) {
    ByteBuf copy = Unpooled.wrappedBuffer(ByteBufUtil.getBytes(bytes));
    bytes.release();
    return copy;
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (other != null && own.isWritable() && !other.ended) {
      other.own.config().setAutoRead(true);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent && !ended) {
      ended = true;
      if (dismissed) {
        closeWhenSent(own);
      } else if (broken) {
        own.close();
      } else if (other != null) {
        passEnd(other);
      }
    }
  }

  private void passEnd(Relay far) {
    far.own
        .writeAndFlush(Unpooled.EMPTY_BUFFER)
        .addListener(
            sent -> {
              endPassed = true;
              delivered.complete(null);
              if (!sent.isSuccess()) {
                far.noteFailure(sent);
              } else if (far.endPassed) {
                far.own.close();
                own.close();
              } else {
                shutOutput(far.own);
                far.own.pipeline().addFirst(new ReadTimeoutHandler(HALF_OPEN_SECONDS));
              }
            });
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    if (other != null) {
      passClose(other);
    } else {
      early.removeIf(
          message -> !(message instanceof ByteBuf) && ReferenceCountUtil.release(message));
    }
  }

  private void passClose(Relay far) {
    far.own
        .writeAndFlush(Unpooled.EMPTY_BUFFER)
        .addListener(
            sent -> {
              if (broken) {
                abort(far.own);
              } else {
                far.own.close();
              }
            });
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    broken = true;
    own.close();
  }

  private void dropEarly() {
    while (!early.isEmpty()) {
      ReferenceCountUtil.release(early.remove());
    }
  }

  private static void shutOutput(Channel channel) {
    SslHandler tls = channel.pipeline().get(SslHandler.class);
    if (channel instanceof DuplexChannel duplex) {
      (tls == null ? channel.newSucceededFuture() : tls.closeOutbound())
          .addListener(closed -> duplex.shutdownOutput());
    }
  }

  private static void closeWhenSent(Channel channel) {
    channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
  }
}
