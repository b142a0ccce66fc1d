package dev.hostgate.network.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.Url;
import dev.hostgate.network.CompanyProxy;
import dev.hostgate.network.ConnectRequest;
import dev.hostgate.network.Connector;
import dev.hostgate.network.Destinations;
import dev.hostgate.network.Relay;
import dev.hostgate.network.RequestUris;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.value.PartialString;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpRequestEncoder;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.util.ReferenceCountUtil;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Serves the HTTP proxy: CONNECT, and plain requests with an absolute URL. A connection carries one
 * request, since the next could be for another host. The answer is streamed back. After an upgrade,
 * as to a WebSocket, the connection is a tunnel to that host.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write ends in a close.
final class HttpProxyRequests extends ChannelInboundHandlerAdapter {
  private static final int MAX_LINE_BYTES = 16 << 10;
  private static final int MAX_HEADER_BYTES = 64 << 10;
  private static final int MAX_CHUNK_BYTES = 256 << 10;
  private static final CharMatcher VISIBLE = CharMatcher.inRange(' ', '~');
  private static final List<String> FOR_THE_PROXY =
      List.of("proxy-connection", "proxy-authorization", "keep-alive");

  private final Connector connector;
  private @Nullable Relay client;
  private boolean tunnel;
  private boolean upgrade;
  private boolean complete;

  private HttpProxyRequests(Connector connector) {
    this.connector = connector;
  }

  static void addTo(ChannelPipeline pipeline, Connector connector) {
    HttpDecoderConfig limits =
        new HttpDecoderConfig()
            .setMaxInitialLineLength(MAX_LINE_BYTES)
            .setMaxHeaderSize(MAX_HEADER_BYTES)
            .setMaxChunkSize(MAX_CHUNK_BYTES);
    pipeline.addLast(new HttpRequestDecoder(limits), new HttpProxyRequests(connector));
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (client == null && message instanceof HttpRequest request) {
      client = connector.sockets().client(context.channel());
      begin(request, client);
      complete |= request instanceof LastHttpContent;
    } else if (complete) {
      // The answer tells the client to ask again on another connection.
      ReferenceCountUtil.release(message);
    } else if (((HttpObject) message).decoderResult().isFailure()) {
      ReferenceCountUtil.release(message);
      context.close();
    } else if (tunnel) {
      ReferenceCountUtil.release(message);
      if (message instanceof LastHttpContent) {
        context.pipeline().remove(this).remove(HttpRequestDecoder.class);
      }
    } else {
      complete = message instanceof LastHttpContent;
      context.fireChannelRead(message);
      if (complete && upgrade) {
        context.pipeline().remove(this).remove(HttpRequestDecoder.class);
      }
    }
  }

  private void begin(HttpRequest request, Relay from) {
    Throwable fault = request.decoderResult().cause();
    tunnel = request.method().equals(HttpMethod.CONNECT);
    Url url = Url.parse(PartialString.of(tunnel ? "tcp://" + request.uri() : request.uri()), "");
    Integer port = url.port();
    Endpoint target = port == null ? null : Destinations.parse(url.host().chars(), port);
    ByteBuf refusal = null;
    if (fault instanceof TooLongHttpHeaderException) {
      refusal = answer(431, "the headers are larger than " + MAX_HEADER_BYTES + " bytes");
    } else if (fault instanceof TooLongHttpLineException) {
      refusal = answer(414, "the request line is longer than " + MAX_LINE_BYTES + " bytes");
    } else if (fault != null) {
      refusal = answer(400, "the request is not HTTP or SOCKS5");
    } else if (target == null || (tunnel && !(url.rest().isEmpty() && url.userInfo().isEmpty()))) {
      refusal = answer(400, "this is a proxy: CONNECT needs host:port, and others a whole URL");
    } else if (tunnel) {
      connect(new Tunnel(target, from));
    } else if (url.scheme().equals("http")) {
      upgrade = request.headers().contains(HttpHeaderNames.UPGRADE);
      connect(new Exchange(target, from, request, url, upgrade));
    } else {
      refusal = answer(400, "only http URLs are fetched; use CONNECT for " + target);
    }
    if (refusal != null) {
      complete = true;
      ReferenceCountUtil.release(request);
      from.sendAndClose(refusal);
    }
  }

  private void connect(ConnectRequest request) {
    connector.router().log().attributeToLast(request.target());
    connector.connect(request);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  /**
   * Sends an error. The text is also in the status line, which is all that a client shows of a
   * failed CONNECT.
   */
  private static ByteBuf answer(int status, String why) {
    String text = "hostgate: " + VISIBLE.negate().replaceFrom(why, '?');
    return Unpooled.copiedBuffer(
        ("HTTP/1.1 "
                + status
                + " "
                + text
                + "\r\nContent-Type: text/plain\r\nConnection: close\r\n")
            + ("Content-Length: " + (text.length() + 1) + "\r\n\r\n" + text + "\n"),
        UTF_8);
  }

  private static ByteBuf rejection(Endpoint target, ConnectRequest.Rejection kind, String why) {
    return kind == ConnectRequest.Rejection.BLOCKED
        ? answer(403, "blocked " + target + ": " + why)
        : answer(502, "cannot reach " + target + ": " + why);
  }

  /** Lets the bytes that follow an upgrade pass. */
  private static final class Encoder extends HttpRequestEncoder {
    @Override
    public boolean acceptOutboundMessage(Object message) {
      return message instanceof HttpObject;
    }
  }

  private record Tunnel(Endpoint target, Relay client) implements ConnectRequest {
    @Override
    public Style style() {
      return Style.PROXY_TUNNEL;
    }

    @Override
    public void accept(Relay far, @Nullable CompanyProxy proxy) {
      client
          .channel()
          .writeAndFlush(Unpooled.copiedBuffer("HTTP/1.1 200 Connected\r\n\r\n", UTF_8));
      client.join(far);
    }

    @Override
    public void reject(Rejection kind, String why) {
      client.sendAndClose(rejection(target, kind, why));
    }
  }

  private record Exchange(
      Endpoint target, Relay client, HttpRequest request, Url url, boolean upgrade)
      implements ConnectRequest {
    @Override
    public Style style() {
      return upgrade ? Style.PROXY_TUNNEL : Style.PROXY_HTTP;
    }

    @Override
    public void accept(Relay relay, @Nullable CompanyProxy proxy) {
      Channel far = relay.channel();
      HttpHeaders headers = request.headers();
      FOR_THE_PROXY.forEach(headers::remove);
      // A server that has many sites must be asked for the one that was judged.
      String authority =
          (url.writtenPort().isEmpty() ? new Endpoint(target.host(), null) : target).toString();
      if (!authority.startsWith("[") && target.host().contains(":")) {
        authority = "[" + authority + "]";
      }
      headers.set(HttpHeaderNames.HOST, authority);
      if (!upgrade) {
        headers.set(HttpHeaderNames.CONNECTION, "close");
      }
      String rest = RequestUris.asWritten(url.rest().chars());
      String path = rest.startsWith("/") ? rest : "/" + rest;
      request.setUri(proxy == null ? path : "http://" + authority + path);
      if (proxy != null && !proxy.user().isEmpty()) {
        byte[] login = (proxy.user() + ":" + proxy.password()).getBytes(UTF_8);
        headers.set(
            HttpHeaderNames.PROXY_AUTHORIZATION,
            "Basic " + Base64.getEncoder().encodeToString(login));
      }
      far.pipeline()
          .addBefore(far.pipeline().context(Relay.class).name(), null, new LastResponse());
      far.pipeline().addLast(new Encoder());
      far.write(request);
      client.join(relay);
    }

    @Override
    public void reject(Rejection kind, String why) {
      client.sendAndClose(rejection(target, kind, why));
    }
  }
}
