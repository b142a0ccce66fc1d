package dev.hostgate.network.proxy;

import dev.hostgate.network.Connector;
import dev.hostgate.network.Relay;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.socksx.SocksVersion;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Detects a client's proxy protocol by its first byte, and drops a client that never finishes its
 * request.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on when a close completes.
public final class ProxyProtocolDetector extends ByteToMessageDecoder {
  private final Connector connector;
  private final Duration timeout;

  public ProxyProtocolDetector(Connector connector, Duration timeout) {
    this.connector = connector;
    this.timeout = timeout;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    ChannelPipeline pipeline = context.pipeline();
    Runnable drop =
        () -> {
          if (pipeline.get(Relay.class) == null) {
            pipeline.close();
          }
        };
    var timer = context.executor().schedule(drop, timeout.toMillis(), TimeUnit.MILLISECONDS);
    context.channel().closeFuture().addListener(closed -> timer.cancel(false));
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (in.getByte(in.readerIndex()) == SocksVersion.SOCKS5.byteValue()) {
      SocksRequests.addTo(context.pipeline(), connector);
    } else {
      HttpProxyRequests.addTo(context.pipeline(), connector);
    }
    context.pipeline().remove(this);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }
}
