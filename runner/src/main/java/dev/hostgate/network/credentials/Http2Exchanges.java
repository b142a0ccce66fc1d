package dev.hostgate.network.credentials;

import static java.util.Objects.requireNonNull;

import dev.hostgate.network.Relay;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2GoAwayFrame;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.DefaultHttp2ResetFrame;
import io.netty.handler.codec.http2.DefaultHttp2WindowUpdateFrame;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2GoAwayFrame;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.handler.codec.http2.Http2MultiplexHandler;
import io.netty.handler.codec.http2.Http2ResetFrame;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2StreamChannelBootstrap;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Does for HTTP/2 what {@link Http1Exchanges} does. Each stream from the client gets a stream to
 * the server, and is read only as fast as that one is written.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write ends in a closed stream.
final class Http2Exchanges {
  /** Together with the limit on streams, these bound the memory of a connection. */
  private static final int WINDOW_BYTES = 1 << 20;

  private static final int MAX_STREAMS = 32;
  private static final int MAX_FRAME_BYTES = 64 << 10;
  private static final int MAX_HEADER_BYTES = 128 << 10;

  private Http2Exchanges() {}

  static void addTo(Channel client, Channel server, HostCredentials host) {
    ChannelHandler eachStream =
        new ChannelInitializer<>() {
          @Override
          protected void initChannel(Channel stream) {
            Replies replies = new Replies(host, stream);
            Channel far =
                new Http2StreamChannelBootstrap(server)
                    .handler(replies)
                    .open()
                    .syncUninterruptibly()
                    .getNow();
            stream.pipeline().addLast(new Requests(host, far, replies));
          }
        };
    decode(
        server,
        client,
        Http2FrameCodecBuilder.forClient().encoderEnforceMaxConcurrentStreams(true),
        settings().pushEnabled(false),
        new ChannelInboundHandlerAdapter());
    decode(
        client,
        server,
        Http2FrameCodecBuilder.forServer(),
        settings().maxConcurrentStreams(MAX_STREAMS),
        eachStream);
  }

  private static Http2Settings settings() {
    return Http2Settings.defaultSettings()
        .initialWindowSize(WINDOW_BYTES)
        .maxFrameSize(MAX_FRAME_BYTES)
        .maxHeaderListSize(MAX_HEADER_BYTES);
  }

  private static void decode(
      Channel channel,
      Channel other,
      Http2FrameCodecBuilder codec,
      Http2Settings settings,
      ChannelHandler streams) {
    channel
        .config()
        .setWriteBufferWaterMark(new WriteBufferWaterMark(WINDOW_BYTES / 4, WINDOW_BYTES / 2));
    Relay.addDecoders(
        channel,
        codec.initialSettings(settings).gracefulShutdownTimeoutMillis(0).build(),
        new Http2MultiplexHandler(streams),
        new ConnectionFrames(other));
    // A stream that is not read must not use up the window of all.
    channel.writeAndFlush(new DefaultHttp2WindowUpdateFrame(MAX_STREAMS * WINDOW_BYTES));
  }

  /**
   * Handles the frames of the connection itself. Settings and pings concern one hop, so only GOAWAY
   * is forwarded.
   */
  private static final class ConnectionFrames extends ChannelInboundHandlerAdapter {
    private final Channel other;

    ConnectionFrames(Channel other) {
      this.other = other;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
      if (frame instanceof Http2GoAwayFrame away) {
        other.writeAndFlush(new DefaultHttp2GoAwayFrame(away.errorCode()));
      }
      ReferenceCountUtil.release(frame);
    }
  }

  /** Passes the frames of one stream on to its counterpart. */
  private abstract static class Stream extends ChannelInboundHandlerAdapter {
    final HostCredentials host;
    final Channel other;
    private boolean ended;

    Stream(HostCredentials host, Channel other) {
      this.host = host;
      this.other = other;
    }

    abstract void takeHeaders(ChannelHandlerContext context, Http2Headers headers, boolean last);

    abstract ByteBuf takeData(ByteBuf piece, boolean last);

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
      if (frame instanceof Http2HeadersFrame head) {
        takeHeaders(context, head.headers(), head.isEndStream());
        ended = head.isEndStream();
        other.write(new DefaultHttp2HeadersFrame(head.headers(), ended));
      } else if (frame instanceof Http2DataFrame data) {
        ByteBuf passed = takeData(data.content(), data.isEndStream());
        ended = data.isEndStream();
        other.write(new DefaultHttp2DataFrame(passed, ended));
      } else {
        ReferenceCountUtil.release(frame);
      }
      context.channel().config().setAutoRead(other.isWritable());
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
      other.flush();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
      if (context.channel().isWritable()) {
        other.config().setAutoRead(true);
      }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      // After a whole reply, a server may only be asking for no more of the request.
      if (event instanceof Http2ResetFrame reset
          && reset.errorCode() != Http2Error.NO_ERROR.code()) {
        other.writeAndFlush(new DefaultHttp2ResetFrame(reset.errorCode()));
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      other.flush();
      other.config().setAutoRead(true);
      if (!ended) {
        other.close();
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable fault) {
      if (fault instanceof IllegalStateException) {
        host.log().cut(host.target(), fault);
      }
      other.close();
      context.close();
    }
  }

  private static final class Requests extends Stream {
    private final Replies replies;

    Requests(HostCredentials host, Channel server, Replies replies) {
      super(host, server);
      this.replies = replies;
    }

    @Override
    void takeHeaders(ChannelHandlerContext context, Http2Headers headers, boolean last) {
      if (headers.method() != null) {
        Headers editable = new Headers(headers);
        List<String> authorities = new ArrayList<>(editable.all(":authority"));
        authorities.addAll(editable.all("host"));
        replies.sent =
            host.lendTo(
                headers.method().toString(), String.valueOf(headers.path()), authorities, editable);
      }
    }

    @Override
    ByteBuf takeData(ByteBuf piece, boolean last) {
      return piece;
    }
  }

  private static final class Replies extends Stream {
    private @Nullable Credential sent;
    private @Nullable ReplyBody body;

    Replies(HostCredentials host, Channel client) {
      super(host, client);
    }

    @Override
    void takeHeaders(ChannelHandlerContext context, Http2Headers headers, boolean last) {
      Headers editable = new Headers(headers);
      editable.replaceAll(host::withoutSecrets);
      if (headers.status() != null) {
        host.log().answered(host.target(), sent, Integer.parseInt(headers.status().toString()));
        body =
            new ReplyBody(
                host,
                String.join(",", editable.all("content-encoding")),
                context.executor(),
                bytes -> other.writeAndFlush(new DefaultHttp2DataFrame(bytes)));
      } else if (body != null) {
        other.write(new DefaultHttp2DataFrame(body.end()));
      }
    }

    @Override
    ByteBuf takeData(ByteBuf piece, boolean last) {
      ByteBuf passed = requireNonNull(body).filter(piece);
      return last ? Unpooled.wrappedBuffer(passed, body.end()) : passed;
    }
  }

  private record Headers(Http2Headers headers) implements HostCredentials.Headers {
    @Override
    public List<String> all(String name) {
      return headers.getAll(name).stream().map(CharSequence::toString).toList();
    }

    @Override
    public void set(String name, String value) {
      headers.set(name, value);
    }

    @Override
    public void replaceAll(BinaryOperator<String> change) {
      for (Map.Entry<CharSequence, CharSequence> header : headers) {
        String name = header.getKey().toString();
        if (!name.startsWith(":")) {
          header.setValue(change.apply(name, header.getValue().toString()));
        }
      }
    }
  }
}
