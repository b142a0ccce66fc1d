package dev.hostgate.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/**
 * Strict decoding, so that the text which is analysed encodes back to the bytes that were given.
 */
public final class Utf8 {
  private Utf8() {}

  /**
   * Decodes the bytes.
   *
   * @param subject what the bytes are, to begin the error message
   */
  public static String decode(byte[] bytes, String subject) throws BadInputException {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    if (UTF_8.newDecoder().decode(in, out, true).isError()) {
      throw new BadInputException(
          String.format(
              "%s is not valid UTF-8: byte %d is 0x%02X",
              subject, in.position() + 1, bytes[in.position()]));
    }
    return out.flip().toString();
  }
}
