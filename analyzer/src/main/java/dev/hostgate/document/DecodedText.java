package dev.hostgate.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The text of a file that an editor saved in UTF-8, UTF-16 or UTF-32. Jackson tells the encoding,
 * by the byte order mark or else by the zero bytes of the first character.
 */
public final class DecodedText {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /** Jackson looks for a mark only in input of at least four bytes. */
  private static final byte[] PADDING = {' ', ' ', ' ', ' '};

  private final byte[] bytes;
  private final Charset charset;
  private final String text;

  public DecodedText(byte[] bytes) {
    this.bytes = bytes;
    this.charset = charsetOf(Bytes.concat(ArrayUtils.subarray(bytes, 0, PADDING.length), PADDING));
    this.text = withoutMark(new String(bytes, charset));
  }

  private static Charset charsetOf(byte[] start) {
    try (IOContext context =
        new IOContext(
            StreamReadConstraints.defaults(),
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            new BufferRecycler(),
            ContentReference.unknown(),
            false)) {
      return Charset.forName(
          new ByteSourceJsonBootstrapper(context, start, 0, start.length)
              .detectEncoding()
              .getJavaName());
    } catch (IOException mixedByteOrder) {
      // No editor writes such a file, so it is binary.
      return UTF_8;
    }
  }

  /** Removes the byte order mark from text that is already decoded. */
  public static String withoutMark(String text) {
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  /** Returns the text without its byte order mark. Invalid bytes have become U+FFFD. */
  public String text() {
    return text;
  }

  public Charset charset() {
    return charset;
  }

  /**
   * Returns the line of the first bytes that are invalid in the encoding, or 0 if all are valid.
   */
  public int invalidLine() {
    if (text.indexOf('\uFFFD') < 0) {
      return 0;
    }
    CharBuffer valid = CharBuffer.allocate(bytes.length);
    boolean invalid = charset.newDecoder().decode(ByteBuffer.wrap(bytes), valid, true).isError();
    return invalid ? (int) (valid.flip() + ".").lines().count() : 0;
  }

  /**
   * Tells whether not even the file's ASCII can be relied on. Invalid UTF-8 leaves that intact. But
   * a binary file, or one with a stray NUL at its start, can pass for UTF-16 or UTF-32.
   */
  public boolean isGarbled() {
    return !charset.equals(UTF_8)
        && (invalidLine() > 0
            || !(hasMark() || CharMatcher.ascii().matchesAllOf(StringUtils.left(text, 2))));
  }

  private boolean hasMark() {
    byte[] mark = BYTE_ORDER_MARK.getBytes(charset);
    return Arrays.equals(mark, ArrayUtils.subarray(bytes, 0, mark.length));
  }

  /** Returns other text in this file's encoding, with the byte order mark if the file has one. */
  public byte[] encode(String edited) {
    return ((hasMark() ? BYTE_ORDER_MARK : "") + edited).getBytes(charset);
  }
}
