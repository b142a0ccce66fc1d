package dev.hostgate.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first message of a TLS handshake (RFC 8446, RFC 6066 and RFC 7301). */
public record TlsClientHello(List<String> serverNames, List<String> protocols) {
  public static final byte HANDSHAKE = 22;
  static final int OPENING_BYTES = 6;

  private static final byte MAJOR_VERSION = 3;
  private static final int MAX_BYTES = 64 << 10;
  private static final int RECORD_HEADER_BYTES = 5;
  private static final int MESSAGE_HEADER_BYTES = 4;
  private static final int CLIENT_HELLO = 1;
  private static final int VERSION_AND_RANDOM_BYTES = 34;
  private static final int SERVER_NAME = 0;
  private static final int PROTOCOLS = 16;

  /**
   * Tells whether a handshake record holds a ClientHello, or is empty so that the next one may. A
   * protocol whose messages begin with their length, as MongoDB's do, can look like a record too.
   */
  static boolean opens(ByteBuffer record) {
    int at = record.position();
    return record.get(at + 1) == MAJOR_VERSION
        && (record.getChar(at + 3) == 0 || record.get(at + RECORD_HEADER_BYTES) == CLIENT_HELLO);
  }

  /**
   * Takes the first records, over which the message may be spread. Returns null if more are needed.
   */
  public static @Nullable TlsClientHello parse(ByteBuffer records) throws ProtocolException {
    ByteBuffer message = ByteBuffer.allocate(records.remaining());
    while (message.position() < MESSAGE_HEADER_BYTES
        || message.position() < MESSAGE_HEADER_BYTES + (message.getInt(0) & 0xFFFFFF)) {
      int at = records.position();
      if (records.remaining() < RECORD_HEADER_BYTES
          || records.remaining() < RECORD_HEADER_BYTES + records.getChar(at + 3)) {
        if (message.capacity() > MAX_BYTES) {
          throw malformed();
        }
        return null;
      }
      if (records.get() != HANDSHAKE) {
        throw malformed();
      }
      records.getShort();
      message.put(vector(records, 2));
    }
    if (message.flip().get() != CLIENT_HELLO) {
      throw malformed();
    }
    return namesIn(vector(message, 3));
  }

  private static TlsClientHello namesIn(ByteBuffer hello) throws ProtocolException {
    take(hello, VERSION_AND_RANDOM_BYTES);
    // Skips the session, the cipher suites and the compression methods.
    vector(hello, 1);
    vector(hello, 2);
    vector(hello, 1);
    List<String> names = new ArrayList<>();
    List<String> protocols = new ArrayList<>();
    ByteBuffer extensions = hello.hasRemaining() ? vector(hello, 2) : hello;
    while (extensions.hasRemaining()) {
      int type = take(extensions, 2).getChar();
      ByteBuffer extension = vector(extensions, 2);
      ByteBuffer list = type == SERVER_NAME ? vector(extension, 2) : ByteBuffer.allocate(0);
      while (list.hasRemaining()) {
        take(list, 1);
        names.add(ISO_8859_1.decode(vector(list, 2)).toString());
      }
      list = type == PROTOCOLS ? vector(extension, 2) : list;
      while (list.hasRemaining()) {
        protocols.add(ISO_8859_1.decode(vector(list, 1)).toString());
      }
    }
    return new TlsClientHello(names, protocols);
  }

  /** Reads bytes that are preceded by their length, which has the given width. */
  private static ByteBuffer vector(ByteBuffer in, int width) throws ProtocolException {
    int size = 0;
    for (ByteBuffer digits = take(in, width); digits.hasRemaining(); ) {
      size = size << Byte.SIZE | Byte.toUnsignedInt(digits.get());
    }
    return take(in, size);
  }

  private static ByteBuffer take(ByteBuffer in, int size) throws ProtocolException {
    if (size > in.remaining()) {
      throw malformed();
    }
    ByteBuffer part = in.slice(in.position(), size);
    in.position(in.position() + size);
    return part;
  }

  private static ProtocolException malformed() {
    return new ProtocolException("a TLS handshake is malformed, so its server name is not known");
  }
}
