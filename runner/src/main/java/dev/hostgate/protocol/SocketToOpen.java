package dev.hostgate.protocol;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A socket, device or route for the launcher to open in the sandbox's network namespace. */
public record SocketToOpen(Kind kind, InetSocketAddress address) {
  static final int BYTES = 20;
  private static final int FIRST_UNPRIVILEGED_PORT = 1024;

  /** The launcher's sockets.c knows the codes. */
  public enum Kind {
    /** The tun device. The address is not used. */
    TUNNEL(0),
    /** That device's own address, and the default route of its family. It has no descriptor. */
    ROUTE(1),
    LISTENER(2),
    DATAGRAM_SOCKET(3),
    CONNECTION(4);

    private final int code;

    Kind(int code) {
      this.code = code;
    }
  }

  /**
   * What became of it. Whoever gets a descriptor must close it.
   *
   * @param fault the system's error, or null
   * @param timedOut whether a connection of the request was neither accepted nor refused in time
   */
  public record Result(int descriptor, @Nullable String fault, boolean timedOut) {}

  public boolean needsPrivileges() {
    return kind != Kind.CONNECTION && address.getPort() < FIRST_UNPRIVILEGED_PORT;
  }

  void writeTo(ByteBuffer items) {
    InetAddress host = address.getAddress();
    items.put((byte) kind.code).put((byte) (host instanceof Inet6Address ? 6 : 4));
    items.putShort((short) address.getPort()).put(Arrays.copyOf(host.getAddress(), 16));
  }
}
