package dev.hostgate.network;

import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import java.nio.file.Path;
import java.security.Security;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Netty's threads and kinds of channel, shared by all runs.
 *
 * @param epoll whether its native library is in use, without which no descriptor can be taken over
 */
public record NettyTransport(boolean epoll, EventLoopGroup loops) {
  private static final int THREADS = 2;

  private static @Nullable NettyTransport shared;

  /**
   * The native library is unpacked into the folder, which no sandboxed command may be able to
   * write.
   */
  public static synchronized NettyTransport start(Path privateFolder) {
    if (shared == null) {
      System.setProperty("io.netty.native.workdir", privateFolder.toString());
      // Netty would otherwise look for a hardware address, and report on the caller's terminal.
      System.setProperty("io.netty.machineId", "00:00:00:00:00:00");
      System.setProperty("io.netty.leakDetection.level", "disabled");
      System.setProperty("io.netty.jfr.enabled", "false");
      // A name that was created a moment ago must be found.
      Security.setProperty("networkaddress.cache.negative.ttl", "0");
      Logger.getLogger("").setLevel(Level.OFF);
      boolean epoll = Epoll.isAvailable();
      IoHandlerFactory io = epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory();
      DefaultThreadFactory threads = new DefaultThreadFactory("hostgate-network", true);
      shared = new NettyTransport(epoll, new MultiThreadIoEventLoopGroup(THREADS, threads, io));
    }
    return shared;
  }

  static Class<? extends Channel> clientChannel() {
    return Epoll.isAvailable() ? EpollSocketChannel.class : NioSocketChannel.class;
  }

  Class<? extends ServerChannel> serverChannel() {
    return epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class;
  }

  /** Returns a loop with another thread than this one's. */
  public IoEventLoop loopBeside(EventLoop taken) {
    for (EventExecutor loop : loops) {
      if (!loop.equals(taken)) {
        return (IoEventLoop) loop;
      }
    }
    throw new IllegalStateException("there is only one event loop");
  }
}
