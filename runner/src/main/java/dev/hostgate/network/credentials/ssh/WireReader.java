package dev.hostgate.network.credentials.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.Arrays;

/** Reads the data types of RFC 4251. What is cut short is a {@link ProtocolException}. */
final class WireReader {
  /** As in OpenSSH's agent. */
  private static final int MAX_MESSAGE = 256 * 1024;

  private final byte[] bytes;
  private int position;

  WireReader(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Reads one message of the agent protocol, and returns it without its length. */
  static byte[] message(InputStream in) throws IOException {
    int length = new DataInputStream(in).readInt();
    if (length < 1 || length > MAX_MESSAGE) {
      throw new ProtocolException("a message has an impossible length");
    }
    byte[] message = in.readNBytes(length);
    if (message.length < length) {
      throw new ProtocolException("a message is cut short");
    }
    return message;
  }

  int int8() throws ProtocolException {
    return Byte.toUnsignedInt(take(1)[0]);
  }

  int int32() throws ProtocolException {
    return Ints.fromByteArray(take(Integer.BYTES));
  }

  long int64() throws ProtocolException {
    return Longs.fromByteArray(take(Long.BYTES));
  }

  byte[] string() throws ProtocolException {
    return take(int32());
  }

  String text() throws ProtocolException {
    return new String(string(), ISO_8859_1);
  }

  /** Returns all that has been read so far. */
  byte[] consumed() {
    return Arrays.copyOf(bytes, position);
  }

  boolean hasMore() {
    return position < bytes.length;
  }

  void end() throws ProtocolException {
    if (hasMore()) {
      throw new ProtocolException("a message has bytes after its end");
    }
  }

  private byte[] take(int length) throws ProtocolException {
    if (length < 0 || length > bytes.length - position) {
      throw new ProtocolException("a field is cut short");
    }
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }
}
