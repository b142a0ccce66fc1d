package dev.hostgate.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hostgate.net.Endpoint;
import dev.hostgate.net.Url;
import dev.hostgate.value.PartialString;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sites that a client asks for in the bytes that it sends: the server name of a TLS
 * handshake, and the host of every HTTP/1 request. Any other protocol is left alone.
 */
final class RequestedNames {
  private static final int MAX_HEAD_BYTES = 256 << 10;
  private static final int MAX_METHOD_LENGTH = 32;
  private static final Pattern REQUEST_LINE =
      Pattern.compile(
          "[A-Za-z_-]+[ \\t].*[ \\t]HTTP/[01]\\.\\d\\s*",
          Pattern.DOTALL | Pattern.CASE_INSENSITIVE);
  private static final Pattern REQUEST_START = Pattern.compile("(?i)\\S+\\s+(/|\\w+://)");

  private enum State {
    /** At the start, or after a request, which may have switched to another protocol. */
    UNDECIDED,
    HTTP,
    TLS,
    OTHER
  }

  private final int port;

  /** What has been read but not yet understood. It is on the heap, and so needs no release. */
  private ByteBuf pending = Unpooled.EMPTY_BUFFER;

  private @Nullable Decoder decoder;
  private State state = State.UNDECIDED;

  /** {@code port} is the one that was dialled. */
  RequestedNames(int port) {
    this.port = port;
  }

  /** Tells whether a ClientHello has begun, but not ended. */
  boolean isInsideHello() {
    return state == State.TLS;
  }

  /** Takes the next bytes, without consuming them, and returns the names that they complete. */
  List<Endpoint> read(ByteBuf bytes) throws ProtocolException {
    if (state == State.OTHER) {
      return List.of();
    }
    boolean appended = pending.isReadable();
    ByteBuf in =
        appended
            ? pending.writeBytes(bytes, bytes.readerIndex(), bytes.readableBytes())
            : bytes.duplicate();
    List<Endpoint> names = new ArrayList<>();
    boolean progress = true;
    while (progress && in.isReadable()) {
      progress =
          switch (state) {
            case UNDECIDED -> decide(in);
            case HTTP -> readHttp(in, names);
            case TLS -> readHello(in, names);
            case OTHER -> false;
          };
    }
    if (state == State.OTHER || !in.isReadable()) {
      pending = Unpooled.EMPTY_BUFFER;
    } else if (appended) {
      pending.discardSomeReadBytes();
    } else {
      pending = Unpooled.buffer().writeBytes(in);
    }
    return names;
  }

  private boolean decide(ByteBuf in) throws ProtocolException {
    int start = in.readerIndex();
    byte first = in.getByte(start);
    if (first == TlsClientHello.HANDSHAKE) {
      if (in.readableBytes() < TlsClientHello.OPENING_BYTES) {
        return false;
      }
      state = TlsClientHello.opens(in.nioBuffer()) ? State.TLS : State.OTHER;
      return true;
    } else if (first == '\r' || first == '\n' || first == ' ' || first == '\t') {
      // Servers pass over blank lines before a request.
      in.skipBytes(1);
      return true;
    }
    String head = in.toString(start, Math.min(in.readableBytes(), MAX_METHOD_LENGTH), ISO_8859_1);
    int end = in.bytesBefore((byte) '\n');
    if (!head.matches("(?s)[A-Za-z_-]+([ \\t].*)?")) {
      state = State.OTHER;
    } else if (end >= 0) {
      boolean http = REQUEST_LINE.matcher(in.toString(start, end, ISO_8859_1)).matches();
      state = http ? State.HTTP : State.OTHER;
    } else if (in.readableBytes() <= MAX_HEAD_BYTES) {
      return false;
    } else if (REQUEST_START.matcher(head).lookingAt()) {
      throw new ProtocolException(
          "an HTTP request line is longer than " + MAX_HEAD_BYTES + " bytes");
    } else {
      state = State.OTHER;
    }
    return true;
  }

  private boolean readHello(ByteBuf in, List<Endpoint> names) throws ProtocolException {
    TlsClientHello hello = TlsClientHello.parse(in.nioBuffer());
    if (hello == null) {
      return false;
    }
    for (String name : hello.serverNames()) {
      names.add(destination(name, port));
    }
    state = State.OTHER;
    return true;
  }

  private boolean readHttp(ByteBuf in, List<Endpoint> names) throws ProtocolException {
    if (decoder == null) {
      decoder = new Decoder();
    }
    int before = in.readerIndex();
    List<Object> parts = new ArrayList<>();
    try {
      decoder.read(in, parts);
      for (Object part : parts) {
        if (((HttpObject) part).decoderResult().isFailure()) {
          throw new ProtocolException("an HTTP request is malformed, so its host is not known");
        } else if (part instanceof HttpRequest request) {
          addNames(request, names);
        }
        if (part instanceof LastHttpContent) {
          state = State.UNDECIDED;
        }
      }
      return in.readerIndex() > before || !parts.isEmpty();
    } finally {
      parts.forEach(ReferenceCountUtil::release);
    }
  }

  /**
   * Adds the request's hosts. A request to a proxy names another server and port, while Host names
   * a site on this server.
   */
  private void addNames(HttpRequest request, List<Endpoint> names) throws ProtocolException {
    int asked = port;
    String uri = request.uri();
    boolean tunnel = request.method().name().equalsIgnoreCase("CONNECT");
    if (tunnel || (!uri.startsWith("/") && uri.contains("://"))) {
      Url url = Url.parse(PartialString.of(tunnel ? "tcp://" + uri : uri), "");
      asked = Objects.requireNonNullElse(url.port(), port);
      names.add(destination(url.host().chars(), asked));
    }
    for (String host : request.headers().getAll(HttpHeaderNames.HOST)) {
      if (!host.isEmpty()) {
        names.add(destination(host.replaceFirst("^(\\[.*]|[^:]*):\\d*$", "$1"), asked));
      }
    }
  }

  private static Endpoint destination(String host, int port) throws ProtocolException {
    Endpoint destination = Destinations.parse(host, port);
    if (destination == null) {
      throw new ProtocolException("the client asked for a site whose name is malformed");
    }
    return destination;
  }

  /** Netty's parser without a pipeline, since the bytes themselves are forwarded unchanged. */
  private static final class Decoder extends HttpRequestDecoder {
    Decoder() {
      super(
          new HttpDecoderConfig()
              .setMaxInitialLineLength(MAX_HEAD_BYTES)
              .setMaxHeaderSize(MAX_HEAD_BYTES)
              .setMaxChunkSize(Integer.MAX_VALUE)
              .setStrictLineParsing(false));
    }

    @SuppressWarnings("NullAway") // It uses no context.
    void read(ByteBuf in, List<Object> parts) throws ProtocolException {
      try {
        decode(null, in, parts);
      } catch (Exception e) {
        throw new ProtocolException("an HTTP request is malformed, so its host is not known");
      }
    }
  }
}
