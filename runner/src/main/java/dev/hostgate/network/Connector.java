package dev.hostgate.network;

import static java.util.Objects.requireNonNull;

import dev.hostgate.SettingsException;
import dev.hostgate.net.Endpoint;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.handler.proxy.HttpProxyHandler;
import io.netty.handler.proxy.ProxyHandler;
import io.netty.handler.proxy.Socks5ProxyHandler;
import io.netty.util.concurrent.Future;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Opens the outgoing connection for each {@link ConnectRequest} that is allowed, and rejects the
 * others.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each outcome is handled by a listener.
public final class Connector {
  private static final long RECHECK_MILLIS = 500;
  private static final int KEEP_ALIVE_SECONDS = 60;

  /** A connection to the outside. Behind a company's proxy its address is not known. */
  private record Open(Endpoint target, List<InetAddress> address) {}

  private final ConnectionRouter router;
  private final RunSockets sockets;
  private final Dialler dialler;
  private final UnaryOperator<String> realName;
  private final DatagramForwarder datagrams;
  private BiFunction<Endpoint, Channel, @Nullable ChannelHandler> interceptors =
      (target, server) -> null;
  private final Map<Channel, Open> open = new ConcurrentHashMap<>();

  /**
   * {@code realName} gives the name that a made-up address stands for, and any other host as it is.
   */
  public Connector(
      ConnectionRouter router,
      RunSockets channels,
      Dialler dialler,
      UnaryOperator<String> realName) {
    this.router = router;
    this.sockets = channels;
    this.dialler = dialler;
    this.realName = realName;
    datagrams = new DatagramForwarder(this);
    recheckSoon();
  }

  /**
   * Sets the function that gives the handler, if any, which must see a client's bytes for a host
   * first.
   */
  public void interceptWith(BiFunction<Endpoint, Channel, @Nullable ChannelHandler> handlers) {
    interceptors = handlers;
  }

  public DatagramForwarder datagrams() {
    return datagrams;
  }

  public ConnectionRouter router() {
    return router;
  }

  public RunSockets sockets() {
    return sockets;
  }

  /** Answers the request, on the event loop of the run's sockets. */
  public void connect(ConnectRequest request) {
    router.route(
        request.target(),
        request.style(),
        route -> sockets.loop().execute(() -> applyRoute(request, route)));
  }

  /** Has a channel to the outside closed as soon as its destination is no longer allowed. */
  void watch(Channel far, Endpoint target, List<InetAddress> address) {
    open.put(far, new Open(target, address));
    far.closeFuture().addListener(closed -> open.remove(far));
  }

  /** Schedules the next check of the open connections. The checks end when the router is closed. */
  private void recheckSoon() {
    sockets
        .loop()
        .schedule(() -> router.execute(this::recheck), RECHECK_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void recheck() {
    try {
      if (!open.isEmpty()) {
        router.filter().refresh();
      }
      for (Map.Entry<Channel, Open> entry : open.entrySet()) {
        Endpoint target = entry.getValue().target();
        ConnectionRoute blocked = router.filter().check(target, entry.getValue().address());
        if (blocked != null) {
          router.log().record(target, blocked);
          sockets.loop().execute(() -> Relay.abort(entry.getKey()));
        }
      }
    } catch (SettingsException halfSaved) {
      // No new connection is made meanwhile, and a note says why.
    } finally {
      recheckSoon();
    }
  }

  private void applyRoute(ConnectRequest request, ConnectionRoute route) {
    if (route instanceof ConnectionRoute.Blocked blocked) {
      request.reject(ConnectRequest.Rejection.BLOCKED, blocked.why());
    } else if (route instanceof ConnectionRoute.Failed failed) {
      request.reject(ConnectRequest.Rejection.UNREACHABLE, failed.why());
    } else if (route instanceof ConnectionRoute.Allowed allowed) {
      if (allowed.proxy() == null) {
        dial(request, allowed.addresses());
      } else {
        connectThroughProxy(request, allowed.proxy(), allowed.addresses());
      }
    }
  }

  private ChannelFuture dial(InetSocketAddress address, ChannelHandler handler) {
    ChannelFuture far = dialler.dial(sockets.loop(), address, handler);
    sockets.adopt(far.channel());
    return far;
  }

  private void dial(ConnectRequest request, List<InetAddress> addresses) {
    int port = portOf(request);
    new AddressRace(
            addresses,
            next -> dial(new InetSocketAddress(next, port), new ChannelInboundHandlerAdapter()),
            (far, address) -> onDialled(request, far, address))
        .dialNext();
  }

  private void onDialled(ConnectRequest request, ChannelFuture far, InetAddress address) {
    if (far.isSuccess()) {
      join(request, new Relay(far.channel()), null, List.of(address));
      return;
    }
    String why = RunSockets.cause(far);
    boolean refused =
        far.cause() instanceof ConnectException
            && !(far.cause() instanceof ConnectTimeoutException);
    request.reject(
        refused ? ConnectRequest.Rejection.REFUSED : ConnectRequest.Rejection.UNREACHABLE, why);
  }

  /**
   * Connects through a company's proxy. Those often refuse CONNECT to port 80, so a plain request
   * is forwarded as it is.
   */
  private void connectThroughProxy(
      ConnectRequest request, CompanyProxy proxy, List<InetAddress> fallback) {
    boolean plain = request.style() == ConnectRequest.Style.PROXY_HTTP && !proxy.socks();
    ProxyHandler tunnel = plain ? null : tunnelThrough(proxy);
    ChannelFuture far =
        tunnel == null
            ? dial(proxy.address(), new ChannelInboundHandlerAdapter())
            : dial(
                InetSocketAddress.createUnresolved(request.target().host(), portOf(request)),
                tunnel);
    // The relay is added first, since the server may send data as soon as the tunnel is open.
    Relay relay = new Relay(far.channel());
    Consumer<Future<?>> finish =
        outcome -> {
          if (outcome.isSuccess()) {
            join(request, relay, plain ? proxy : null, List.of());
            return;
          }
          far.channel().close();
          if (fallback.isEmpty()) {
            String why = "the proxy " + proxy + " failed: " + RunSockets.cause(outcome);
            // Most clients hide why a tunnel failed.
            router.log().record(request.target(), new ConnectionRoute.Failed(why, false));
            request.reject(ConnectRequest.Rejection.UNREACHABLE, why);
          } else {
            dial(request, fallback);
          }
        };
    far.addListener(
        reached -> {
          if (tunnel == null || !reached.isSuccess()) {
            finish.accept(reached);
          } else {
            tunnel.connectFuture().addListener(finish::accept);
          }
        });
  }

  private static ProxyHandler tunnelThrough(CompanyProxy proxy) {
    InetSocketAddress address = proxy.address();
    if (proxy.user().isEmpty()) {
      return proxy.socks() ? new Socks5ProxyHandler(address) : new HttpProxyHandler(address);
    }
    return proxy.socks()
        ? new Socks5ProxyHandler(address, proxy.user(), proxy.password())
        : new HttpProxyHandler(address, proxy.user(), proxy.password());
  }

  private void join(
      ConnectRequest request, Relay far, @Nullable CompanyProxy proxy, List<InetAddress> address) {
    // A client's own keep-alive probes end at the sandbox, and a router forgets a silent flow.
    if (far.channel() instanceof EpollSocketChannel socket && socket.isOpen()) {
      socket.config().setKeepAlive(true).setTcpKeepIdle(KEEP_ALIVE_SECONDS);
    }
    watch(far.channel(), request.target(), address);
    if (far.channel().isOpen()) {
      Relay.addDecoders(far.channel(), new RequestedNameCheck(request.target(), router, realName));
    }
    ChannelHandler interceptor =
        request.style() == ConnectRequest.Style.PROXY_HTTP
            ? null
            : interceptors.apply(request.target(), far.channel());
    if (interceptor != null) {
      far.interceptWith(interceptor);
    }
    request.accept(far, proxy);
  }

  private static int portOf(ConnectRequest request) {
    return requireNonNull(request.target().port());
  }
}
