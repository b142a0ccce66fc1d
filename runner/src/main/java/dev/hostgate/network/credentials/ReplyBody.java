package dev.hostgate.network.credentials;

import com.google.common.base.Ascii;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.compression.ZlibCodecFactory;
import io.netty.handler.codec.compression.ZlibWrapper;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps secrets out of the body of one reply, as it is passed on piece by piece. */
@SuppressWarnings("FutureReturnValueIgnored") // A timer that is not needed finds nothing to do.
final class ReplyBody {
  private static final long PAUSE_MILLIS = 100;

  /** Servers also send encodings that are not compression, such as "utf-8" and "aws-chunked". */
  private static final Pattern COMPRESSION =
      Pattern.compile("\\b(gzip|deflate|br|zstd|compress|dcb|dcz|bzip2|xz|lzma|lz4|snappy)\\b");

  private final EchoFilter filter;
  private final EventExecutor loop;
  private final Consumer<ByteBuf> afterPause;
  private final @Nullable EmbeddedChannel inflater;
  private long pieces;

  /**
   * Throws if the body is in a form that cannot be searched.
   *
   * @param encoding all of the reply's encodings, set apart by commas
   * @param afterPause passes on the bytes that were kept back, if no more come for a while
   */
  ReplyBody(
      HostCredentials host, String encoding, EventExecutor loop, Consumer<ByteBuf> afterPause) {
    this.loop = loop;
    this.afterPause = afterPause;
    String kind =
        COMPRESSION
            .matcher(Ascii.toLowerCase(encoding))
            .results()
            .map(MatchResult::group)
            .collect(Collectors.joining(" and "));
    switch (kind) {
      case "gzip", "deflate" -> {
        // The reply was requested uncompressed, so the server stores it like this, and a checksum
        // may cover it.
        filter =
            new EchoFilter(
                host.forms(),
                () -> {
                  throw new IllegalStateException("a compressed reply holds the credential");
                });
        ZlibWrapper wrapper = kind.equals("deflate") ? ZlibWrapper.ZLIB_OR_NONE : ZlibWrapper.GZIP;
        inflater = new EmbeddedChannel(ZlibCodecFactory.newZlibDecoder(wrapper, 0), new Search());
      }
      case "" -> {
        filter = new EchoFilter(host.forms(), () -> host.log().echoed(host.target()));
        inflater = null;
      }
      default ->
          throw new IllegalStateException(
              "a reply is compressed with "
                  + kind
                  + " unasked, and so cannot be searched for the credential");
    }
  }

  /** Takes ownership of the piece, and returns the bytes that may be forwarded now. */
  ByteBuf filter(ByteBuf piece) {
    if (inflater != null) {
      ByteBuf whole = Unpooled.copiedBuffer(piece);
      inflater.writeInbound(piece);
      return whole;
    }
    ByteBuf passed = filter.filter(piece);
    long number = ++pieces;
    if (filter.holdsBytes()) {
      loop.schedule(
          () -> {
            if (number == pieces && filter.holdsBytes()) {
              afterPause.accept(filter.pause());
            }
          },
          PAUSE_MILLIS,
          TimeUnit.MILLISECONDS);
    }
    return passed;
  }

  /** Returns what is left to pass on. */
  ByteBuf end() {
    if (inflater != null) {
      inflater.close();
      return Unpooled.EMPTY_BUFFER;
    }
    return filter.end();
  }

  private final class Search extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object plain) {
      ByteBuf onHeap = Unpooled.copiedBuffer((ByteBuf) plain);
      ((ByteBuf) plain).release();
      filter.filter(onHeap).release();
    }
  }
}
