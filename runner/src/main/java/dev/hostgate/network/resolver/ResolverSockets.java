package dev.hostgate.network.resolver;

import dev.hostgate.network.ConnectionRouter;
import dev.hostgate.network.RunSockets;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.LengthFieldPrepender;
import java.net.InetSocketAddress;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Serves a {@link SandboxResolver} on the sockets that the launcher has opened for it. */
@SuppressWarnings("FutureReturnValueIgnored") // A client asks again for an answer that is lost.
final class ResolverSockets {
  private static final int MAX_WAITING = 4_096;
  private static final int MAX_QUERY_BYTES = 2_048;
  private static final int LENGTH_BYTES = 2;

  private final SandboxResolver resolver;
  private final ConnectionRouter workers;
  private final Semaphore room = new Semaphore(MAX_WAITING);

  ResolverSockets(SandboxResolver resolver, ConnectionRouter workers) {
    this.resolver = resolver;
    this.workers = workers;
  }

  void serveDatagrams(int descriptor, RunSockets channels) {
    Channel socket = new EpollDatagramChannel(descriptor);
    socket
        .pipeline()
        .addLast(
            new SimpleChannelInboundHandler<DatagramPacket>() {
              @Override
              protected void channelRead0(ChannelHandlerContext context, DatagramPacket query) {
                InetSocketAddress client = query.sender();
                answer(query.content(), socket, bytes -> new DatagramPacket(bytes, client));
              }
            });
    channels.register(socket);
  }

  void serveStreams(int listener, RunSockets channels) {
    channels.accept(
        listener,
        client ->
            client
                .pipeline()
                .addLast(
                    new LengthFieldBasedFrameDecoder(
                        MAX_QUERY_BYTES, 0, LENGTH_BYTES, 0, LENGTH_BYTES),
                    new LengthFieldPrepender(LENGTH_BYTES),
                    new SimpleChannelInboundHandler<ByteBuf>() {
                      @Override
                      protected void channelRead0(ChannelHandlerContext context, ByteBuf query) {
                        answer(query, client, bytes -> bytes);
                      }

                      @Override
                      public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                        context.close();
                      }
                    }));
  }

  /**
   * Answers a query. It counts against the limit until its answer is written, so unread answers
   * cannot pile up.
   */
  private void answer(ByteBuf query, Channel socket, Function<ByteBuf, Object> envelope) {
    if (!room.tryAcquire()) {
      return;
    }
    byte[] bytes = ByteBufUtil.getBytes(query);
    workers.execute(
        () -> {
          byte[] response = resolver.answer(bytes, socket instanceof EpollDatagramChannel);
          if (response == null) {
            room.release();
          } else {
            socket
                .writeAndFlush(envelope.apply(Unpooled.wrappedBuffer(response)))
                .addListener(written -> room.release());
          }
        });
  }
}
