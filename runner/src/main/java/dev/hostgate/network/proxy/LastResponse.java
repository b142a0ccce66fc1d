package dev.hostgate.network.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Marks a server's answer as the last on its connection, so that the client sends no other request
 * there. It then leaves the pipeline: the body, and whatever is not HTTP, pass untouched.
 */
final class LastResponse extends ByteToMessageDecoder {
  private static final int MAX_HEAD_BYTES = 64 << 10;
  private static final String START = "HTTP/1.";
  private static final Pattern END = Pattern.compile("\n\r?\n");
  private static final Pattern KEEPING =
      Pattern.compile("(?i)\n(proxy-connection|connection|keep-alive):[^\n]*");

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    String text =
        in.toString(in.readerIndex(), Math.min(in.readableBytes(), MAX_HEAD_BYTES), ISO_8859_1);
    Matcher end = END.matcher(text);
    if (text.startsWith(START) && end.find()) {
      if (text.startsWith(" 1", START.length() + 1)) {
        context.fireChannelRead(in.readRetainedSlice(end.end()));
        if (text.startsWith(" 101", START.length() + 1)) {
          context.pipeline().remove(this);
        }
        return;
      }
      String head = KEEPING.matcher(text.substring(0, end.start())).replaceAll("");
      in.skipBytes(end.end());
      context.fireChannelRead(
          Unpooled.copiedBuffer(head + "\nConnection: close\r\n\r\n", ISO_8859_1));
    } else if (text.length() < MAX_HEAD_BYTES
        && (text.startsWith(START) || START.startsWith(text))) {
      return;
    }
    context.pipeline().remove(this);
  }

  /** An answer that is cut short is passed on as it is. */
  @Override
  protected void decodeLast(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (in.isReadable()) {
      out.add(in.readRetainedSlice(in.readableBytes()));
    }
  }
}
