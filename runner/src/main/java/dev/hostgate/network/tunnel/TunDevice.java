package dev.hostgate.network.tunnel;

import io.netty.channel.IoEvent;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.unix.FileDescriptor;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads and writes the packets of a tun device. All but {@link #shut} is for its event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // Each outcome that matters has a listener.
final class TunDevice implements EpollIoHandle {
  private static final int MAX_PACKET_BYTES =
      Packet.PREFIX_BYTES + 65_535 + Packet.IPV6_HEADER_BYTES;

  /** This limits one batch, since other runs share the thread. */
  private static final int PACKETS_IN_A_ROW = 64;

  /** The JVM frees such a buffer only in a collection, so each thread keeps a pair for all runs. */
  private static final ThreadLocal<ByteBuffer> INCOMING =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(MAX_PACKET_BYTES));

  private static final ThreadLocal<ByteBuffer> OUTGOING =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(MAX_PACKET_BYTES));

  /**
   * Closes devices in the background, since the kernel takes tens of milliseconds to remove one.
   */
  private static final ExecutorService CLOSER =
      Executors.newCachedThreadPool(new DefaultThreadFactory("hostgate-tun-close", true));

  private final FileDescriptor device;
  private final IoEventLoop loop;
  private Consumer<Packet> receiver = packet -> {};
  private @Nullable IoRegistration registration;
  private boolean open = true;

  TunDevice(int descriptor, IoEventLoop loop) {
    device = new FileDescriptor(descriptor);
    this.loop = loop;
  }

  IoEventLoop loop() {
    return loop;
  }

  void start(Consumer<Packet> newReceiver) {
    loop.execute(
        () -> {
          receiver = newReceiver;
          registration = loop.register(this).syncUninterruptibly().getNow();
          registration.submit(EpollIoOps.EPOLLIN);
        });
  }

  @Override
  public FileDescriptor fd() {
    return device;
  }

  @Override
  public void handle(IoRegistration registered, IoEvent event) {
    read(PACKETS_IN_A_ROW);
  }

  /** Handles at most so many of the packets that are waiting. */
  void read(int most) {
    ByteBuffer buffer = INCOMING.get();
    try {
      for (int count = 0; count < most && open; count++) {
        int size = device.read(buffer.clear(), 0, buffer.capacity());
        if (size <= 0) {
          return;
        }
        Packet packet = Packet.parse(buffer.limit(size));
        if (packet != null) {
          receiver.accept(packet);
        }
      }
    } catch (IOException deviceGone) {
      close();
    }
  }

  void write(ByteBuffer packet) {
    int size = packet.limit();
    ByteBuffer direct = packet.isDirect() ? packet : OUTGOING.get().put(0, packet, 0, size);
    try {
      if (open) {
        device.write(direct, 0, size);
      }
    } catch (IOException rejected) {
      // The kernel rejects a packet that the command has crafted. It is dropped, as on a real
      // network.
    }
  }

  void shut() {
    loop.execute(this::close);
  }

  @Override
  public void close() {
    if (open) {
      open = false;
      if (registration != null) {
        registration.cancel();
      }
      CLOSER.submit(
          () -> {
            device.close();
            return null;
          });
    }
  }
}
