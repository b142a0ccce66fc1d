package dev.hostgate.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One message, whose fields are known to fit its type. */
public final class Message {
  private final MessageType type;
  private final List<byte[]> fields;
  private final List<Integer> descriptors;

  private Message(MessageType type, List<byte[]> fields, List<Integer> descriptors) {
    this.type = type;
    this.fields = fields;
    this.descriptors = descriptors;
  }

  /** Takes an Integer or Boolean for a number, a String or bytes for text, and a List of those. */
  public static Message of(MessageType type, Object... values) {
    List<byte[]> fields = new ArrayList<>();
    for (Object value : values) {
      fields.add(encode(value));
    }
    if (!fits(type, fields)) {
      throw new IllegalArgumentException("the fields do not fit " + type);
    }
    return new Message(type, fields, List.of());
  }

  private static byte[] encode(Object value) {
    if (value instanceof Boolean flag) {
      return Ints.toByteArray(flag ? 1 : 0);
    } else if (value instanceof Integer number) {
      return Ints.toByteArray(number);
    } else if (value instanceof List<?> items) {
      ByteArrayOutputStream list = new ByteArrayOutputStream();
      for (Object item : items) {
        byte[] bytes = encode(item);
        if (Bytes.contains(bytes, (byte) 0)) {
          throw new IllegalArgumentException("a NUL would end an item of a list early");
        }
        list.writeBytes(bytes);
        list.write(0);
      }
      return list.toByteArray();
    }
    return value instanceof byte[] bytes ? bytes : ((String) value).getBytes(UTF_8);
  }

  static Message parse(MessageType type, ByteBuffer body, List<Integer> descriptors)
      throws ProtocolException {
    List<byte[]> fields = new ArrayList<>();
    while (body.remaining() > Integer.BYTES && fields.size() < type.signature.length()) {
      int size = body.getInt();
      if (size < 0 || size >= body.remaining() || body.get(body.position() + size) != 0) {
        break;
      }
      byte[] field = new byte[size];
      body.get(field).get();
      fields.add(field);
    }
    if (body.hasRemaining() || !fits(type, fields)) {
      throw new ProtocolException("the launcher sent a malformed " + type);
    }
    return new Message(type, fields, descriptors);
  }

  private static boolean fits(MessageType type, List<byte[]> fields) {
    boolean fits = fields.size() == type.signature.length();
    for (int at = 0; fits && at < fields.size(); at++) {
      byte[] field = fields.get(at);
      fits =
          switch (type.signature.charAt(at)) {
            case 'n' -> field.length == Integer.BYTES;
            case 't' -> !Bytes.contains(field, (byte) 0);
            case 'l' -> field.length == 0 || field[field.length - 1] == 0;
            default -> true;
          };
    }
    return fits;
  }

  /** Returns the header and the body. The JVM sends no descriptors. */
  byte[] frame() {
    int size = 0;
    for (byte[] field : fields) {
      size += Integer.BYTES + field.length + 1;
    }
    ByteBuffer frame = ByteBuffer.allocate(LauncherConnection.HEADER_BYTES + size);
    frame.putInt(size).putShort((short) type.code).putShort((short) 0);
    for (byte[] field : fields) {
      frame.putInt(field.length).put(field).put((byte) 0);
    }
    return frame.array();
  }

  public MessageType type() {
    return type;
  }

  public byte[] bytes(int field) {
    return fields.get(field);
  }

  public int number(int field) {
    return Ints.fromByteArray(fields.get(field));
  }

  boolean flag(int field) {
    return number(field) != 0;
  }

  String text(int field) {
    return new String(fields.get(field), UTF_8);
  }

  public List<byte[]> list(int field) {
    byte[] bytes = fields.get(field);
    List<byte[]> items = new ArrayList<>();
    int start = 0;
    for (int at = 0; at < bytes.length; at++) {
      if (bytes[at] == 0) {
        items.add(Arrays.copyOfRange(bytes, start, at));
        start = at + 1;
      }
    }
    return items;
  }

  public List<String> texts(int field) {
    List<String> texts = new ArrayList<>();
    for (byte[] item : list(field)) {
      texts.add(new String(item, UTF_8));
    }
    return texts;
  }

  List<Integer> descriptors() {
    return descriptors;
  }
}
