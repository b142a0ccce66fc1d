package dev.hostgate.protocol;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** The socket to one launcher. One thread receives; any may send. */
public final class LauncherConnection {
  /** The first field of the first message. The two sides must agree on it. */
  public static final int VERSION = 1;

  static final int HEADER_BYTES = 8;
  private static final int MAX_BODY_BYTES = 32 << 20;
  private static final int MAX_DESCRIPTORS = 10;

  /** The JDK keeps a native buffer of each thread's largest read or write. */
  private static final int STEP_BYTES = 64 << 10;

  private final ReadableByteChannel in;
  private final WritableByteChannel out;
  private final IntSupplier descriptor;
  private final ByteArrayOutputStream queued = new ByteArrayOutputStream();
  private volatile boolean takesDescriptors;

  /** {@code descriptor} gives the socket's number, which only the passing of descriptors needs. */
  public LauncherConnection(
      ReadableByteChannel in, WritableByteChannel out, IntSupplier descriptor) {
    this.in = in;
    this.out = out;
    this.descriptor = descriptor;
  }

  public static LauncherConnection accepted(SocketChannel socket) {
    return new LauncherConnection(socket, socket, () -> NativeDescriptors.numberOf(socket));
  }

  /** Uses a socket that this process has inherited. */
  public static LauncherConnection inherited(int number) {
    FileDescriptor socket = NativeDescriptors.inherited(number);
    return new LauncherConnection(
        new FileInputStream(socket).getChannel(),
        new FileOutputStream(socket).getChannel(),
        () -> number);
  }

  /**
   * Lets the launcher pass sockets from its sandbox. Connections on those sockets are made on this
   * process's network, so the launcher must be on that network too.
   */
  void acceptDescriptors() throws IOException {
    if (!takesDescriptors && !NativeDescriptors.peerSharesNetwork(descriptor.getAsInt())) {
      throw new IOException("the launcher is on another network than the server");
    }
    takesDescriptors = true;
  }

  /** Holds a message back until the next one is sent, so that the launcher is woken only once. */
  public synchronized void queue(Message message) {
    queued.writeBytes(message.frame());
  }

  public synchronized void send(Message message) throws IOException {
    queue(message);
    flush();
  }

  public synchronized void flush() throws IOException {
    byte[] bytes = queued.toByteArray();
    queued.reset();
    for (int at = 0; at < bytes.length; ) {
      at += out.write(ByteBuffer.wrap(bytes, at, Math.min(STEP_BYTES, bytes.length - at)));
    }
  }

  /** Receives one message. It never reads past the end, since that could lose a descriptor. */
  public Message receive() throws IOException {
    ByteBuffer header = read(HEADER_BYTES);
    int size = header.getInt();
    MessageType type = MessageType.of(header.getShort());
    int count = Short.toUnsignedInt(header.getShort());
    int allowed = type == MessageType.OPENED && takesDescriptors ? MAX_DESCRIPTORS : 0;
    if (size < 0 || size > MAX_BODY_BYTES || count > allowed) {
      throw new ProtocolException("the launcher sent a malformed " + type);
    }
    List<Integer> descriptors = new ArrayList<>();
    Message message = Message.parse(type, read(size), descriptors);
    while (descriptors.size() < count) {
      descriptors.add(NativeDescriptors.receive(descriptor.getAsInt()));
    }
    return message;
  }

  Message exchange(Message request, MessageType expected) throws IOException {
    send(request);
    Message reply = receive();
    if (reply.type() != expected) {
      throw new ProtocolException("the launcher sent " + reply.type() + " for " + expected);
    }
    return reply;
  }

  private ByteBuffer read(int size) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(size);
    while (buffer.position() < size) {
      if (in.read(buffer.limit(Math.min(size, buffer.position() + STEP_BYTES))) < 0) {
        throw new EOFException("the launcher has ended");
      }
    }
    return buffer.flip();
  }
}
