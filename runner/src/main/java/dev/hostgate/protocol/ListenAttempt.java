package dev.hostgate.protocol;

import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A socket on which a program in the sandbox is about to listen.
 *
 * @param address null for a Unix socket
 * @param file a Unix socket's, or empty
 * @param fileKey its device and inode, with a colon between
 * @param holder the program's descriptor, in /proc
 * @param identity the text of that link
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
