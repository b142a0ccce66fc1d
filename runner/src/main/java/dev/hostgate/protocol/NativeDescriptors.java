package dev.hostgate.protocol;

import io.netty.channel.epoll.EpollDomainSocketChannel;
import io.netty.channel.unix.Socket;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Descriptor operations for which Java 17 has no API. The jar's manifest opens the two JDK packages
 * that this reflects on. Netty's native library makes the system calls, and must be loaded first.
 */
final class NativeDescriptors {
  private NativeDescriptors() {}

  static FileDescriptor inherited(int number) {
    try {
      Constructor<FileDescriptor> constructor =
          FileDescriptor.class.getDeclaredConstructor(int.class);
      constructor.setAccessible(true);
      return constructor.newInstance(number);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK cannot use an inherited descriptor", e);
    }
  }

  static int numberOf(SocketChannel socket) {
    try {
      return (int) Class.forName("sun.nio.ch.SelChImpl").getMethod("getFDVal").invoke(socket);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK does not tell a socket's descriptor", e);
    }
  }

  static int receive(int socket) throws IOException {
    int received = new Socket(socket).recvFd();
    if (received <= 0) {
      throw new EOFException("the launcher did not pass a descriptor that it announced");
    }
    return received;
  }

  static boolean peerSharesNetwork(int socket) throws IOException {
    int peer = new EpollDomainSocketChannel(socket).peerCredentials().pid();
    return Files.isSameFile(Path.of("/proc/" + peer + "/ns/net"), Path.of("/proc/self/ns/net"));
  }
}
