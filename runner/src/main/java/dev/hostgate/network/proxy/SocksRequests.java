package dev.hostgate.network.proxy;

import dev.hostgate.net.Endpoint;
import dev.hostgate.network.CompanyProxy;
import dev.hostgate.network.ConnectRequest;
import dev.hostgate.network.Connector;
import dev.hostgate.network.Destinations;
import dev.hostgate.network.Relay;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.socksx.v5.DefaultSocks5CommandResponse;
import io.netty.handler.codec.socksx.v5.DefaultSocks5InitialResponse;
import io.netty.handler.codec.socksx.v5.Socks5AddressType;
import io.netty.handler.codec.socksx.v5.Socks5AuthMethod;
import io.netty.handler.codec.socksx.v5.Socks5CommandRequest;
import io.netty.handler.codec.socksx.v5.Socks5CommandRequestDecoder;
import io.netty.handler.codec.socksx.v5.Socks5CommandStatus;
import io.netty.handler.codec.socksx.v5.Socks5CommandType;
import io.netty.handler.codec.socksx.v5.Socks5InitialRequest;
import io.netty.handler.codec.socksx.v5.Socks5InitialRequestDecoder;
import io.netty.handler.codec.socksx.v5.Socks5Message;
import io.netty.handler.codec.socksx.v5.Socks5ServerEncoder;
import org.jspecify.annotations.Nullable;

/** Serves SOCKS5 without authentication, for CONNECT only. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write ends in a close.
final class SocksRequests extends SimpleChannelInboundHandler<Socks5Message> {
  private final Connector connector;

  private SocksRequests(Connector connector) {
    this.connector = connector;
  }

  static void addTo(ChannelPipeline pipeline, Connector connector) {
    pipeline.addLast(
        Socks5ServerEncoder.DEFAULT,
        new Socks5InitialRequestDecoder(),
        new SocksRequests(connector));
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, Socks5Message message) {
    ChannelPipeline pipeline = context.pipeline();
    if (message.decoderResult().isFailure()) {
      context.close();
    } else if (message instanceof Socks5InitialRequest greeting) {
      if (greeting.authMethods().contains(Socks5AuthMethod.NO_AUTH)) {
        context.writeAndFlush(new DefaultSocks5InitialResponse(Socks5AuthMethod.NO_AUTH));
        pipeline.addBefore(context.name(), null, new Socks5CommandRequestDecoder());
        pipeline.remove(Socks5InitialRequestDecoder.class);
      } else {
        new Relay(context.channel())
            .sendAndClose(new DefaultSocks5InitialResponse(Socks5AuthMethod.UNACCEPTED));
      }
    } else if (message instanceof Socks5CommandRequest request) {
      Relay client = connector.sockets().client(context.channel());
      Endpoint target = Destinations.parse(request.dstAddr(), request.dstPort());
      pipeline.remove(this).remove(Socks5CommandRequestDecoder.class);
      if (!request.type().equals(Socks5CommandType.CONNECT)) {
        client.sendAndClose(reply(Socks5CommandStatus.COMMAND_UNSUPPORTED));
      } else if (target == null) {
        client.sendAndClose(reply(Socks5CommandStatus.ADDRESS_UNSUPPORTED));
      } else {
        connector.router().log().attributeToLast(target);
        connector.connect(new Tunnel(target, client));
      }
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  private static Socks5Message reply(Socks5CommandStatus status) {
    return new DefaultSocks5CommandResponse(status, Socks5AddressType.IPv4);
  }

  private record Tunnel(Endpoint target, Relay client) implements ConnectRequest {
    @Override
    public Style style() {
      return Style.PROXY_TUNNEL;
    }

    @Override
    public void accept(Relay far, @Nullable CompanyProxy proxy) {
      client.channel().writeAndFlush(reply(Socks5CommandStatus.SUCCESS));
      client.join(far);
    }

    @Override
    public void reject(Rejection kind, String why) {
      client.sendAndClose(
          reply(
              switch (kind) {
                case BLOCKED -> Socks5CommandStatus.FORBIDDEN;
                case REFUSED -> Socks5CommandStatus.CONNECTION_REFUSED;
                case UNREACHABLE -> Socks5CommandStatus.HOST_UNREACHABLE;
              }));
    }
  }
}
