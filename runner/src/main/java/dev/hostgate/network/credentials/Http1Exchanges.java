package dev.hostgate.network.credentials;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.hostgate.network.Relay;
import dev.hostgate.network.RequestUris;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Adds credentials to the requests of one HTTP/1 connection, and removes secrets from the replies.
 * It is in the pipeline of the server's end, so it writes requests and reads replies.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each write has its caller's promise.
final class Http1Exchanges extends ChannelDuplexHandler {
  private static final int MAX_HEAD_BYTES = 128 << 10;
  private static final int MAX_CHUNK_BYTES = 256 << 10;

  private final HostCredentials host;
  private final Channel client;
  private @Nullable Credential lastSent;
  private @Nullable ReplyBody body;
  private boolean switches;

  private Http1Exchanges(HostCredentials host, Channel client) {
    this.host = host;
    this.client = client;
  }

  static void addTo(Channel client, Channel server, HostCredentials host) {
    HttpDecoderConfig limits =
        new HttpDecoderConfig()
            .setMaxInitialLineLength(MAX_HEAD_BYTES)
            .setMaxHeaderSize(MAX_HEAD_BYTES)
            .setMaxChunkSize(MAX_CHUNK_BYTES);
    Relay.addDecoders(client, new HttpServerCodec(limits));
    Relay.addDecoders(
        server, new HttpClientCodec(limits, false, false), new Http1Exchanges(host, client));
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    try {
      requireDecoded(message, "request");
      if (message instanceof HttpRequest request) {
        lendTo(request);
      }
    } catch (RuntimeException e) {
      ReferenceCountUtil.release(message);
      promise.tryFailure(e);
      cut(context, e);
      return;
    }
    context.write(message, promise);
  }

  private static void requireDecoded(Object message, String kind) {
    if (message instanceof HttpObject part && part.decoderResult().isFailure()) {
      throw new IllegalStateException("a " + kind + " is not HTTP, or is cut short");
    }
  }

  private void lendTo(HttpRequest request) {
    HttpHeaders headers = request.headers();
    // Either one would hide the data that follows from the search for secrets.
    headers.remove(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS);
    if (headers.containsValue(HttpHeaderNames.UPGRADE, "h2c", true)) {
      headers
          .remove(HttpHeaderNames.UPGRADE)
          .remove("http2-settings")
          .remove(HttpHeaderNames.CONNECTION);
    }
    request.setUri(RequestUris.asWritten(request.uri()));
    lastSent =
        host.lendTo(
            request.method().name(),
            request.uri(),
            headers.getAll(HttpHeaderNames.HOST),
            new Headers(headers));
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    try {
      requireDecoded(message, "reply");
      if (message instanceof HttpResponse reply) {
        begin(context, reply);
      } else if (message instanceof HttpContent piece) {
        pass(context, piece);
      } else {
        context.fireChannelRead(requireNonNull(body).filter((ByteBuf) message));
      }
    } catch (RuntimeException e) {
      cut(context, e);
    }
  }

  private void begin(ChannelHandlerContext context, HttpResponse reply) {
    HttpResponseStatus status = reply.status();
    host.log().answered(host.target(), lastSent, status.code());
    reply.setStatus(
        HttpResponseStatus.valueOf(
            status.code(), host.forms().withoutSecrets(status.reasonPhrase(), true)));
    clean(reply.headers());
    switches = status.equals(HttpResponseStatus.SWITCHING_PROTOCOLS);
    body =
        new ReplyBody(
            host,
            String.join(
                ",",
                Iterables.concat(
                    reply.headers().getAll(HttpHeaderNames.CONTENT_ENCODING),
                    reply.headers().getAll(HttpHeaderNames.TRANSFER_ENCODING))),
            context.executor(),
            bytes -> context.fireChannelRead(switches ? bytes : new DefaultHttpContent(bytes)));
    context.fireChannelRead(reply);
  }

  private void clean(HttpHeaders headers) {
    new Headers(headers).replaceAll(host::withoutSecrets);
  }

  private void pass(ChannelHandlerContext context, HttpContent piece) {
    ReplyBody current = requireNonNull(body);
    if (piece.content().isReadable()) {
      context.fireChannelRead(new DefaultHttpContent(current.filter(piece.content())));
    } else {
      piece.release();
    }
    if (piece instanceof LastHttpContent last) {
      clean(last.trailingHeaders());
      context.fireChannelRead(new DefaultLastHttpContent(current.end(), last.trailingHeaders()));
      if (switches) {
        context.pipeline().get(HttpClientCodec.class).removeOutboundHandler();
        client.pipeline().remove(HttpServerCodec.class);
        context.pipeline().remove(HttpClientCodec.class);
      }
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent && switches && body != null) {
      context.fireChannelRead(body.end());
    }
    context.fireUserEventTriggered(event);
  }

  private void cut(ChannelHandlerContext context, RuntimeException fault) {
    if (context.channel().isActive() && client.isActive()) {
      host.log().cut(host.target(), fault);
    }
    Relay.abort(context.channel());
    Relay.abort(client);
  }

  private record Headers(HttpHeaders headers) implements HostCredentials.Headers {
    @Override
    public List<String> all(String name) {
      return headers.getAll(name);
    }

    @Override
    public void set(String name, String value) {
      headers.set(name, value);
    }

    @Override
    public void replaceAll(BinaryOperator<String> change) {
      for (String name : headers.names()) {
        List<String> before = headers.getAll(name);
        List<String> after = before.stream().map(value -> change.apply(name, value)).toList();
        if (!after.equals(before)) {
          headers.set(name, after);
        }
      }
    }
  }
}
