package dev.hostgate.network.credentials;

import dev.hostgate.network.credentials.SecretForms.Form;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Arrays;
import java.util.List;

/**
 * Replaces secrets in a stream of bytes, wherever its pieces are cut. It keeps back only the end of
 * a piece that could be the start of a secret.
 */
final class EchoFilter {
  /** At most this much of a secret is revealed if a pause in the stream cuts it in two. */
  private static final int MAX_RELEASED = 4;

  private final List<Form> forms;
  private final Runnable onEcho;

  /** The last bytes, if a secret starts with them. */
  private byte[] tail = new byte[0];

  /** How many of those have been passed on. */
  private int released;

  EchoFilter(SecretForms forms, Runnable onEcho) {
    this.forms = forms.inBodies();
    this.onEcho = onEcho;
  }

  /** Takes ownership of the piece, and returns the bytes that may be forwarded now. */
  ByteBuf filter(ByteBuf piece) {
    ByteBuf bytes = piece;
    if (tail.length > 0) {
      bytes =
          piece
              .alloc()
              .buffer(tail.length + piece.readableBytes())
              .writeBytes(tail)
              .writeBytes(piece);
      piece.release();
    }
    int open = 0;
    for (Form form : forms) {
      bytes = replace(bytes, form);
    }
    for (Form form : forms) {
      open = Math.max(open, overlap(bytes, form));
    }
    int size = bytes.readableBytes();
    int end = Math.max(released, size - open);
    tail = ByteBufUtil.getBytes(bytes, bytes.writerIndex() - open, open);
    bytes.setIndex(bytes.readerIndex() + released, bytes.readerIndex() + end);
    released = end - (size - open);
    return bytes;
  }

  /** Horspool's search looks at few of the bytes, which is what keeps a download fast. */
  private ByteBuf replace(ByteBuf given, Form form) {
    ByteBuf bytes = given;
    int last = form.secret.length - 1;
    for (int at = last; at < bytes.readableBytes(); ) {
      byte seen = bytes.getByte(bytes.readerIndex() + at);
      if (seen == form.secret[last] && matches(bytes, at - last, form, last)) {
        if (bytes.isReadOnly()) {
          bytes = given.copy();
          given.release();
        }
        bytes.setBytes(bytes.readerIndex() + at - last, form.substitute);
        onEcho.run();
      }
      at += form.skips[Byte.toUnsignedInt(seen)];
    }
    return bytes;
  }

  /** Returns the length of the longest start of the secret with which the bytes end. */
  private static int overlap(ByteBuf bytes, Form form) {
    int size = Math.min(form.secret.length - 1, bytes.readableBytes());
    while (size > 0 && !matches(bytes, bytes.readableBytes() - size, form, size)) {
      size--;
    }
    return size;
  }

  private static boolean matches(ByteBuf bytes, int start, Form form, int size) {
    for (int at = 0; at < size; at++) {
      if (bytes.getByte(bytes.readerIndex() + start + at) != form.secret[at]) {
        return false;
      }
    }
    return true;
  }

  boolean holdsBytes() {
    return tail.length > released;
  }

  /**
   * Returns the bytes that may be forwarded when the stream pauses. A message whose end happens to
   * look like the start of a secret must not wait for the next message.
   */
  ByteBuf pause() {
    for (Form form : forms) {
      int known = Math.max(0, Arrays.mismatch(form.secret, form.substitute));
      if (tail.length > known + MAX_RELEASED && Arrays.mismatch(tail, form.secret) == tail.length) {
        return Unpooled.EMPTY_BUFFER;
      }
    }
    return release();
  }

  /** Returns the rest when the stream has ended. */
  ByteBuf end() {
    ByteBuf rest = release();
    tail = new byte[0];
    released = 0;
    return rest;
  }

  private ByteBuf release() {
    ByteBuf rest = Unpooled.copiedBuffer(tail, released, tail.length - released);
    released = tail.length;
    return rest;
  }
}
