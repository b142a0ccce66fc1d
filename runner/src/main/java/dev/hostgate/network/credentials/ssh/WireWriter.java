package dev.hostgate.network.credentials.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.ByteArrayOutputStream;

/** Writes the data types of RFC 4251. */
final class WireWriter {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  /** Returns a message of the agent protocol with its length in front. */
  static byte[] framed(byte[] message) {
    return new WireWriter().string(message).bytes();
  }

  @CanIgnoreReturnValue
  WireWriter int8(int value) {
    out.write(value);
    return this;
  }

  @CanIgnoreReturnValue
  WireWriter int32(int value) {
    out.writeBytes(Ints.toByteArray(value));
    return this;
  }

  @CanIgnoreReturnValue
  WireWriter string(byte[] value) {
    int32(value.length);
    out.writeBytes(value);
    return this;
  }

  @CanIgnoreReturnValue
  WireWriter text(String value) {
    return string(value.getBytes(ISO_8859_1));
  }

  byte[] bytes() {
    return out.toByteArray();
  }
}
