package dev.hostgate.protocol;

import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A socket on which a program in the sandbox is about to listen.
 *
 * @param address null for a Unix socket
 * @param file the path of a Unix socket, or empty
 * @param fileKey that file's device and inode, separated by a colon
 * @param holder the path in /proc of the program's descriptor
 * @param identity the target of that link
 */
public record ListenAttempt(
    @Nullable InetSocketAddress address,
    String file,
    String fileKey,
    Path holder,
    String identity) {
  static ListenAttempt of(Message message) throws UnknownHostException {
    String file = message.text(4);
    return new ListenAttempt(
        file.isEmpty() ? SocketAttempt.addressIn(message.bytes(1)) : null,
        file,
        message.text(5),
        Path.of(message.text(2)),
        message.text(3));
  }
}
