package dev.hostgate.network;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;

/** Opens a connection on the machine's network. It looks no name up. */
public interface Dialler {
  int TIMEOUT_MILLIS = 20_000;

  Dialler SYSTEM =
      (loop, address, handler) ->
          new Bootstrap()
              .group(loop)
              .channel(NettyTransport.clientChannel())
              .disableResolver()
              .option(ChannelOption.AUTO_READ, false)
              .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, TIMEOUT_MILLIS)
              .handler(handler)
              .connect(address);

  /** The {@link Channel} reads nothing until it is told to. */
  ChannelFuture dial(EventLoop loop, InetSocketAddress address, ChannelHandler handler);
}
